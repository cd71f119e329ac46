// A trimap that was painted or imported whole.
#include "base/translatable.hpp"
#include "io/label_reader.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

Picture readGuide(const GuideFile& /*guide*/, const Picture& pixels, std::span<const Colour> /*palette*/,
                  const Picture& /*photo*/) {
    return interpretTrimap(pixels);
}

Selection makeSelection(Queue& queue, const SourceInput& input) {
    return {queue.upload(input.document.labels)};
}

} // namespace

SourceKind trimapSource() {
    return {.name = "trimap",
            .label = tr("Painted trimap"),
            .flag = "trimap",
            .batchFlag = "trimaps",
            .help = "White is foreground, black background and grey unknown",
            .guide = GuideForm{.content = GuideForm::Content::Trimap,
                               .plane = &Document::labels,
                               .noun = "trimap",
                               .importLabel = tr("&Import Trimap…"),
                               .batchLabel = tr("Trimaps"),
                               .suffixes = {"trimap", "tri"},
                               .read = readGuide},
            .parts = {"labels"},
            .settings = {"find-screen"},
            .derivesTrimap = false,
            .select = makeSelection};
}

} // namespace flyaway
