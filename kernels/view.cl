// Draws the canvas. With TO_TEXTURE it writes to a GL texture, and otherwise to a buffer. Colours run from 0 to 255.
#include "image.clh"
#include "labels.clh"

// As ViewMode and ViewBackground in core/editing/view.hpp.
enum { PHOTO, OVERLAY, TRIMAP, MATTE, CUTOUT, SPLIT, UNSURE, ONION, TINT };
enum { CHECKERBOARD, BLACK, WHITE };

#define TABLE_SIDE 52
#define SURROUND 38.0f

// An 8-bit RGBA picture, with the place in it of the canvas's corner, and its pixels for each canvas pixel.
#define LAYER(name) IMAGE(name), const float2 name##Corner, const float2 name##Step

INLINE Pixels unpack(Ints packed) {
    return (Pixels){{toFloats(packed & 255), toFloats(packed >> 8 & 255), toFloats(packed >> 16 & 255)},
                    toFloats(packed >> 24 & 255) * (1.0f / 255)};
}

// Bilinear, with each colour weighted by its alpha. From twice the size on, pixels show as squares. Below full size
// the weights are the shares of the canvas's pixel on each side, or single hairs would fall between the samples.
INLINE Pixels sampleLayer(Image layer, float2 corner, float2 stride, Floats x, float y) {
    const Floats u = corner.x + x * stride.x;
    const float v = corner.y + y * stride.y;
    global const int* pixels = (global const int*)layer.bytes;
    if (stride.x <= 0.5f) {
        return unpack(gatherInts(pixels + (long)clamp((int)v, 0, layer.height - 1) * layer.width,
                                 clampInts(toInts(u), 0, layer.width - 1)));
    }
    const Ints left = floorToInts(u - 0.5f);
    const int top = (int)(v + 0.5f) - 1;
    const float steepness = 1.0f / max(stride.x, 1.0f);
    const Floats right = 0.5f + (u - 1.0f - toFloats(left)) * steepness;
    const float down = 0.5f + (v - 1.0f - top) * steepness;
    Colours sum = greys(0);
    Floats alpha = 0;
    UNROLL for (int tap = 0; tap < 4; ++tap) {
        global const int* row = pixels + (long)clamp(top + tap / 2, 0, layer.height - 1) * layer.width;
        const Pixels p = unpack(gatherInts(row, clampInts(left + tap % 2, 0, layer.width - 1)));
        const Floats weight = p.alpha * (tap % 2 ? right : 1.0f - right) * (tap / 2 ? down : 1.0f - down);
        sum = plusScaled(sum, p.colour, weight);
        alpha += weight;
    }
    return (Pixels){scaled(sum, 1.0f / most(alpha, 1e-6f)), alpha};
}

// Tetrahedral interpolation: from the lower corner of the cell, one step along each axis in order of nearness.
INLINE Colours toScreen(Colours colour, global const int* table) {
    if (!table) return colour;
    const Colours place = scaled(limited(colour, 254.99f), 0.2f);
    const Ints r = toInts(place.r), g = toInts(place.g), b = toInts(place.b);
    const Colours rest = minus(place, (Colours){toFloats(r), toFloats(g), toFloats(b)});
    const Floats high = most(rest.r, most(rest.g, rest.b)), low = least(rest.r, least(rest.g, rest.b));
    const Floats middle = rest.r + rest.g + rest.b - high - low;
    const int green = TABLE_SIDE, blue = TABLE_SIDE * TABLE_SIDE, all = 1 + green + blue;
    const Ints steps[4] = {0,
                           rest.r == high   ? (Ints)1
                           : rest.g == high ? (Ints)green
                                            : (Ints)blue,
                           all - (rest.b == low   ? (Ints)blue
                                  : rest.g == low ? (Ints)green
                                                  : (Ints)1),
                           all};
    const Floats weights[4] = {1.0f - high, high - middle, middle - low, low};
    Colours sum = greys(0);
    NO_UNROLL for (int i = 0; i < 4; ++i) {
        sum = plusScaled(sum, unpack(gatherInts(table, r + g * green + b * blue + steps[i])).colour, weights[i]);
    }
    return sum;
}

INLINE Colours labelColour(Ints label, int colourBlind) {
    const Colours foreground = colourBlind ? (Colours){255, 176, 0} : (Colours){255, 0, 0};
    const Colours background = colourBlind ? (Colours){0, 90, 200} : (Colours){0, 0, 255};
    const Colours unknown = colourBlind ? greys(245) : (Colours){0, 255, 0};
    return either(label == FOREGROUND, foreground, either(label == BACKGROUND, background, unknown));
}

INLINE Colours overBackground(Pixels pixels, Floats background, int linear) {
    if (!linear || !anyLane((pixels.alpha > 0.0f) & (pixels.alpha < 1.0f)))
        return between(greys(background), pixels.colour, pixels.alpha);
    const Colours light =
        between(greys(decodeSrgb(background / 255)), toBlending(scaled(pixels.colour, 1.0f / 255), true), pixels.alpha);
    return scaled(fromBlending(light, true), 255);
}

// A light line between two dark ones shows on anything.
INLINE Colours withLine(Colours colour, Floats distance, float pixelRatio) {
    distance = absolute(distance) / pixelRatio;
    return between(scaled(colour, 1.0f - 0.6f * saturated(2.0f - distance)), greys(255), saturated(1.1f - distance));
}

// The arguments are those of View in core/editing/view.hpp. `shrink` is photo pixels for each canvas pixel, and
// `frame` the left, top, right and bottom of what is shown, which is the photo unless the result is cropped.
kernel void view_draw(LAYER(photo), LAYER(result), const int4 frame, IMAGE(painted), global const uchar* trimap,
                      global const int* overlay, global const int* table, const float2 origin, const float shrink,
                      const float pixelRatio, const int mode, const int backgroundKind, const int colourBlind,
                      const int blendsLinear, const float overlayOpacity, const float veil, const float splitX,
                      const float2 brushCentre, const float brushRadius, const int2 size,
#ifdef TO_TEXTURE
                      write_only image2d_t target) {
#else
                      global int* target) {
#endif
    OPEN(photo);
    OPEN(result);
    OPEN(painted);
    const int column = FIRST_COLUMN;
    if (column >= size.x) return;
    const Floats x = toFloats(column + LANE_INDEX) + 0.5f;
    const float y = ROW + 0.5f, photoY = origin.y + y * shrink;
    const Ints photoX = floorToInts(origin.x + x * shrink);
    Mask inside = (photoX >= frame.s0) & (photoX < frame.s2);

    Colours colour = greys(SURROUND);
    if (photoY >= frame.s1 && photoY < frame.s3 && anyLane(inside)) {
        const Floats checker =
            ((toInts(x / (8 * pixelRatio)) + (int)(y / (8 * pixelRatio))) & 1) != 0 ? (Floats)153.0f : (Floats)204.0f;
        const Floats background = backgroundKind == BLACK   ? (Floats)0.0f
                                  : backgroundKind == WHITE ? (Floats)255.0f
                                                            : checker;
        const bool needsResult = mode >= MATTE && result.width > 0;
        const Mask after = mode == SPLIT ? x >= splitX : (Mask)(mode >= UNSURE ? 0 : -1);
        Pixels shown = {greys(0), 0.0f}, subject = shown;
        if (needsResult) subject = sampleLayer(result, resultCorner, resultStep, x, y);
        if (mode != TRIMAP && (!needsResult || anyLane(after == 0)))
            shown = sampleLayer(photo, photoCorner, photoStep, x, y);
        if (needsResult)
            shown =
                (Pixels){either(after != 0, subject.colour, shown.colour), after != 0 ? subject.alpha : shown.alpha};
        if (mode != MATTE || !needsResult) shown.colour = toScreen(shown.colour, table);
        colour = overBackground(shown, background, blendsLinear);

        if (mode == MATTE && needsResult) colour = greys(255.0f * subject.alpha);
        if (mode == UNSURE && needsResult) {
            const Floats grey = (colour.r + colour.g + colour.b) * (0.1f + 0.15f * subject.alpha);
            colour =
                between(greys(grey), (Colours){255, 190, 0}, squared(4.0f * subject.alpha * (1.0f - subject.alpha)));
        }
        if (mode == ONION && needsResult) {
            subject.colour = toScreen(subject.colour, table);
            colour = between(colour, overBackground(subject, background, blendsLinear), (Floats)veil);
        }
        if (mode == TINT && needsResult) {
            const Colours tint = colourBlind ? (Colours){0, 90, 200} : (Colours){255, 0, 0};
            colour = between(colour, tint, veil * (1.0f - subject.alpha));
        }
        // Until there is a result, every view but the photo shows the paint.
        if (mode == OVERLAY || mode == TRIMAP || (mode != PHOTO && !needsResult)) {
            const long row = (long)photoY * painted.width;
            const Ints at = clampInts(photoX, 0, painted.width - 1);
            const Ints own = toInts(gatherUchars(painted.bytes + row, at));
            const Ints label = trimap ? (own == UNPAINTED ? toInts(gatherUchars(trimap + row, at)) : own) : own;
            const Floats opacity = label == UNPAINTED ? (Floats)0.0f
                                   : own == UNPAINTED
                                       ? (Floats)(0.55f * overlayOpacity)
                                       : (Floats)(trimap ? min(1.7f * overlayOpacity, 1.0f) : overlayOpacity);
            colour = mode == TRIMAP ? greys(label == FOREGROUND   ? (Floats)255.0f
                                            : label == BACKGROUND ? (Floats)0.0f
                                                                  : (Floats)128.0f)
                                    : between(colour, labelColour(label, colourBlind), opacity);
        }
        if (mode == SPLIT) {
            const bool besidePhoto = photoY >= 0 && photoY < painted.height;
            inside &= (after != 0) | ((photoX >= 0) & (photoX < (besidePhoto ? painted.width : 0)));
            colour = withLine(colour, x - splitX, pixelRatio);
        }
        colour = either(inside, colour, greys(SURROUND));
    }
    if (overlay) {
        const Pixels over = unpack(loadInts(overlay + ROW * size.x + column)); // Its red and blue are swapped.
        colour = plusScaled((Colours){over.colour.b, over.colour.g, over.colour.r}, colour, 1.0f - over.alpha);
    }
    if (brushRadius > 0 && fabs(y - brushCentre.y) < brushRadius + 3 * pixelRatio) {
        colour =
            withLine(colour, sqrt(squared(x - brushCentre.x) + (y - brushCentre.y) * (y - brushCentre.y)) - brushRadius,
                     pixelRatio);
    }

    colour = plus(limited(colour, 255), greys(0.5f));
    const SplitInts packed = {toInts(colour.r) | toInts(colour.g) << 8 | toInts(colour.b) << 16 | (int)0xff000000};
    const int row = size.y - 1 - ROW;
#ifdef TO_TEXTURE
    for (int i = 0; i < min(LANES, size.x - column); ++i) {
        write_imagef(target, (int2)(column + i, row), convert_float4(as_uchar4(packed.each[i])) / 255.0f);
    }
#else
    storeFirstInts(packed.all, target + row * size.x + column, size.x - column);
#endif
}
