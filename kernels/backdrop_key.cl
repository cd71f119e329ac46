#include "backdrop.clh"
#include "label_runs.clh"

// The arguments that a BackdropKey of core/selection/backdrop_key.hpp turns into.
#define KEY IMAGE(zones), IMAGE(lace), IMAGE(hair), IMAGE(plate), IMAGE(subject), const int screen, const float noise
#define OPEN_KEY   \
    OPEN(zones);   \
    OPEN(lace);    \
    OPEN(hair);    \
    OPEN(plate);   \
    OPEN(subject); \
    const Key key = {zones, lace, hair, plate, subject, screen, noise}

typedef struct {
    Image zones, lace, hair, plate, subject;
    int screen;
    float noise;
} Key;

typedef struct {
    Floats alpha, trust;
} Keyed;

// How far along `span` a colour lies, with one direction, of unit length, counting for only `weight`.
INLINE Floats shareAlong(Colours seen, Colours span, Colours discounted, float weight) {
    const Colours axis = plusScaled(span, discounted, (weight - 1.0f) * inner(span, discounted));
    return inner(axis, seen) / (inner(axis, span) + 1e-5f);
}

INLINE Floats shareOnScreen(Colours seen, Colours span, Colours screen, Floats byColour, Floats hair) {
    // The subject's brightness varies far more than its chroma. It only adds the detail that JPEG's chroma lacks.
    const Floats byChroma = shareAlong(seen, span, greys(0.57735f), 0.1f);
    const Floats leeway = 0.3f * ramp(byChroma, 1.0f, 0.7f);
    const Floats share = least(most(byColour, byChroma - leeway), byChroma + leeway);
    // A slight darkening with nothing of the subject's colour in it is a shade on the screen.
    const Floats unshaded = shareAlong(seen, span, scaled(screen, rsqrt(inner(screen, screen) + 1e-6f)), 0.02f);
    const float strandInShade = 0.07f;
    const Floats shade = most(share - (1.2f - 0.2f * hair) * unshaded, 0.0f);
    // In hair it may be a darker strand, and some of it stays. That fades out slowly, to leave no contour.
    return share - (1.0f - strandInShade * hair) * shade * ramp(share, 0.6f + 0.3f * hair, 0.2f + 0.25f * hair);
}

// How far a colour lies along the line from the backdrop to the subject nearby.
INLINE Keyed keyAt(Key key, Image photo, int linear, int x, int y) {
    const MapPlace place = placeOnMap(key.zones, WHOLE_MAP, photo, x, y);
    const Floats zone = sampleMap(key.zones, place);
    Keyed keyed = {zone, key.screen != NO_SCREEN ? (Floats)1.0f : sampleMap(key.lace, place)};
    if (!anyLane((zone > 0.0f) & (zone < 1.0f) & (keyed.trust > 0.0f))) return keyed;

    const Colours behind = toBlending(sampleColours(key.plate, place), linear);
    const Colours span = minus(toBlending(sampleColours(key.subject, place), linear), behind);
    const Colours seen = minus(toBlending(loadPixels(photo, x, y).colour, linear), behind);
    Floats share = inner(span, seen) / (inner(span, span) + 1e-5f);
    if (key.screen != NO_SCREEN) {
        // Away from hair an edge is hard, and its blur is the camera's.
        const Floats hair = sampleMap(key.hair, place), hardness = 1.0f - most(sampleMap(key.lace, place), hair);
        share = ramp(shareOnScreen(seen, span, behind, share, hair), 0.35f * hardness, 1.0f);
    } else {
        keyed.trust *= ramp(largestOf(plusScaled(seen, span, -share)), 0.08f, 0.04f);
    }

    // The toe clears the backdrop's noise without thinning what stands out from it.
    const Floats toe = least(key.noise / (largestOf(span) + 1e-3f), 0.2f) + 0.005f;
    const Floats alpha = saturated(least(2.0f * (share - toe), share) + 0.08f * ramp(share, 0.7f, 0.92f));
    keyed.alpha = saturated(alpha * least(2.0f * zone, 1.0f) + most(2.0f * zone - 1.0f, 0.0f));
    return keyed;
}

INLINE Ints labelsOf(Keyed keyed) {
    // Oclgrind misreads a choice among three vectors.
    const Ints sure = toInts((float)UNKNOWN + (float)(FOREGROUND - UNKNOWN) * onesWhere(keyed.alpha >= 1.0f) +
                             (float)(BACKGROUND - UNKNOWN) * onesWhere(keyed.alpha <= 0.0f));
    return keyed.trust > 0.5f ? sure : (Ints)UNPAINTED;
}

// Labels where the key is trusted, under those that are painted.
kernel void key_labels(KEY, IMAGE(photo), global const uchar* painted, global uchar* labels) {
    OPEN_KEY;
    OPEN(photo);
    const int left = (int)get_global_id(0) * RUN, y = ROW, width = photo.width;
    if (left >= width) return;
    const long row = (long)y * width;
    const float zone = plainValue(key.zones, photo, left, y);
    const float trust = key.screen != NO_SCREEN ? 1.0f : plainValue(key.lace, photo, left, y);
    if (trust == 0.0f || (trust == trust && (zone == 0.0f || zone == 1.0f))) {
        storeRunUnderPaint(labelsOf((Keyed){zone, trust}), painted, labels, row + left, width - left);
        return;
    }
    NO_UNROLL for (int x = left; x < min(left + RUN, width); x += LANES)
        storeUnderPaint(labelsOf(keyAt(key, photo, 0, x, y)), painted, labels, row + x, width - x);
}

// The key as far as it is trusted, and otherwise the solver's matte, which there need not be.
kernel void key_matte(KEY, IMAGE(photo), const int linear, global const uchar* painted, global const uchar* labels,
                      IMAGE(solved), IMAGE(matte)) {
    OPEN_KEY;
    OPEN(photo);
    OPEN(solved);
    OPEN(matte);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    const long at = (long)y * photo.width + x;
    const Ints label = toInts(loadUchars(labels + at));
    Floats alpha = solved.width > 0 ? loadFloats(floatRow(solved, y) + x) : onesWhere(label == FOREGROUND);
    const Mask open = (label == UNKNOWN) & (toInts(loadUchars(painted + at)) == UNPAINTED);
    if (anyLane(open)) {
        const Keyed keyed = keyAt(key, photo, linear, x, y);
        alpha = open ? alpha + (keyed.alpha - alpha) * keyed.trust : alpha;
    }
    storeFirstFloats(alpha, floatRow(matte, y) + x, photo.width - x);
}

// No more than the key, and no more than the solver's matte unless the hair is `loose`.
kernel void key_limit(KEY, IMAGE(loose), IMAGE(photo), const int linear, global const uchar* painted, IMAGE(solved),
                      IMAGE(matte)) {
    OPEN_KEY;
    OPEN(loose);
    OPEN(photo);
    OPEN(solved);
    OPEN(matte);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    const Floats alpha = loadFloats(floatRow(solved, y) + x), keyed = keyAt(key, photo, linear, x, y).alpha;
    const Floats freedom = sampleMap(loose, placeOnMap(loose, WHOLE_MAP, photo, x, y));
    const Mask open = toInts(loadUchars(painted + (long)y * photo.width + x)) == UNPAINTED;
    storeFirstFloats(open ? least(keyed, most(alpha, freedom)) : alpha, floatRow(matte, y) + x, photo.width - x);
}
