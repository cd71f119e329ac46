#include "pipeline/finisher.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/expression.hpp"
#include "pipeline/composite.hpp"
#include "pipeline/edge.hpp"
#include "selection/cast_shadow.hpp"
#include "selection/plain_backdrop.hpp"

namespace flyaway {
namespace {

/// The black of a photo's clear pixels is no colour of the subject.
Image whereVisible(Queue& queue, const Image& matte, const Image& photo) {
    if (!photo.format.hasAlpha()) return matte;
    return evaluate(queue, Expression::input("a") * (Expression::input("photo", 3) > 0.0),
                    {{"a", matte}, {"photo", photo}}, matte.format);
}

Image uploadIfAny(Queue& queue, const Picture& picture) {
    return picture ? queue.upload(picture) : Image{};
}

Image keptShadow(Queue& queue, const Solved& solved) {
    const PlainBackdrop* backdrop = solved.backdrop;
    if (backdrop == nullptr || !backdrop->shadow) return {};
    return enlargeShadow(queue, backdrop->shadow, solved.document.size(), backdrop->view);
}

Image withoutSpill(Queue& queue, const Solved& solved, const Image& colours) {
    const PlainBackdrop* backdrop = solved.backdrop;
    if (backdrop == nullptr || !solved.document.settings.cleanColours) return colours;
    return despill(queue, colours, backdrop->spill, 1, backdrop->view);
}

ForegroundOptions foregroundOptions(const Document& document, Depth depth) {
    return {depth, blendingOf(document), document.settings.cleanColours};
}

} // namespace

float softnessOf(Size photo) {
    return std::max(static_cast<float>(photo.longSide()) / 500, 2.F);
}

const Image& Finisher::matte(Queue& queue, const Solved& solved) {
    const Document& document = solved.document;
    const EdgeKey edgeKey{
        .matte = solved.matte.identity(), .photo = solved.photo.identity(), .settings = document.settings.edge};
    const Image& edged = edge_.get(queue, {"finish", 0.05F}, edgeKey,
                                   [&] { return finishEdge(queue, solved.matte, solved.photo, edgeKey.settings); });
    const TouchUpKey key{.matte = edged.identity(),
                         .tone = document.tone.identity(),
                         .hardness = document.hardness.identity(),
                         .softness = solved.softness};
    return touchedUp_.get(queue, {"finish", 0.02F}, key, [&] {
        return touchUp(queue, edged, uploadIfAny(queue, document.tone), uploadIfAny(queue, document.hardness),
                       key.softness);
    });
}

Image Finisher::alpha(Queue& queue, const Solved& solved) {
    Image result = matte(queue, solved);
    const Expression a = Expression::input("a");
    if (solved.photo.format.hasAlpha()) {
        result = evaluate(queue, call("min", {a, Expression::input("photo", 3)}),
                          {{"a", result}, {"photo", solved.photo}}, result.format);
    }
    const Image shadow = keptShadow(queue, solved);
    return shadow ? evaluate(queue, a + (1.0 - a) * Expression::input("shadow"), {{"a", result}, {"shadow", shadow}})
                  : result;
}

const Image& Finisher::cutout(Queue& queue, const Solved& solved, std::optional<Depth> depth) {
    const Image& finished = matte(queue, solved);
    const ForegroundOptions options = foregroundOptions(solved.document, depth.value_or(solved.photo.format.depth));
    const CutoutKey key{.matte = finished.identity(),
                        .photo = solved.photo.identity(),
                        .backdrop = solved.backdrop != nullptr ? solved.backdrop->mask.identity() : Identity(),
                        .depth = options.depth,
                        .blending = options.blending,
                        .clean = options.clean};
    return cutout_.get(queue, {"foreground", 0.1F}, key, [&] {
        const Image visible = whereVisible(queue, finished, solved.photo);
        const Image subject = withoutSpill(queue, solved, cutOut(queue, solved.photo, visible, options));
        const Image shadow = keptShadow(queue, solved);
        return shadow ? addShadow(queue, subject, shadow, options.blending) : subject;
    });
}

Image Finisher::foreground(Queue& queue, const Solved& solved, Depth depth) {
    const Image& photo = solved.photo;
    if (keptShadow(queue, solved))
        return convert(queue, cutout(queue, solved, depth), photo.format.colourChannels(), depth);
    const Image visible = whereVisible(queue, matte(queue, solved), photo);
    return withoutSpill(queue, solved,
                        foregroundColours(queue, photo, visible, foregroundOptions(solved.document, depth)));
}

const Image& Finisher::composite(Queue& queue, const Solved& solved) {
    const Document& document = solved.document;
    const Image& subject = cutout(queue, solved);
    const CompositeKey key{.cutout = subject.identity(),
                           .picture = document.backdrop.pixels.identity(),
                           .settings = document.settings.backdrop};
    return composite_.get(queue, {"composite", 0.05F}, key, [&] {
        return compose(queue, document, solved.photo, subject, {Rect::of(subject.size()), subject.size()});
    });
}

} // namespace flyaway
