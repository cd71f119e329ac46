#include "image.clh"

INLINE Floats largestOf(Colours c) {
    return most(absolute(c.r), most(absolute(c.g), absolute(c.b)));
}

// How sharply the colour bends, as its distance from a blurred copy. The slope of a soft shadow has almost none.
kernel void backdrop_edges(IMAGE(photo), IMAGE(blurred), IMAGE(edges)) {
    OPEN(photo);
    OPEN(blurred);
    OPEN(edges);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    const Colours bend = minus(loadPixels(photo, x, y).colour, loadPixels(blurred, x, y).colour);
    storeFirstFloats(largestOf(bend), floatRow(edges, y) + x, photo.width - x);
}

// `fit` has the six coefficients of each colour's quadratic. `limits` are the tolerance and the strongest edge that
// counts as noise. A pixel is open if it could be the backdrop or a shadow on it.
kernel void backdrop_compare(IMAGE(photo), global const float* edges, constant float* fit, const float2 limits,
                             global float* open, global float* distance, global float* shade) {
    OPEN(photo);
    const int x = FIRST_COLUMN, y = ROW, at = y * photo.width + x, count = photo.width - x;
    if (count <= 0) return;
    const Floats u = (toFloats(x + LANE_INDEX) + 0.5f) * (2.0f / photo.width) - 1.0f,
                 v = (y + 0.5f) * (2.0f / photo.height) - 1.0f;
    const Floats terms[6] = {1.0f, u, v, u * u, v * v, u * v};
    Colours expected = greys(0);
    UNROLL for (int i = 0; i < 6; ++i) expected =
        plusScaled(expected, (Colours){fit[i], fit[6 + i], fit[12 + i]}, terms[i]);
    expected = limited(expected, 1);

    const Colours colour = loadPixels(photo, x, y).colour;
    const Floats light = inner(colour, expected) / (inner(expected, expected) + 1e-6f);
    const Floats away = largestOf(minus(colour, expected));
    const Mask shadow =
        (light > 0.3f) & (light < 1.0f) & (largestOf(plusScaled(colour, expected, -light)) < 0.6f * limits.x);
    const Floats darkening = shadow ? saturated((0.98f - light) * (1 / 0.98f)) : (Floats)0.0f;
    // A deep shadow bends more than the faint edge of a white subject does.
    const Mask smooth = loadFloats(edges + at) < limits.y + 0.04f * darkening;
    storeFirstFloats(onesWhere(((away < limits.x) | shadow) & smooth), open + at, count);
    storeFirstFloats(away, distance + at, count);
    storeFirstFloats(darkening, shade + at, count);
}
