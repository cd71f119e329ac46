// An outline is the level of a distance transform: Felzenszwalb and Huttenlocher's two passes, within a reach.
#include "backdrop.clh"
#include "flat_tiles.clh"

#define FAR 1e9f

// What a cell adds to the squared distance from its middle. That is `width` squared where the distance from the edge
// within the cell is `width`, which keeps the rim smooth to a fraction of a cell.
kernel void sticker_seed(IMAGE(cutout), const int2 corner, const int cell, const float width, const float faintest,
                         IMAGE(seeds)) {
    OPEN(cutout);
    OPEN(seeds);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= seeds.width) return;
    const int top = corner.y + y * cell;
    Floats cover = 0;
    NO_UNROLL for (int row = max(top, 0); row < min(top + cell, cutout.height); ++row) {
        const long alphas = sampleIndex(cutout, 0, row) + cutout.channels - 1;
        NO_UNROLL for (int i = 0; i < cell; ++i) {
            const Ints column = corner.x + (x + LANE_INDEX) * cell + i, at = clampInts(column, 0, cutout.width - 1);
            const Floats alpha = gatherSamples(cutout, alphas, at * cutout.channels);
            cover += ((column == at) & (alpha > faintest)) ? alpha : (Floats)0.0f;
        }
    }
    const Floats beyond = 0.5f - cover / (float)(cell * cell);
    storeFirstFloats(cover > 0.0f ? beyond * (2 * width - beyond) : (Floats)FAR, floatRow(seeds, y) + x,
                     seeds.width - x);
}

// The pass along the rows comes last, and turns the squared distance into pixels inside the rim.
kernel void sticker_spread(IMAGE(source), IMAGE(flats), const int across, const int reach, const float width,
                           const float cell, IMAGE(result)) {
    OPEN(source);
    OPEN(flats);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= source.width) return;
    Floats nearest = (float)(reach * reach);
    const int steps = isFlat(flats, x, y) ? 0 : reach;
    if (isInside(source, x, y, steps)) {
        global const float* middle = floatRow(source, y) + x;
        const int pitch = across ? 1 : source.width;
        NO_UNROLL for (int i = 0; i <= steps; ++i) nearest =
            least(nearest, least(loadFloats(middle - i * pitch), loadFloats(middle + i * pitch)) + (float)(i * i));
    } else {
        NO_UNROLL for (int i = -steps; i <= steps; ++i) nearest =
            least(nearest, loadClampedFloats(source, across ? x + i : x, across ? y : y + i) + (float)(i * i));
    }
    if (across) nearest = (width - sqrt(most(nearest, 0.0f))) * cell;
    storeFirstFloats(nearest, floatRow(result, y) + x, source.width - x);
}

// `scale` is the result's pixels for each of those that `inside` counts.
kernel void sticker_paint(IMAGE(cutout), IMAGE(inside), const float4 view, const float scale, const float4 colour,
                          const int linear, IMAGE(result)) {
    OPEN(cutout);
    OPEN(inside);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= result.width) return;
    Pixels pixels = {greys(0), 0.0f};
    if (cutout.width > 0) pixels = loadPixels(cutout, x, y);
    if (anyLane(pixels.alpha < 1.0f)) {
        const Floats cover = saturated(sampleMap(inside, placeOnMap(inside, view, result, x, y)) * scale + 0.5f);
        const Floats under = (1.0f - pixels.alpha) * cover, alpha = pixels.alpha + under;
        if (anyLane(under > 0.0f)) {
            const Colours paint = toBlending((Colours){colour.x, colour.y, colour.z}, linear);
            const Colours mixed = between(toBlending(pixels.colour, linear), paint, under / most(alpha, 1e-9f));
            const Mask shows = (under > 0.0f) & !storedAsClear(alpha, result.depth);
            pixels = (Pixels){either(shows, fromBlending(mixed, linear), pixels.colour), alpha};
        }
    }
    storePixels(pixels, result, x, y);
}
