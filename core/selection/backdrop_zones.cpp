#include "selection/backdrop_zones.hpp"

#include <cmath>

namespace flyaway {
namespace {

/// The contrast of hair that is too fine to show as strands.
constexpr float sheer = 0.06F;

/// Fine lines with the backdrop on both sides, as far as they hang together with some that have left the subject.
/// The seams of a white product look the same, but stay within it.
FloatMap looseHair(Queue& queue, const BackdropPlate& plate, const FloatMap& subject, const FloatMap& reach) {
    const Size size = subject.size();
    const FloatMap ground = thickParts(queue, plate.contrast, 2, 0);
    const FloatMap lines = FloatMap::of(size, [&](size_t i) {
        return reach.has(i) && ground[i] < 2 * sheer && plate.contrast[i] > ground[i] + 0.025F + plate.roughness;
    });
    const FloatMap beside = dilated(queue, subject, 2);
    const FloatMap strays =
        crowdedWith(queue, FloatMap::of(size, [&](size_t i) { return lines.has(i) && !beside.has(i); }), 0.03F);
    // One line may be a cable, or the rim of a glass.
    const FloatMap tangle =
        partsTouching(dilated(queue, lines, 2), thickParts(queue, strays, 3.5F * percentOf(size), 0));
    return FloatMap::of(size, [&](size_t i) { return tangle.has(i) && ground[i] < 2 * sheer; });
}

/// Hair with the screen behind it has the screen's hue or a redder one, and spill is pale. Cloth is neither, and is
/// broad.
FloatMap garmentsOf(Queue& queue, Screen kind, const ScreenPlate& screen, const FloatMap& subject) {
    const Tint& tint = screen.tint;
    const float redder = kind == Screen::Green ? -1 : 1;
    const Size size = subject.size();
    const float percent = percentOf(size);
    FloatMap garments(size);
    for (const float side : {-1.F, 1.F}) {
        const FloatMap dyed = FloatMap::of(size, [&](size_t i) {
            return subject.has(i) && tint.saturation[i] > 0.12F && tint.share[i] > 0.1F && side * tint.hue[i] > 0.3F;
        });
        if (dyed.count() == 0) continue;
        const FloatMap broad = thickParts(queue, dyed, std::max(percent, 3.F), 0);
        const FloatMap around = dilated(queue, side == redder ? partsBeyond(broad, screen.hair) : broad, 4 * percent);
        garments = FloatMap::of(size, [&](size_t i) {
            const bool alike = tint.saturation[i] > 0.04F && side * tint.hue[i] > 0.05F;
            return garments.has(i) || (subject.has(i) && around.has(i) && alike);
        });
    }
    return garments;
}

} // namespace

FloatMap withStrands(Queue& queue, const BackdropPlate& plate, const KeyOutline& outline) {
    const Size size = outline.subject.size();
    const float faintest = 0.02F + 2 * plate.roughness;
    const FloatMap removed = dilated(queue, outline.removed, 3);
    const FloatMap standing = FloatMap::of(
        size, [&](size_t i) { return outline.subject.has(i) || (plate.contrast[i] > faintest && !removed.has(i)); });
    // A strand fades in and out.
    const FloatMap joined = partsTouching(dilated(queue, standing, 2), outline.subject);
    return FloatMap::of(size, [&](size_t i) { return standing.has(i) && joined.has(i); });
}

FloatMap partsBeyond(const FloatMap& mask, const FloatMap& hair) {
    const Regions parts = partsOf(mask);
    const std::vector<float> within = meansOver(parts, hair);
    return maskOf(parts, mask.size(), [&](int part) { return within[part] < 0.8F; });
}

BackdropZones zonesOnScreen(Queue& queue, const BackdropSurvey& survey, const ScreenPlate& screen,
                            const KeyOutline& outline) {
    const BackdropPlate& plate = screen.plate;
    const Tint& tint = screen.tint;
    const FloatMap& hair = screen.hair;
    constexpr float pure = 0.08F;
    const Size size = survey.size();
    const FloatMap& subject = outline.subject;
    const FloatMap found = garmentsOf(queue, survey.screen, screen, subject);
    const FloatMap garments = FloatMap::of(size, [&](size_t i) { return found.has(i) || outline.added.has(i); });
    const FloatMap reach = withStrands(queue, plate, outline);

    const FloatMap filled = FloatMap::of(size, [&](size_t i) {
        return garments.has(i) || (subject.has(i) && (tint.share[i] < 0.6F || std::abs(tint.hue[i]) > 0.35F));
    });
    const FloatMap body = thickParts(queue, filled, 3, 0);
    const FloatMap beside = dilated(queue, body, 3);
    const FloatMap wisps =
        FloatMap::of(size, [&](size_t i) { return reach.has(i) && !beside.has(i) && tint.share[i] > pure; });
    const FloatMap lacy = crowdedWith(queue, wisps, 0.07F);

    // A tinge within the outline is spill. In hair it is the screen showing through, unless it is pale enough to have
    // been reflected, as by a white collar.
    const FloatMap opaque = FloatMap::of(size, [&](size_t i) {
        const bool pale = std::ranges::min(survey.colourAt(i)) > 0.2F + 0.3F * tint.share[i];
        const bool spilt = body.has(i) && !lacy.has(i) && (!hair.has(i) || pale);
        return garments.has(i) || (subject.has(i) && tint.share[i] < pure) || spilt;
    });
    const FloatMap solid = dilated(queue, opaque, -2);
    const FloatMap inner = dilated(queue, opaque, -1);
    const FloatMap purity = FloatMap::of(
        size, [&](size_t i) { return 0.3F * solid[i] + 0.03F * inner[i] + 0.003F * opaque[i] + 1e-4F * subject[i]; });
    // Strands that fade out at their roots hang on to nothing.
    const FloatMap close = dilated(queue, reach, 3);
    const FloatMap near = dilated(queue, reach, 4 * percentOf(size));
    const FloatMap removed = dilated(queue, outline.removed, 3);
    const FloatMap open =
        FloatMap::of(size, [&](size_t i) { return close.has(i) || (hair.has(i) && near.has(i) && !removed.has(i)); });
    return {solid, open, lacy, purity, garments, hair};
}

BackdropZones zonesOnSweep(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const FloatMap& bare,
                           const KeyOutline& outline) {
    constexpr float striking = 0.15F;
    const Size size = survey.size();
    const float percent = percentOf(size);
    const FloatMap& subject = outline.subject;
    const FloatMap reach = withStrands(queue, plate, outline);
    const FloatMap filled =
        FloatMap::of(size, [&](size_t i) { return subject.has(i) && (!bare.has(i) || outline.added.has(i)); });
    const FloatMap beside = thickParts(queue, filled, 3, 2);
    const FloatMap hair = looseHair(queue, plate, subject, reach);
    const FloatMap wisps = FloatMap::of(size, [&](size_t i) {
        return hair.has(i) || (reach.has(i) && !beside.has(i) && plate.contrast[i] > striking);
    });
    // One line is no lace, but the far side of a glint.
    const FloatMap lacy = thickParts(queue, crowdedWith(queue, wisps, 0.05F), 3.5F * percent, 3 * percent);
    if (lacy.count() == 0) return {.lacy = lacy};

    // What is as pale as thin hair is opaque all the same if it is broad and smooth, or lies behind dense hair.
    const FloatMap strongest = dilated(queue, plate.contrast, 10 * percent);
    const FloatMap pale = FloatMap::of(size, [&](size_t i) { return plate.contrast[i] < 0.85F * strongest[i]; });
    const FloatMap open = dilated(queue, partsTouching(pale, allBut(filled)), 2);
    const FloatMap even =
        FloatMap::of(size, [&](size_t i) { return filled.has(i) && plate.contrast[i] > sheer && survey.edges[i] < 3; });
    const FloatMap broad = thickParts(queue, even, std::max(2.5F * percent, 3.F), 0);
    const FloatMap added = dilated(queue, outline.added, -1);
    const FloatMap solid =
        FloatMap::of(size, [&](size_t i) { return subject.has(i) && (broad.has(i) || added.has(i) || !open.has(i)); });
    const FloatMap purity = FloatMap::of(size, [&](size_t i) {
        return subject[i] * (plate.contrast[i] > std::max(0.9F * strongest[i], striking) ? 0.3F : 1e-4F);
    });
    return {solid, dilated(queue, reach, 3), lacy, purity};
}

} // namespace flyaway
