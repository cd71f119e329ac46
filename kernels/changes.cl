// Comparing and copying pictures of any format, as bytes.
#include "image.clh"

#define CHUNK 256

typedef uint4 __attribute__((aligned(1))) Sixteen;

INLINE long byteIndex(Image image, int x, int y) {
    return sampleIndex(image, x, y) * image.depth;
}

// One work-item for each square of `side` pixels, which keeps its mark if any byte in it differs.
kernel void changes_find(global const uchar* before, IMAGE(after), const int planes, const int side, IMAGE(marks)) {
    OPEN(after);
    OPEN(marks);
    const int squareX = get_global_id(0), squareY = get_global_id(1);
    if (squareX >= marks.width || !marks.bytes[squareY * marks.width + squareX]) return;
    const int length = min(side, after.width - squareX * side) * after.channels * after.depth;
    uint4 differs = 0;
    const int rows = min(side, after.height - squareY * side);
    NO_UNROLL for (int row = 0; row < planes * rows; ++row) {
        const long at = byteIndex(after, squareX * side, row / rows * after.height + squareY * side + row % rows);
        global const uchar *first = before + at, *second = after.bytes + at;
        readAhead(first);
        readAhead(second);
        int i = 0;
        NO_UNROLL for (; i + 16 <= length; i += 16) differs |=
            *(global const Sixteen*)(first + i) ^ *(global const Sixteen*)(second + i);
        NO_UNROLL for (; i < length; ++i) differs.x |= first[i] ^ second[i];
    }
    marks.bytes[squareY * marks.width + squareX] = (differs.x | differs.y | differs.z | differs.w) != 0;
}

// One work-item for each CHUNK bytes of the patch's rows.
kernel void changes_paste(IMAGE(patch), const int2 corner, IMAGE(target)) {
    OPEN(patch);
    OPEN(target);
    const int start = (int)get_global_id(0) * CHUNK, y = get_global_id(1);
    const int length = min(CHUNK, patch.width * patch.channels * patch.depth - start);
    global const uchar* from = patch.bytes + byteIndex(patch, 0, y) + start;
    global uchar* to = target.bytes + byteIndex(target, corner.x, corner.y + y) + start;
    int i = 0;
    NO_UNROLL for (; i + 16 <= length; i += 16) * (global Sixteen*)(to + i) = *(global const Sixteen*)(from + i);
    NO_UNROLL for (; i < length; ++i) to[i] = from[i];
}

// Goes on from `digest` with all planes of the pixels that enlarging reads for the tile at `corner` of twice the size.
INLINE ulong digested(ulong digest, Image coarse, int planes, int2 corner) {
    const int2 first = {max(corner.x / 2 - 1, 0), max(corner.y / 2 - 1, 0)};
    const int2 end = {min(corner.x / 2 + 9, coarse.width), min(corner.y / 2 + 9, coarse.height)};
    const int halves = (end.x - first.x) * coarse.depth / 2;
    NO_UNROLL for (int plane = 0; plane < planes; ++plane) {
        NO_UNROLL for (int y = first.y; y < end.y; ++y) {
            const long at = ((long)plane * coarse.height + y) * coarse.width + first.x;
            global const ushort* row = (global const ushort*)(coarse.bytes + at * coarse.depth);
            NO_UNROLL for (int i = 0; i < halves; ++i) digest = (digest ^ digest >> 29 ^ row[i]) * 0x9e3779b97f4a7c15;
        }
    }
    return digest;
}

// One work-item for each tile. Both pictures have one channel of at least 16 bits.
kernel void changes_digest(global const int2* corners, const int count, IMAGE(first), IMAGE(second), const int2 planes,
                           global ulong* digests) {
    OPEN(first);
    OPEN(second);
    const int i = get_global_id(0);
    if (i < count) digests[i] = digested(digested(1, first, planes.x, corners[i]), second, planes.y, corners[i]);
}
