// A few strokes on the subject and on the background.
#include "base/translatable.hpp"
#include "io/label_reader.hpp"
#include "selection/sources.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

Picture readGuide(const GuideFile& /*guide*/, const Picture& pixels, std::span<const Colour> /*palette*/,
                  const Picture& photo) {
    return interpretStrokes(pixels, photo);
}

Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Picture& painted = input.document.labels;
    const TrimapSettings& settings = input.document.settings.trimap;
    requireBoth(hasLabel(painted, Label::Foreground), hasLabel(painted, Label::Background));
    const Image& small = keptWorkingCopy(queue, input, true);
    return trimapFromStrokes(queue, small, painted, settings.leastStrength, settings.bandWidth);
}

} // namespace

SourceKind strokesSource() {
    return {.name = "strokes",
            .label = tr("A few strokes"),
            .flag = "scribbles",
            .batchFlag = "scribbles",
            .help = "A few white and black strokes, on grey, on transparency or over the photo",
            .guide = GuideForm{.content = GuideForm::Content::Strokes,
                               .plane = &Document::labels,
                               .noun = "strokes file",
                               .importLabel = tr("Import Strokes…"),
                               .batchLabel = tr("Strokes"),
                               .suffixes = {"scribbles", "scribble", "strokes", "anno"},
                               .read = readGuide},
            .parts = {"labels"},
            .settings = {"strength", "band", "find-screen"},
            .select = makeSelection};
}

} // namespace flyaway
