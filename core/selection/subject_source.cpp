// The mask that the subject finder made. The document keeps it, so that nothing here needs the models.
#include "base/translatable.hpp"
#include "selection/sources.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    if (!document.subject) throw Error("The trimap is set to start from a selected subject, but none is selected.");
    return trimapFromMask(queue, input, document.subject);
}

} // namespace

SourceKind subjectSource() {
    return {.name = "subject",
            .label = tr("Selected subject"),
            .flag = "subject",
            .batchFlag = "subject",
            .help = "Find the main subject, with no prompt. It needs the models",
            .parts = {"labels", "subject"},
            .settings = {"band"},
            .needsFinder = true,
            .select = makeSelection};
}

} // namespace flyaway
