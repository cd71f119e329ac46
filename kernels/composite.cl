#include "backdrop.clh"

// `above` is in the values that are blended already, and `colour` is not.
INLINE Colours overColour(Colours above, Floats alpha, float4 colour, int linear) {
    const Colours below = toBlending((Colours){colour.x, colour.y, colour.z}, linear);
    return either(alpha > 0.0f, between(below, above, saturated(alpha)), below);
}

// The photo, over `colour` and with the subject taken out, weighted by how much of it shows. A premultiplied blur then
// spreads only background. `linear` is how the cut-out was blended, and `blurLinear` how the blur should mix.
kernel void composite_uncover(IMAGE(photo), IMAGE(cutout), const float4 colour, const int linear, const int blurLinear,
                              IMAGE(result)) {
    OPEN(photo);
    OPEN(cutout);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    const Pixels subject = loadPixels(cutout, x, y), whole = loadPixels(photo, x, y);
    const Floats shows = 1.0f - subject.alpha;
    if (!anyLane(shows != 0.0f)) {
        storePixels((Pixels){greys(0), 0.0f}, result, x, y);
        return;
    }
    Colours rest = toBlending(whole.colour, linear);
    if (photo.channels % 2 == 0) rest = overColour(rest, whole.alpha, colour, linear);
    rest = plusScaled(rest, toBlending(subject.colour, linear), -subject.alpha);
    const Mask counts = areOrdinary(rest);
    const Colours behind = limited(scaled(either(counts, rest, greys(0)), 1.0f / most(shows, 1e-3f)), MAXFLOAT);
    const Floats weight = counts ? shows * shows * shows : (Floats)0.0f;
    storePixels((Pixels){toBlending(behind, blurLinear && !linear), weight}, result, x, y);
}

// The subject over black shadows over a backdrop, any of which may be missing. Without a backdrop picture, `colour` is
// used, which may be transparent. `shadow` has the result's size and is moved by `offset`, and `contact` is a small map
// of which the result shows the part `view`. `backdropLinear` says that the backdrop
// has been decoded, and `backdropOverColour` that its alpha is transparency, through which `colour` shows.
kernel void composite_over(IMAGE(cutout), IMAGE(shadow), const int2 offset, const float opacity, IMAGE(contact),
                           const float4 view, const float strength, IMAGE(backdrop), const int backdropLinear,
                           const int backdropOverColour, const float4 colour, const int linear, IMAGE(result)) {
    OPEN(cutout);
    OPEN(shadow);
    OPEN(contact);
    OPEN(backdrop);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= result.width) return;
    Pixels subject = {greys(0), 0.0f};
    if (cutout.width > 0) subject = loadPixels(cutout, x, y);
    if (!anyLane(subject.alpha != 1.0f)) {
        storePixels(subject, result, x, y);
        return;
    }

    Pixels picture = {{colour.x, colour.y, colour.z}, 1.0f};
    if (backdrop.width > 0) picture = loadPixels(backdrop, x, y);
    Colours behind = backdropLinear ? fromBlending(picture.colour, !linear) : toBlending(picture.colour, linear);
    if (backdropOverColour) behind = overColour(behind, picture.alpha, colour, linear);
    Floats shade = shadow.width > 0 ? opacity * loadClampedFloats(shadow, x - offset.x, y - offset.y) : (Floats)0.0f;
    if (contact.width > 0)
        shade += (1.0f - shade) * strength * sampleMap(contact, placeOnMap(contact, view, result, x, y));
    const Floats behindAlpha = shade + (1.0f - shade) * colour.w;

    const Floats alpha = subject.alpha + (1.0f - subject.alpha) * behindAlpha;
    const Colours mixed =
        between(scaled(behind, (1.0f - shade) * colour.w), toBlending(subject.colour, linear), subject.alpha);
    const Colours straight = fromBlending(scaled(mixed, 1.0f / most(alpha, 1e-9f)), linear);
    storePixels((Pixels){either(subject.alpha >= 1.0f, subject.colour, straight), alpha}, result, x, y);
}
