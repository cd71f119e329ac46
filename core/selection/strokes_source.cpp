// A few strokes on the subject and on the background.
#include "base/translatable.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "io/label_reader.hpp"
#include "selection/sources.hpp"
#include "selection/stroke_outline.hpp"
#include "selection/trial.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

Picture readGuide(const GuideFile& /*guide*/, const Picture& pixels, std::span<const Colour> /*palette*/,
                  const Picture& photo) {
    return interpretStrokes(pixels, photo);
}

struct Patched {
    Size size;
    StrokeGrowth growth;
    /// The still smaller copy that the trial matte is made on.
    Image forTrial;
};

Patched patchedCopy(Queue& queue, const Image& photo) {
    const Image small = convert(queue, workingCopy(queue, photo, true), 3, Depth::U8);
    return {small.size(), StrokeGrowth(queue, queue.download(small)),
            resize(queue, small, workingSize(small.size(), 60'000), {.filter = Filter::Bilinear})};
}

struct Taught {
    StrokeOutline outline;
    Image mask;
};

/// Strokes count by their content, so that the edge brush, which leaves it as it is, costs nothing here.
struct StrokesKey {
    Identity from;
    uint64_t strokes = 0;
    float leastStrength = 0;

    bool operator==(const StrokesKey&) const = default;
};

struct Kept {
    Stage<PictureKey, Patched> patched;
    Stage<StrokesKey, Taught> taught;
    Stage<StrokesKey> corrected;
    StrokeOutline::Grown grown;
    KeptTrials trials;
};

Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Picture& painted = input.document.labels;
    const TrimapSettings& settings = input.document.settings.trimap;
    requireBoth(hasLabel(painted, Label::Foreground), hasLabel(painted, Label::Background));
    Kept& kept = input.kept<Kept>();
    const Patched& patched = kept.patched.get(queue, {"trimap"}, {input.photo.identity()}, [&] {
        kept.grown.clear();
        return patchedCopy(queue, input.photo);
    });
    const Picture strokes = shrinkStrokes(painted, patched.size);
    const Picture teaching = longStrokes(strokes);
    const StrokesKey key{input.photo.identity(), contentOf(teaching), settings.leastStrength};
    const Taught& taught = kept.taught.get(queue, {"trimap"}, key, [&] {
        const StrokeOutline outline(queue, patched.growth, teaching, settings.leastStrength);
        return Taught{outline, queue.upload(outline.mask(patched.growth).picture())};
    });
    const auto fixed = [&] { return shrinkStrokes(teaching, patched.forTrial.size()); };
    const Trial& first = kept.trials.first(queue, patched.forTrial, taught.mask, fixed, settings.bandWidth);
    const Image& mask = kept.corrected.get(queue, {"trimap"}, {first.draft().identity(), contentOf(strokes)}, [&] {
        return queue.upload(
            taught.outline.corrected(queue, patched.growth, strokes, first.matte(), kept.grown).picture());
    });
    const Trial& trial = kept.trials.corrected(queue, first, mask, strokes);
    // The patches' outline is jagged, so the trial matte makes the better prior.
    return selectionOf(queue, trial.draft(), trial.matteOnDevice(), queue.upload(painted));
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
