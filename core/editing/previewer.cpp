#include "editing/previewer.hpp"

#include <cmath>

#include "editing/painting.hpp"
#include "matting/fast_matte.hpp"
#include "pipeline/composite.hpp"
#include "selection/trimap_making.hpp"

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
    full_.setDocument(document);
    if (!settled_) showPhoto(queue, show);
    try {
        // An imported matte needs no solve, so even the first draft can start from it.
        if (importsMatte()) noteSolved(queue);
        if (wantsDraft(queue, view)) showDraft(queue, view, show);
        noteSolved(queue);
        settled_ = std::make_shared<Preview>(resultsOf(queue, full_, view, 16));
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
    solvedMatte_ = solvedLabels_ = {};
    miniature_ = {};
    settled_ = std::make_shared<Preview>(preview);
    show(settled_, true);
}

Preview Previewer::resultsOf(Queue& queue, Pipeline& pipeline, const View& view, int levels) {
    const bool linear = pipeline.document().photo.metadata.linear;
    const auto pyramidOf = [&](const Image& image, const Pyramid& old) {
        return old.source() == image ? old : Pyramid(queue, image, linear, levels);
    };
    Preview preview = *settled_;
    preview.cutout = pyramidOf(pipeline.cutout(queue), settled_->cutout);
    preview.composite = view.showsComposite() ? pyramidOf(pipeline.composite(queue), settled_->composite) : Pyramid();
    preview.trimap = full_.document().settings.trimap.source == Source::Trimap ? Image{} : full_.trimap(queue).labels();
    preview.blendsLinear = linear || pipeline.document().settings.blend == BlendSpace::Linear;
    return preview;
}

void Previewer::patchMatte(Queue& queue, const Picture& labels) {
    const Rect whole = Rect::of(labels.size());
    const Rect changed = miniature_.labels ? changedBounds(miniature_.labels, labels, whole) : whole;
    if (changed.empty()) return;
    const Rect patch = changed.grown(24).clipped(whole);
    for (const Rect context : {patch.grown(64).clipped(whole), whole}) {
        const Trimap trimap(queue, queue.upload(labels.crop(context)));
        Image matte = drawTrimap(queue, trimap.labels(), Depth::F32);
        if (trimap.hasBoth()) {
            Pipeline encoder(Document{{miniature_.photo.crop(context), full_.document().photo.metadata}});
            matte = fastMatte(queue, encoder.encodedPhoto(queue), trimap);
        } else if (context != whole) {
            continue;
        }
        Picture patched = miniature_.matte ? miniature_.matte.copy() : Picture(Format{labels.size()});
        patched.paste(queue.download(matte).crop(patch.moved(-context.left, -context.top)), patch.corner());
        miniature_.matte = patched;
        miniature_.labels = labels;
        return;
    }
}

bool Previewer::importsMatte() const {
    return full_.document().settings.trimap.source == Source::Matte;
}

void Previewer::noteSolved(Queue& queue) {
    solvedMatte_ = full_.matte(queue);
    solvedLabels_ = full_.trimap(queue).labels();
}

bool Previewer::wantsDraft(Queue& queue, const View& view) {
    const Document& document = full_.document();
    const Trimap& trimap = full_.trimap(queue);
    if (view.visibleRegion(document.size()).empty() || (!importsMatte() && !trimap.hasBoth())) return false;
    const bool solvesAgain = solvedMatte_ && trimap.labels() != solvedLabels_;
    return document.size().area() > smallPhoto || (solvesAgain && document.settings.quality == Quality::Best);
}

Picture Previewer::Miniature::of(Queue& queue, const Image& image, Filter filter) const {
    return queue.download(resize(queue, image, size, {.filter = filter, .region = region}));
}

Picture Previewer::Miniature::of(Queue& queue, const Picture& picture) const {
    return picture ? of(queue, queue.upload(picture), Filter::Bilinear) : picture;
}

void Previewer::updateMiniature(Queue& queue, Rect region, Size size) {
    if (miniature_.region != region || miniature_.size != size) {
        const Miniature empty{region, size};
        miniature_ = {region, size, empty.of(queue, full_.document().photo.pixels)};
    }
    if (miniature_.solved != solvedMatte_) {
        // In one step, since a stop may come at any launch.
        miniature_ = {region,
                      size,
                      miniature_.photo,
                      solvedMatte_,
                      miniature_.of(queue, solvedLabels_, Filter::Nearest),
                      miniature_.of(queue, solvedMatte_, Filter::Bilinear)};
    }
    if (!importsMatte()) patchMatte(queue, miniature_.of(queue, full_.trimap(queue).labels(), Filter::Nearest));
}

Document Previewer::draftDocument(Queue& queue, const View& view) const {
    const Document& document = full_.document();
    Document draft{.photo = {miniature_.photo, document.photo.metadata},
                   .labels = miniature_.labels,
                   .tone = miniature_.of(queue, document.tone),
                   .hardness = miniature_.of(queue, document.hardness),
                   .matte = miniature_.matte,
                   .backdrop = document.backdrop,
                   .settings = document.settings.scaled(miniature_.scale())};
    draft.settings.trimap.source = Source::Matte;
    if (view.showsComposite() && document.settings.backdrop.kind == BackdropKind::Picture)
        draft.backdrop.pixels = queue.download(placeBackdrop(queue, document, miniature_.region, miniature_.size));
    return draft;
}

void Previewer::showDraft(Queue& queue, const View& view, const Show& show) {
    const Progress::Step step(queue.progress(), 0);
    const Rect region = draftRegion(full_.document(), view);
    updateMiniature(queue, region, draftSize(region, view));

    const PlainBackdrop* backdrop = full_.plainBackdrop(queue);
    const Size whole = full_.document().size();
    draft_.assumeBackdrop(backdrop != nullptr ? std::optional(backdrop->showing(region, whole)) : std::nullopt);
    draft_.scale = miniature_.scale();
    draft_.setDocument(draftDocument(queue, view));

    Preview preview = resultsOf(queue, draft_, view, 1);
    preview.region = region;
    show(std::make_shared<Preview>(preview), false);
}

} // namespace flyaway
