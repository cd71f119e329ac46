// F(2x2, 3x3), for the level on which a tile is that small: 16 products for each pair of channels, and not 36.
#define SIDE_BITS 1
#include "winograd.clh"

INLINE void spreadWeights(const Floats g[3], Floats* to, const int step) {
    to[0] = g[0];
    to[step] = (g[0] + g[2] + g[1]) * 0.5f;
    to[2 * step] = (g[0] + g[2] - g[1]) * 0.5f;
    to[3 * step] = g[2];
}

INLINE void spreadInputs(const Floats d[4], Floats* to, const int step) {
    to[0] = d[0] - d[2];
    to[step] = d[1] + d[2];
    to[2 * step] = d[2] - d[1];
    to[3 * step] = d[3] - d[1];
}

INLINE void gatherSums(const Floats* m, const int from, Floats* to, const int step) {
    to[0] = m[0] + m[from] + m[2 * from];
    to[step] = m[from] - m[2 * from] + m[3 * from];
}

DEFINE_KERNELS(small_winograd)
