#include "selection/backdrop_zones.hpp"

#include <cmath>

namespace flyaway {
namespace {

/// The contrast of hair that is too fine to show as strands.
constexpr float sheer = 0.06F;

/// The subject, with all that stands out from the plate and hangs on to it.
Plane withStrands(Queue& queue, const BackdropPlate& plate, const Outline& outline) {
    const Size size = outline.subject.size();
    const float faintest = 0.02F + 2 * plate.roughness;
    const Plane removed = dilated(queue, outline.removed, 3);
    const Plane standing = Plane::of(
        size, [&](size_t i) { return outline.subject.has(i) || (plate.contrast[i] > faintest && !removed.has(i)); });
    // A strand fades in and out.
    const Plane joined = partsTouching(dilated(queue, standing, 2), outline.subject);
    return Plane::of(size, [&](size_t i) { return standing.has(i) && joined.has(i); });
}

/// Fine lines with the backdrop on both sides, as far as they hang together with some that have left the subject.
/// The seams of a white product look the same, but stay within it.
Plane looseHair(Queue& queue, const BackdropPlate& plate, const Plane& subject, const Plane& reach) {
    const Size size = subject.size();
    const Plane ground = thickParts(queue, plate.contrast, 2, 0);
    const Plane lines = Plane::of(size, [&](size_t i) {
        return reach.has(i) && ground[i] < 2 * sheer && plate.contrast[i] > ground[i] + 0.025F + plate.roughness;
    });
    const Plane beside = dilated(queue, subject, 2);
    const Plane strays =
        crowdedWith(queue, Plane::of(size, [&](size_t i) { return lines.has(i) && !beside.has(i); }), 0.03F);
    // One line may be a cable, or the rim of a glass.
    const Plane tangle = partsTouching(dilated(queue, lines, 2), thickParts(queue, strays, 3.5F * percentOf(size), 0));
    return Plane::of(size, [&](size_t i) { return tangle.has(i) && ground[i] < 2 * sheer; });
}

/// Hair with the screen behind it has the screen's hue, and spill is pale. Cloth is neither, and is broad.
Plane garmentsOf(Queue& queue, const Tint& tint, const Plane& subject) {
    const Size size = subject.size();
    const float percent = percentOf(size);
    Plane garments(size);
    for (const float side : {-1.F, 1.F}) {
        const Plane dyed = Plane::of(size, [&](size_t i) {
            return subject.has(i) && tint.saturation[i] > 0.12F && tint.share[i] > 0.1F && side * tint.hue[i] > 0.3F;
        });
        if (dyed.count() == 0) continue;
        const Plane around = thickParts(queue, dyed, std::max(percent, 3.F), 4 * percent);
        garments = Plane::of(size, [&](size_t i) {
            const bool alike = tint.saturation[i] > 0.04F && side * tint.hue[i] > 0.05F;
            return garments.has(i) || (subject.has(i) && around.has(i) && alike);
        });
    }
    return garments;
}

} // namespace

BackdropZones zonesOnScreen(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const Tint& tint,
                            const Outline& outline) {
    constexpr float pure = 0.08F;
    const Size size = survey.size();
    const Plane& subject = outline.subject;
    const Plane found = garmentsOf(queue, tint, subject);
    const Plane garments = Plane::of(size, [&](size_t i) { return found.has(i) || outline.added.has(i); });
    const Plane reach = withStrands(queue, plate, outline);

    const Plane filled = Plane::of(size, [&](size_t i) {
        return garments.has(i) || (subject.has(i) && (tint.share[i] < 0.6F || std::abs(tint.hue[i]) > 0.35F));
    });
    const Plane body = thickParts(queue, filled, 3, 0);
    const Plane beside = dilated(queue, body, 3);
    const Plane wisps =
        Plane::of(size, [&](size_t i) { return reach.has(i) && !beside.has(i) && tint.share[i] > pure; });
    const Plane lacy = crowdedWith(queue, wisps, 0.07F);

    // Away from hair, a tinge within the outline is spill, and not the screen showing through.
    const Plane opaque = Plane::of(size, [&](size_t i) {
        return garments.has(i) || (subject.has(i) && tint.share[i] < pure) || (body.has(i) && !lacy.has(i));
    });
    const Plane solid = dilated(queue, opaque, -2);
    const Plane inner = dilated(queue, opaque, -1);
    const Plane purity = Plane::of(
        size, [&](size_t i) { return 0.3F * solid[i] + 0.03F * inner[i] + 0.003F * opaque[i] + 1e-4F * subject[i]; });
    return {solid, dilated(queue, reach, 3), lacy, purity, garments};
}

BackdropZones zonesOnSweep(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const Plane& bare,
                           const Outline& outline) {
    constexpr float striking = 0.15F;
    const Size size = survey.size();
    const float percent = percentOf(size);
    const Plane& subject = outline.subject;
    const Plane reach = withStrands(queue, plate, outline);
    const Plane filled =
        Plane::of(size, [&](size_t i) { return subject.has(i) && (!bare.has(i) || outline.added.has(i)); });
    const Plane beside = thickParts(queue, filled, 3, 2);
    const Plane hair = looseHair(queue, plate, subject, reach);
    const Plane wisps = Plane::of(size, [&](size_t i) {
        return hair.has(i) || (reach.has(i) && !beside.has(i) && plate.contrast[i] > striking);
    });
    // One line is no lace, but the far side of a glint.
    const Plane lacy = thickParts(queue, crowdedWith(queue, wisps, 0.05F), 3.5F * percent, 3 * percent);
    if (lacy.count() == 0) return {.lacy = lacy};

    // What is as pale as thin hair is opaque all the same if it is broad and smooth, or lies behind dense hair.
    const Plane strongest = dilated(queue, plate.contrast, 10 * percent);
    const Plane pale = Plane::of(size, [&](size_t i) { return plate.contrast[i] < 0.85F * strongest[i]; });
    const Plane open = dilated(queue, partsTouching(pale, allBut(filled)), 2);
    const Plane even =
        Plane::of(size, [&](size_t i) { return filled.has(i) && plate.contrast[i] > sheer && survey.edges[i] < 3; });
    const Plane broad = thickParts(queue, even, std::max(2.5F * percent, 3.F), 0);
    const Plane added = dilated(queue, outline.added, -1);
    const Plane solid =
        Plane::of(size, [&](size_t i) { return subject.has(i) && (broad.has(i) || added.has(i) || !open.has(i)); });
    const Plane purity = Plane::of(size, [&](size_t i) {
        return subject[i] * (plate.contrast[i] > std::max(0.9F * strongest[i], striking) ? 0.3F : 1e-4F);
    });
    return {solid, dilated(queue, reach, 3), lacy, purity};
}

} // namespace flyaway
