#include "editing/draft.hpp"

#include "editing/painting.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/fast_matte.hpp"
#include "imaging/changes.hpp"
#include "pipeline/solver.hpp"
#include "selection/plain_backdrop.hpp"

namespace flyaway {

void Draft::startFrom(const Image& matte, const Image& labels) {
    solvedMatte_ = matte;
    solvedLabels_ = labels;
}

/// Members change only after the launches that they need, since a stop may come at any of them.
void Draft::shrinkInputs(Queue& queue, const Document& document, const Miniature& miniature) {
    if (miniature != miniature_) {
        const Picture photo = miniature.of(queue, queue.upload(document.photo.pixels), Filter::Bilinear);
        visiblePhoto_ = withoutHiddenColours(queue, queue.upload(photo), photo.format().depth);
        photo_ = photo;
        miniature_ = miniature;
        patched_ = {};
    }
    if (patched_.origin != solvedMatte_.identity()) {
        const Picture matte = miniature.again(queue, solvedMatte_, patched_.unpatched,
                                              revisedTiles(patched_.origin, solvedMatte_).bounds());
        patched_ = {solvedMatte_.identity(), matte, miniature.of(queue, solvedLabels_, Filter::Nearest), matte,
                    queue.upload(matte)};
    }
}

void Draft::patchMatte(Queue& queue, const Picture& labels, const Metadata& metadata) {
    const Rect whole = Rect::of(labels.size());
    const Rect changed = patched_.labels ? changedBounds(patched_.labels, labels, whole) : whole;
    if (changed.empty()) return;
    const Rect patch = changed.grown(24).clipped(whole);
    for (const Rect context : {patch.grown(64).clipped(whole), whole}) {
        const Trimap trimap(queue, queue.upload(labels.crop(context)));
        if (!trimap.hasBoth() && context != whole) continue;
        const Document part{{photo_.crop(context), metadata}};
        const Image solved = trimap.hasBoth() ? fastMatte(queue, Solver().encodedPhoto(queue, part), trimap)
                                              : drawTrimap(queue, trimap.labels(), Depth::F32);
        WritablePicture pasted = patched_.matte ? patched_.matte.copy() : WritablePicture(Format{labels.size()});
        pasted.paste(queue.download(solved).crop(patch.moved(-context.left, -context.top)), patch.corner());
        const Picture matte = std::move(pasted);
        patched_ = {patched_.origin, patched_.unpatched, labels, matte, queue.upload(matte)};
        return;
    }
}

Image Draft::make(Queue& queue, Pipeline& full, const Miniature& miniature) {
    const Document& document = full.document();
    shrinkInputs(queue, document, miniature);
    if (sourceOf(document).givenMatte == nullptr)
        patchMatte(queue, miniature.of(queue, full.trimap(queue).labels(), Filter::Nearest), document.photo.metadata);

    const Document small = miniature.of(document, photo_);
    const PlainBackdrop* found = full.plainBackdrop(queue);
    const PlainBackdrop shown = found != nullptr ? found->showing(miniature.region, document.size()) : PlainBackdrop();

    const PathSides sides = sidesOf(queue, document, solvedMatte_);
    const Solved solved{.document = small,
                        .matte = patched_.onDevice,
                        .photo = visiblePhoto_,
                        .backdrop = found != nullptr ? &shown : nullptr,
                        .softness = softnessOf(document.size()) * miniature.scale(),
                        .sides = solvedMatte_ ? &sides : nullptr};
    return finisher_.cutout(queue, solved);
}

} // namespace flyaway
