#include "flat_tiles.clh"

// One work-item a tile. It writes the value that all its pixels have, or a NaN.
kernel void flat_tiles_find(IMAGE(source), IMAGE(flats)) {
    OPEN(source);
    OPEN(flats);
    const int column = get_global_id(0), left = column * TILE, top = ROW * TILE;
    if (column >= flats.width) return;
    const float first = floatRow(source, top)[left];
    Mask differs = 0;
    NO_UNROLL for (int y = top; y < min(top + TILE, source.height); ++y) {
        NO_UNROLL for (int x = left; x < min(left + TILE, source.width); x += LANES) differs |=
            (loadFloats(floatRow(source, y) + x) != first) & (x + LANE_INDEX < source.width);
    }
    floatRow(flats, ROW)[column] = anyLane(differs) ? NAN : first;
}

// Keeps the values that are the same for `reach` steps both ways.
kernel void flat_tiles_narrow(IMAGE(flats), const int2 step, const int reach, IMAGE(result)) {
    OPEN(flats);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= flats.width) return;
    const Floats own = loadFloats(floatRow(flats, y) + x);
    Mask differs = 0;
    NO_UNROLL for (int i = -reach; i <= reach; ++i) differs |=
        loadClampedFloats(flats, x + i * step.x, y + i * step.y) != own;
    storeFirstFloats(differs ? (Floats)NAN : own, floatRow(result, y) + x, flats.width - x);
}
