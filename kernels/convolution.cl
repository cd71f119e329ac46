#include "image.clh"

// `strip` is the picture's first plane and the strip's first row. `columns` and `rows` give the source of each padded
// place, or -1. Each channel gets a plane of its own, premultiplied. A sample that is no ordinary number counts as
// zero: the transforms would spread it over a whole tile.
kernel void convolution_pad(IMAGE(source), const int2 strip, global const int* columns, global const int* rows,
                            IMAGE(planes)) {
    OPEN(source);
    OPEN(planes);
    const int x = FIRST_COLUMN, count = planes.width - x;
    if (count <= 0) return;
    const Ints from = LANE_INDEX < count ? loadInts(columns + x) : (Ints)-1;
    const int plane = ROW / planes.height, line = ROW % planes.height;
    const int row = rows[strip.y + line], y = (strip.x + plane) * source.height + max(row, 0), first = columns[x];
    const bool contiguous = first >= 0 && !anyLane(from != first + LANE_INDEX);
    const Pixels pixels =
        contiguous ? loadPixels(source, first, y) : gatherPixels(source, from < 0 ? (Ints)0 : from, y);

    const Colours colour = scaled(pixels.colour, pixels.alpha);
    const Floats channels[4] = {colour.r, source.channels == 2 ? pixels.alpha : colour.g, colour.b, pixels.alpha};
    NO_UNROLL for (int c = 0; c < source.channels; ++c) {
        storeFirstFloats(((from | row) >= 0) & isOrdinary(channels[c]) ? channels[c] : (Floats)0.0f,
                         floatRow(planes, (plane * source.channels + c) * planes.height + line) + x, count);
    }
}

// Each work-item keeps four lanes of sums, which hides the latency of the additions.
kernel void convolution_sum(IMAGE(planes), global const float* weights, const int2 size, IMAGE(result)) {
    OPEN(planes);
    OPEN(result);
    const int x = 4 * FIRST_COLUMN;
    if (x >= result.width) return;
    const int top = ROW / result.height * planes.height + ROW % result.height;
    // Backwards through the weights, which makes it a convolution.
    weights += size.x * size.y;
    Floats sums[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    // A single column is walked as one line, and not as many lines of one tap.
    const bool upright = size.x == 1;
    const int lines = upright ? 1 : size.y, taps = upright ? size.y : size.x, step = upright ? planes.width : 1;
    NO_UNROLL for (int line = 0; line < lines; ++line) {
        global const float* from = floatRow(planes, top + line) + x;
        NO_UNROLL for (int tap = 0; tap < taps; ++tap, from += step) {
            const float weight = *--weights;
            UNROLL for (int i = 0; i < 4; ++i) sums[i] += weight * loadFloats(from + i * LANES);
        }
    }
    UNROLL for (int i = 0; i < 4; ++i) {
        storeFirstFloats(sums[i], floatRow(result, ROW) + x + i * LANES, result.width - x - i * LANES);
    }
}

kernel void convolution_store(IMAGE(planes), const int2 strip, IMAGE(result)) {
    OPEN(planes);
    OPEN(result);
    const int x = FIRST_COLUMN;
    if (x >= result.width) return;
    const int plane = ROW / planes.height, line = ROW % planes.height;
    global const float* from = floatRow(planes, plane * result.channels * planes.height + line) + x;
    const int stride = planes.width * planes.height;
    Pixels pixels = {result.channels < 3 ? greys(loadFloats(from)) : loadColours(from, stride), 1.0f};
    if (result.channels % 2 == 0) {
        const Floats alpha = loadFloats(from + (result.channels - 1) * stride);
        // Below this, what is left of the colour is the rounding of the transforms.
        const Mask seen = (alpha > 1e-5f) & !storedAsClear(alpha, result.depth);
        pixels = (Pixels){either(seen, scaled(pixels.colour, 1.0f / alpha), greys(0)), saturated(alpha)};
    }
    storePixels(pixels, result, x, (strip.x + plane) * result.height + strip.y + line);
}
