#include "pipeline/finisher.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/expression.hpp"
#include "pipeline/composite.hpp"
#include "pipeline/edge.hpp"
#include "pipeline/recolour.hpp"
#include "pipeline/touch_ups.hpp"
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
    return despill(queue, colours, backdrop->spill, solved.document.settings.repair.despill, backdrop->view);
}

bool isRecoloured(const Document& document) {
    return document.settings.repair.decontaminate > 0 || document.colour;
}

Image repairColours(Queue& queue, const Solved& solved, const Image& colours, const Image& matte) {
    const Document& document = solved.document;
    if (!isRecoloured(document)) return colours;
    const Recolouring how{.decontaminate = document.settings.repair.decontaminate,
                          .grain = solved.softness,
                          .paint = uploadIfAny(queue, document.colour),
                          .linear = document.photo.metadata.linear};
    return recolour(queue, colours, whereVisible(queue, matte, solved.photo), how);
}

ForegroundOptions foregroundOptions(const Document& document, Depth depth) {
    return {depth, blendingOf(document), document.settings.cleanColours};
}

} // namespace

float softnessOf(Size photo) {
    return std::max(static_cast<float>(photo.longSide()) / 500, 2.F);
}

const PathEdges& Finisher::pathEdges(Queue& queue, const Solved& solved) {
    const Document& document = solved.document;
    const EdgeKey edgeKey{.matte = solved.matte.identity(), .settings = document.settings.edge};
    const Image& edged =
        edge_.get(queue, {"finish", 0.05F}, edgeKey, [&] { return shapeEdge(queue, solved.matte, edgeKey.settings); });
    const PathsKey key{
        .matte = edged.identity(),
        .paths = partNamed("paths").marksIn(document),
        .labels = document.settings.trimap.source == Source::Paths ? document.labels.identity() : Identity(),
        .sides = solved.sides != nullptr ? *solved.sides : PathSides(),
        .softness = solved.softness};
    return paths_.get(queue, {"finish"}, key, [&] {
        return followPaths(queue, edged, document,
                           solved.sides != nullptr ? key.sides : sidesOf(queue, document, solved.matte), key.softness);
    });
}

Image Finisher::withCleanRim(Queue& queue, const Solved& solved, const Image& colours) {
    if (!solved.document.settings.cleanColours) return colours;
    return cleanRim(queue, pathEdges(queue, solved), solved.photo, matte(queue, solved), colours);
}

const Image& Finisher::matte(Queue& queue, const Solved& solved) {
    const Document& document = solved.document;
    const Image& shaped = pathEdges(queue, solved).matte;
    const EdgeKey edgeKey{
        .matte = shaped.identity(), .photo = solved.photo.identity(), .settings = document.settings.edge};
    const Image& edged = computed_.get(queue, {"finish"}, edgeKey,
                                       [&] { return invertAndCompute(queue, shaped, solved.photo, edgeKey.settings); });
    TouchUpKey key{.matte = edged.identity(), .softness = solved.softness};
    for (const auto plane : matteTouchUps) key.planes.push_back((document.*plane).identity());
    return touchedUp_.get(queue, {"finish", 0.02F}, key, [&] { return touchUp(queue, edged, document, key.softness); });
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
                        .clean = options.clean,
                        .despill = solved.document.settings.repair.despill};
    const Image& clean = cutout_.get(queue, {"foreground", 0.1F}, key, [&] {
        const Image visible = whereVisible(queue, finished, solved.photo);
        const Image subject = memory_ ? cutOutAgain(queue, solved.photo, visible, options, *memory_)
                                      : cutOut(queue, solved.photo, visible, options);
        return withoutSpill(queue, solved, withCleanRim(queue, solved, subject));
    });
    const bool shaded = solved.backdrop != nullptr && solved.backdrop->shadow;
    if (!shaded && !isRecoloured(solved.document)) {
        repaired_ = {};
        return clean;
    }
    const RepairKey repairKey{.cutout = clean.identity(),
                              .paint = solved.document.colour.identity(),
                              .decontaminate = solved.document.settings.repair.decontaminate,
                              .softness = solved.softness};
    return repaired_.get(queue, {"foreground"}, repairKey, [&] {
        const Image subject = repairColours(queue, solved, clean, finished);
        return shaded ? addShadow(queue, subject, keptShadow(queue, solved), options.blending) : subject;
    });
}

Image Finisher::foreground(Queue& queue, const Solved& solved, Depth depth) {
    const Image& photo = solved.photo;
    if (keptShadow(queue, solved))
        return convert(queue, cutout(queue, solved, depth), photo.format.colourChannels(), depth);
    const Image visible = whereVisible(queue, matte(queue, solved), photo);
    const Image colours = foregroundColours(queue, photo, visible, foregroundOptions(solved.document, depth));
    return repairColours(queue, solved, withoutSpill(queue, solved, withCleanRim(queue, solved, colours)), visible);
}

} // namespace flyaway
