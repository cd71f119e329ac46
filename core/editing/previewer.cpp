#include "editing/previewer.hpp"

#include <cmath>

#include "editing/painting.hpp"
#include "imaging/resize.hpp"
#include "matting/fast_matte.hpp"
#include "matting/trimap_making.hpp"
#include "pipeline/composite.hpp"

namespace flyaway {
namespace {

/// Below this the full result comes about as soon as a draft of it would, unless it needs a new matte.
constexpr size_t smallPhoto = 1'500'000;
constexpr size_t largestDraft = 1'200'000;

Picture shrunk(Queue& queue, const Image& image, Rect region, Size size, bool labels = false) {
    return queue.download(
        resize(queue, image, size, {.filter = labels ? Filter::Nearest : Filter::Bilinear, .region = region}));
}

} // namespace

void Previewer::update(Queue& queue, const Document& document, const View& view, const Show& show) {
    if (document.photo.pixels != full_.document().photo.pixels) *this = {};
    full_.setDocument(document);
    if (!settled_) showPhoto(queue, show);
    try {
        showDraft(queue, view, show);
        solvedMatte_ = full_.matte(queue);
        solvedLabels_ = full_.trimap(queue).labels();
        settled_ = std::make_shared<Preview>(resultsOf(queue, full_, view, 16));
        show(settled_, true);
    } catch (const Error&) {
        showPhoto(queue, show);
        throw;
    }
}

void Previewer::showPhoto(Queue& queue, const Show& show) {
    const Photo& photo = full_.document().photo;
    Preview preview{Rect::of(photo.pixels.size())};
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

void Previewer::showDraft(Queue& queue, const View& view, const Show& show) {
    const Document& document = full_.document();
    const Settings& settings = document.settings;
    const Trimap& trimap = full_.trimap(queue);
    const bool imported = settings.trimap.source == Source::Matte;
    if (imported) {
        solvedMatte_ = full_.matte(queue);
        solvedLabels_ = trimap.labels();
    }
    const bool needsMatte = trimap.labels() != solvedLabels_;
    const bool slow =
        document.size().area() > smallPhoto || (needsMatte && solvedMatte_ && settings.quality == Quality::Best);
    const Rect visible = view.visibleRegion(document.size());
    if (!slow || visible.empty() || (!imported && !trimap.hasBoth())) return;

    const Progress::Step step(queue.progress(), 0);
    const EdgeSettings& edge = settings.edge;
    const float reach = 3 * (edge.smooth + edge.feather) + std::abs(edge.shift) + 16 / std::min(view.zoom, 1.F);
    const Rect region = visible.grown(roundUp(static_cast<int>(reach), 128)).clipped(Rect::of(document.size()));
    const float zoom = std::min(view.zoom, 1.F);
    const Size size = workingSize(
        region.size(),
        std::min(static_cast<size_t>(static_cast<float>(region.size().area()) * zoom * zoom) + 1, largestDraft));
    const auto small = [&](const Picture& picture) {
        return picture ? shrunk(queue, queue.upload(picture), region, size) : picture;
    };
    if (miniature_.region != region || miniature_.photo.size() != size)
        miniature_ = {region, {}, small(document.photo.pixels)};
    if (miniature_.solved != solvedMatte_) {
        miniature_ = {region, solvedMatte_, miniature_.photo, shrunk(queue, solvedLabels_, region, size, true),
                      shrunk(queue, solvedMatte_, region, size)};
    }
    if (!imported) patchMatte(queue, shrunk(queue, trimap.labels(), region, size, true));

    draft_.scale = static_cast<float>(size.width) / static_cast<float>(region.width());
    Document copy{{miniature_.photo, document.photo.metadata},
                  miniature_.labels,
                  small(document.tone),
                  small(document.hardness),
                  {},
                  miniature_.matte,
                  document.backdrop,
                  settings.scaled(draft_.scale)};
    copy.settings.trimap.source = Source::Matte;
    if (view.showsComposite() && settings.backdrop.kind == BackdropKind::Picture) {
        copy.backdrop.pixels = queue.download(placeBackdrop(queue, document, region, size));
    }
    std::optional<PlainBackdrop> backdrop;
    if (const PlainBackdrop* found = full_.plainBackdrop(queue);
        found != nullptr && region == Rect::of(document.size()))
        backdrop = *found;
    draft_.assumeBackdrop(backdrop);
    draft_.setDocument(copy);
    Preview preview = resultsOf(queue, draft_, view, 1);
    preview.region = region;
    show(std::make_shared<Preview>(preview), false);
}

} // namespace flyaway
