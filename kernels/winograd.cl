// F(4x4, 3x3), at the points 0, 1, -1, 2, -2 and infinity: 36 products for each pair of channels, and not 144.
#define SIDE_BITS 2
#include "winograd.clh"

INLINE void spreadWeights(const Floats g[3], Floats* to, const int step) {
    const Floats ends = g[0] + g[2], weighted = g[0] + 4.0f * g[2];
    to[0] = g[0] * 0.25f;
    to[step] = (ends + g[1]) * (-1.0f / 6);
    to[2 * step] = (ends - g[1]) * (-1.0f / 6);
    to[3 * step] = (weighted + 2.0f * g[1]) * (1.0f / 24);
    to[4 * step] = (weighted - 2.0f * g[1]) * (1.0f / 24);
    to[5 * step] = g[2];
}

INLINE void spreadInputs(const Floats d[6], Floats* to, const int step) {
    const Floats nearEven = d[4] - 4.0f * d[2], nearOdd = d[3] - 4.0f * d[1];
    const Floats farEven = d[4] - d[2], farOdd = d[3] - d[1];
    to[0] = 4.0f * (d[0] - d[2]) + farEven;
    to[step] = nearEven + nearOdd;
    to[2 * step] = nearEven - nearOdd;
    to[3 * step] = farEven + 2.0f * farOdd;
    to[4 * step] = farEven - 2.0f * farOdd;
    to[5 * step] = (d[5] - d[3]) - 4.0f * farOdd;
}

INLINE void gatherSums(const Floats* m, const int from, Floats* to, const int step) {
    const Floats nearEven = m[from] + m[2 * from], nearOdd = m[from] - m[2 * from];
    const Floats farEven = m[3 * from] + m[4 * from], farOdd = m[3 * from] - m[4 * from];
    to[0] = m[0] + nearEven + farEven;
    to[step] = nearOdd + 2.0f * farOdd;
    to[2 * step] = nearEven + 4.0f * farEven;
    to[3 * step] = nearOdd + 8.0f * farOdd + m[5 * from];
}

DEFINE_KERNELS(winograd)
