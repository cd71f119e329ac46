#include "editing/previewer.hpp"

#include <cmath>

#include "selection/plain_backdrop.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

/// Below this the full result comes about as soon as a draft of it would, unless it needs a new matte.
constexpr size_t smallPhoto = 1'500'000;
constexpr size_t largestDraft = 1'200'000;

/// The visible part, with as much around it as the edge settings reach.
Rect draftRegion(const Document& document, const View& view) {
    const EdgeSettings& edge = document.settings.edge;
    const float reach = 3 * (edge.smooth + edge.feather) + std::abs(edge.shift) + 16 / std::min(view.zoom, 1.F);
    // Rounded, so that the miniature lasts while a slider moves.
    const int margin = roundUp(static_cast<int>(reach), 128);
    return view.visibleRegion(document.size()).grown(margin).clipped(Rect::of(document.size()));
}

/// No more pixels than the screen shows of the region.
Size draftSize(Rect region, const View& view) {
    const float zoom = std::min(view.zoom, 1.F);
    const auto onScreen = static_cast<size_t>(static_cast<float>(region.size().area()) * zoom * zoom) + 1;
    return workingSize(region.size(), std::min(onScreen, largestDraft));
}

} // namespace

void Previewer::update(Queue& queue, const Document& document, const View& view, const Show& show) {
    if (document.photo.pixels != full_.document().photo.pixels || device_ != &queue.device()) *this = {};
    device_ = &queue.device();
    full_.expectEdits();
    full_.setDocument(document);
    if (!settled_) showPhoto(queue, show);
    try {
        // An imported matte needs no solve, so even the first draft can start from it.
        if (sourceOf(document).givenMatte != nullptr) noteSolved(queue);
        if (scene_.keepsCutout(document)) {
            showSceneDraft(queue, view, show);
        } else if (wantsDraft(queue, view)) {
            showDraft(queue, view, show);
        }
        noteSolved(queue);
        Preview preview = previewOf(queue, full_.cutout(queue), 16);
        scene_.settle(queue, full_, view, *settled_, preview);
        settled_ = std::make_shared<Preview>(preview);
        show(settled_, true);
    } catch (const Error&) {
        showPhoto(queue, show);
        throw;
    }
}

void Previewer::showPhoto(Queue& queue, const Show& show) {
    const Photo& photo = full_.document().photo;
    Preview preview{.region = Rect::of(photo.pixels.size()), .device = device_};
    preview.photo = settled_ ? settled_->photo : Pyramid(queue, full_.photo(queue), photo.metadata.linear);
    preview.colourTable = settled_ ? settled_->colourTable : makeColourTable(queue, photo);
    preloadView(queue);
    draft_ = {};
    scene_ = {};
    settled_ = std::make_shared<Preview>(preview);
    show(settled_, true);
}

Preview Previewer::previewOf(Queue& queue, const Image& cutout, int levels) {
    const Document& document = full_.document();
    const bool linear = document.photo.metadata.linear;
    Preview preview = *settled_;
    if (preview.cutout.source() != cutout) preview.cutout = Pyramid(queue, cutout, linear, levels, settled_->cutout);
    preview.trimap = sourceOf(document).derivesTrimap ? full_.trimap(queue).labels() : Image();
    preview.blendsLinear = linear || document.settings.blend == BlendSpace::Linear;
    const PlainBackdrop* backdrop = full_.plainBackdrop(queue);
    preview.hasScreen = backdrop != nullptr && backdrop->spill.allowance;
    return preview;
}

void Previewer::noteSolved(Queue& queue) {
    const Image& matte = full_.matte(queue);
    draft_.startFrom(matte, full_.trimap(queue).labels());
}

bool Previewer::wantsDraft(Queue& queue, const View& view) {
    const Document& document = full_.document();
    const Trimap& trimap = full_.trimap(queue);
    const bool hasMatte = sourceOf(document).givenMatte != nullptr || trimap.hasBoth();
    if (view.visibleRegion(document.size()).empty() || !hasMatte) return false;
    return document.size().area() > smallPhoto ||
           (draft_.lagsBehind(trimap.labels()) && document.settings.quality == Quality::Best);
}

void Previewer::showDraft(Queue& queue, const View& view, const Show& show) {
    const Progress::Step step(queue.progress(), 0);
    const Rect region = draftRegion(full_.document(), view);
    const Miniature miniature{region, draftSize(region, view)};
    Preview preview = previewOf(queue, draft_.make(queue, full_, miniature), 1);
    preview.region = region;
    scene_.draft(queue, full_, view, preview);
    show(std::make_shared<Preview>(preview), false);
}

void Previewer::showSceneDraft(Queue& queue, const View& view, const Show& show) {
    if (!scene_.isWorthDrafting(queue, full_, view)) return;
    const Progress::Step step(queue.progress(), 0);
    Preview preview = *settled_;
    scene_.draft(queue, full_, view, preview);
    show(std::make_shared<Preview>(preview), false);
}

} // namespace flyaway
