#include "band.clh"
#include "image.clh"
#include "labels.clh"

// How far around a tile, in its own pixels, the matte of half the size has to be plain.
#define PLAIN_MARGIN 4

// Whether a few of a tile's pixels stand out from their neighbours, as on a strand and not in a texture.
INLINE bool holdsLine(Image photo, int left, int top) {
    SplitFloats peak = {0.0f}, sum = {0.0f};
    NO_UNROLL for (int i = 0; i < TILE * TILE; i += LANES) {
        const int x = left + i % TILE, y = top + i / TILE;
        Colours step = greys(0);
        NO_UNROLL for (int tap = 0; tap < 9; tap += 2) {
            const Colours colour = loadClampedPixels(photo, x + tap % 3 * 2 - 2, y + tap / 3 * 2 - 2).colour;
            step = plusScaled(step, colour, tap == 4 ? 1.0f : -0.25f);
        }
        const Floats size = sqrt(inner(step, step));
        peak.all = most(size, peak.all);
        sum.all += size;
    }
    float highest = 0, mean = 0;
    for (int lane = 0; lane < LANES; ++lane) {
        highest = max(highest, peak.each[lane]);
        mean += sum.each[lane] / (TILE * TILE);
    }
    return highest > 0.06f + 5 * mean;
}

// The label that the coarse matte leaves no doubt of for a tile of the finer picture, or UNKNOWN. With a photo, a tile
// that might hold a strand too fine for that matte stays unknown.
INLINE int verdictOn(int tileX, int tileY, Image coarse, float tolerance, Image photo) {
    Mask covered = 0, open = 0;
    for (int y = -PLAIN_MARGIN; y < TILE / 2 + PLAIN_MARGIN; ++y) {
        for (int x = -PLAIN_MARGIN; x < TILE / 2 + PLAIN_MARGIN; x += LANES) {
            const Floats alpha = loadClampedFloats(coarse, tileX * TILE / 2 + x, tileY * TILE / 2 + y);
            covered |= alpha > tolerance;
            open |= alpha < 1.0f - tolerance;
        }
    }
    const bool clear = !anyLane(covered) && !(photo.width > 0 && holdsLine(photo, tileX * TILE, tileY * TILE));
    return clear ? BACKGROUND : anyLane(open) ? UNKNOWN : FOREGROUND;
}

// One work-item a tile, whose unknown pixels get its verdict. With a photo, only the `chosen` tiles are judged.
kernel void narrowing_apply(IMAGE(labels), IMAGE(coarse), const float tolerance, IMAGE(photo),
                            global const uchar* chosen, global uchar* narrowed) {
    OPEN(labels);
    OPEN(coarse);
    OPEN(photo);
    const int columns = (labels.width + TILE - 1) / TILE, tileX = get_global_id(0), tileY = get_global_id(1);
    if (tileX >= columns) return;
    int verdict = photo.width > 0 && !chosen[tileY * columns + tileX] ? UNKNOWN : UNPAINTED;
    const int count = min(TILE, labels.width - tileX * TILE), bottom = min((tileY + 1) * TILE, labels.height);
    NO_UNROLL for (int y = tileY * TILE; y < bottom; ++y) {
        const long index = sampleIndex(labels, tileX * TILE, y);
        readAhead(labels.bytes + index);
        readAhead(narrowed + index);
        const uchar16 row = loadRow(labels.bytes + index);
        if (verdict == UNPAINTED && anyInRow(~areKnown(row) & (ROW_PLACES < (char)count)))
            verdict = verdictOn(tileX, tileY, coarse, tolerance, photo);
        storeRow(areKnown(row) ? row : (uchar16)(uchar)verdict, narrowed + index, count);
    }
}
