// Whatever stands out from a sweep of paper, a wall, or a green or blue screen.
#include "base/translatable.hpp"
#include "compute/stage.hpp"
#include "imaging/changes.hpp"
#include "selection/plain_backdrop.hpp"
#include "selection/sources.hpp"
#include "selection/trial.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

/// Paint counts by its content, so that the edge brush, which leaves it as it is, costs nothing here.
struct SearchKey {
    Identity photo;
    uint64_t outside = 0;
    PlainBackdropOptions options;

    bool operator==(const SearchKey&) const = default;
};

struct CorrectionKey {
    Identity found;
    uint64_t foreground = 0;
    uint64_t background = 0;
    bool findsShadow = false;

    bool operator==(const CorrectionKey&) const = default;
};

struct Paint {
    BackdropPaint masks;
    uint64_t foreground = 0;
    uint64_t background = 0;
    uint64_t outside = 0;
};

struct Kept {
    Stage<PictureKey, Paint> paint;
    Stage<SearchKey, FoundBackdrop> found;
    Stage<CorrectionKey, PlainBackdrop> corrected;
    KeptTrials trials;
};

const Paint& paintOf(Queue& queue, const SourceInput& input) {
    const Picture& labels = input.document.labels;
    return input.kept<Kept>().paint.get(queue, {"trimap"}, {labels.identity()}, [&] {
        const BackdropPaint masks = readPaint(labels, surveySize(labels.size()));
        return Paint{masks, contentOf(masks.foreground.picture()), contentOf(masks.background.picture()),
                     contentOf(masks.outside.picture())};
    });
}

const FoundBackdrop& foundIn(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    const Paint& paint = paintOf(queue, input);
    const PlainBackdropOptions options{.tolerance = document.settings.trimap.tolerance,
                                       .openGaps = document.settings.trimap.openGaps,
                                       .mayRefuse = !document.stored && !paint.masks.any};
    return input.kept<Kept>().found.get(
        queue, {"trimap", 0.05F}, {input.photo.identity(), paint.outside, options}, [&] {
            try {
                return findPlainBackdrop(queue, input.photo, paint.masks.outside, options);
            } catch (const Error& failure) {
                throw Error(document.photo.path, failure.what());
            }
        });
}

const PlainBackdrop& backdrop(Queue& queue, const SourceInput& input) {
    const FoundBackdrop& found = foundIn(queue, input);
    const Paint& paint = paintOf(queue, input);
    const CorrectionKey key{found.backdrop.mask.identity(), paint.foreground, paint.background,
                            input.document.settings.castShadow == ShadowUse::Keep};
    return input.kept<Kept>().corrected.get(queue, {"trimap"}, key, [&] {
        PlainBackdrop corrected = correctBackdrop(queue, found, paint.masks, key.findsShadow);
        // What is derived from a backdrop is kept by the identity of its mask.
        if (corrected.shadow) corrected.mask = copyOf(queue, corrected.mask);
        return corrected;
    });
}

/// The key's labels where it is trusted, and elsewhere a band around the mask.
Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    const PlainBackdrop& found = foundIn(queue, input).backdrop;
    const PlainBackdrop& corrected = backdrop(queue, input);
    const BackdropKey& key = corrected.key;
    const Image painted = key ? keyedLabels(queue, key, input.photo, document.labels) : queue.upload(document.labels);
    if (key && key.screen != Screen::None) return {painted};

    const Image& small = keptWorkingCopy(queue, input, false);
    const auto fixed = [&]() -> Picture {
        if (!key) return makeLabels(small.size());
        const Image keyed = keyedLabels(queue, found.key, input.photo, makeLabels(document.size()));
        return shrinkStrokes(queue.download(keyed), small.size());
    };
    KeptTrials& trials = input.kept<Kept>().trials;
    const Trial& first = trials.first(queue, small, found.mask, fixed, document.settings.trimap.bandWidth);
    const Trial& trial =
        trials.corrected(queue, first, corrected.mask, key ? queue.download(painted) : document.labels);
    return selectionOf(queue, trial.draft(), corrected.mask, painted);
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
