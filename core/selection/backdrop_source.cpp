// Whatever stands out from a sweep of paper, a wall, or a green or blue screen.
#include "base/translatable.hpp"
#include "compute/stage.hpp"
#include "selection/plain_backdrop.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

struct BackdropSearch {
    Identity photo;
    Identity painted;
    PlainBackdropOptions options;

    bool operator==(const BackdropSearch&) const = default;
};

const PlainBackdrop& backdrop(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    const PlainBackdropOptions options{.tolerance = document.settings.trimap.tolerance,
                                       .openGaps = document.settings.trimap.openGaps,
                                       .findShadow = document.settings.castShadow == ShadowUse::Keep,
                                       .mayRefuse = !document.stored};
    const BackdropSearch key{
        .photo = input.photo.identity(), .painted = document.labels.identity(), .options = options};
    return input.kept<Stage<BackdropSearch, PlainBackdrop>>().get(queue, {"trimap", 0.05F}, key, [&] {
        try {
            return findPlainBackdrop(queue, input.photo, document.labels, options);
        } catch (const Error& failure) {
            throw Error(document.photo.path, failure.what());
        }
    });
}

Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    return trimapFromBackdrop(queue, input.photo, backdrop(queue, input), document.labels,
                              document.settings.trimap.bandWidth);
}

} // namespace

SourceKind backdropSource() {
    return {.name = "plain-backdrop",
            .label = tr("Plain backdrop"),
            .flag = "plain-backdrop",
            .batchFlag = "plain-backdrop",
            .help = "Find a studio, green or blue backdrop from the photo's border",
            .parts = {"labels"},
            .settings = {"band", "tolerance", "gaps", "cast-shadow"},
            .select = makeSelection,
            .backdrop = backdrop};
}

} // namespace flyaway
