// The matting Laplacian L of Levin, Lischinski and Weiss (2008) on 3x3 windows, applied without a matrix:
// (L x) at a pixel is the sum, over the windows that hold it, of x there minus the window's best linear fit to x.
#include "band.clh"
#include "labelled_photo.clh"

#define EPSILON (1e-6f / 9)
#define HAZE 0.008f

// Planes that stay the same through the steps. A window's colours are taken relative to its middle pixel, or single
// precision would lose the small differences that matter.
enum { COLOUR = 0, MEAN = 3, FACTORS = 6, GIVEN = 12, WEIGHT, STEP_SCALE };
// Planes of each window's fit: a slope for each colour, and the value at the middle pixel's colour.
enum { SLOPE = 0, LEVEL = 3 };

// A symmetric 3x3 matrix.
typedef struct {
    Colours diagonal;
    Floats rg, rb, gb;
} Matrix;

// As L D L', with the inverse of D on the diagonal. Colours that lie on one line make the matrix nearly singular,
// which an inverse by cofactors does not survive in single precision.
INLINE Matrix factorised(Matrix m) {
    const Colours d = plus(m.diagonal, greys(EPSILON + 4e-6f * (m.diagonal.r + m.diagonal.g + m.diagonal.b)));
    const Floats rg = m.rg / d.r, rb = m.rb / d.r;
    const Floats green = d.g - rg * m.rg, shared = m.gb - rb * m.rg, gb = shared / green;
    return (Matrix){{1.0f / d.r, 1.0f / green, 1.0f / (d.b - rb * m.rb - gb * shared)}, rg, rb, gb};
}

INLINE Colours solve(Matrix factors, Colours c) {
    c.g -= factors.rg * c.r;
    c.b = (c.b - factors.rb * c.r - factors.gb * c.g) * factors.diagonal.b;
    c.g = c.g * factors.diagonal.g - factors.gb * c.b;
    c.r = c.r * factors.diagonal.r - factors.rg * c.g - factors.rb * c.b;
    return c;
}

// The ring gets no windows of its own. Pixels at the rim of the active tiles simply lie in fewer.
kernel void propagation_prepare(BAND, const int activeTiles, LABELLED(labelled), const float leastWeight,
                                global const float* alpha, global float* fixed, global float* fits,
                                global float* change) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    if (!touchesActive(spot, activeTiles)) return;
    if (ROW < activeTiles) readPlanesAhead(fixed, STEP_SCALE + 1, spot);
    global float* to = fixed + spot.at;
    const Colours own = colourOf(loadLabelled(labelled, spot.x, spot.y));
    storeColours(own, to + COLOUR * spot.stride, spot.stride);
    if (ROW >= activeTiles) {
        storeColours(greys(0), fits + SLOPE * spot.stride + spot.at, spot.stride);
        storeFloats(0.0f, fits + LEVEL * spot.stride + spot.at);
        return;
    }
    Colours mean = greys(0);
    Matrix m = {greys(0), 0, 0, 0};
    UNROLL for (int i = 0; i < 9; ++i) {
        mean = plusScaled(mean, minus(colourOf(loadLabelled(labelled, spot.x + i % 3 - 1, spot.y + i / 3 - 1)), own),
                          1.0f / 9);
    }
    UNROLL for (int i = 0; i < 9; ++i) {
        const Colours c =
            scaled(minus(minus(colourOf(loadLabelled(labelled, spot.x + i % 3 - 1, spot.y + i / 3 - 1)), own), mean),
                   1.0f / 3);
        m = (Matrix){plus(m.diagonal, (Colours){c.r * c.r, c.g * c.g, c.b * c.b}), m.rg + c.r * c.g, m.rb + c.r * c.b,
                     m.gb + c.g * c.b};
    }
    m = factorised(m);
    storeColours(mean, to + MEAN * spot.stride, spot.stride);
    storeColours(m.diagonal, to + FACTORS * spot.stride, spot.stride);
    storeColours((Colours){m.rg, m.rb, m.gb}, to + (FACTORS + 3) * spot.stride, spot.stride);

    // The given alpha counts most where it is sure.
    const Floats given = loadFloats(alpha + spot.at);
    const Floats weight = leastWeight + 8.0f * squared(squared(1.0f - 4.0f * given * (1.0f - given)));
    const Mask free = labelOf(loadLabelled(labelled, spot.x, spot.y)) == UNKNOWN;
    storeFloats(given, to + GIVEN * spot.stride);
    storeFloats(weight, to + WEIGHT * spot.stride);
    // L is at most 9, so this preconditioner keeps every eigenvalue within 1.
    storeFloats(free ? 1.0f / (9.0f + weight) : (Floats)0.0f, to + STEP_SCALE * spot.stride);
    storeFloats(0.0f, change + spot.at);
}

// Whether the windows around these pixels lie wholly within the picture.
INLINE Floats countsAsWindow(int x, int y, int2 size) {
    return onesWhere((x + LANE_INDEX > 0) & (x + LANE_INDEX < size.x - 1) & ((Ints)y > 0) & ((Ints)y < size.y - 1));
}

kernel void propagation_fit(BAND, const int2 size, global const float* fixed, global const float* alpha,
                            global float* fits) {
    const Spot spot = THIS_SPOT;
    readPlanesAhead(fixed, GIVEN, spot);
    readPlanesAhead(alpha, 1, spot);
    readPlanesAhead(fits, 4, spot);
    const Colours own = loadColours(fixed + COLOUR * spot.stride + spot.at, spot.stride);
    const Floats middle = loadFloats(alpha + spot.at);
    Colours products = greys(0);
    Floats sum = 0;
    UNROLL for (int dy = -1; dy <= 1; ++dy) {
        const int row = indexBelow(spot, dy);
        UNROLL for (int dx = -1; dx <= 1; ++dx) {
            if (dx == 0 && dy == 0) continue;
            const Floats value = loadFloats(alpha + row + dx) - middle;
            products = plusScaled(products,
                                  minus(loadColours(fixed + COLOUR * spot.stride + row + dx, spot.stride), own), value);
            sum += value;
        }
    }
    global const float* window = fixed + spot.at;
    const Colours mean = loadColours(window + MEAN * spot.stride, spot.stride);
    const Colours mixed = loadColours(window + (FACTORS + 3) * spot.stride, spot.stride);
    const Matrix m = {loadColours(window + FACTORS * spot.stride, spot.stride), mixed.r, mixed.g, mixed.b};
    const Floats counts = countsAsWindow(spot.x, spot.y, size);
    const Colours slope = scaled(solve(m, plusScaled(products, mean, -sum)), counts * (1.0f / 9));
    storeColours(slope, fits + SLOPE * spot.stride + spot.at, spot.stride);
    // The level is kept 2 too high, so that a zero means that there is no window.
    storeFloats(counts * (2.0f + middle + sum * (1.0f / 9) - inner(slope, plus(mean, own))),
                fits + LEVEL * spot.stride + spot.at);
}

// One step of Chebyshev's iteration. `pace` is the share of the last change that is kept, and the residual's weight.
kernel void propagation_step(BAND, const float2 pace, const int isLast, global const float* fixed,
                             global const float* fits, global float* change, global float* alpha) {
    const Spot spot = THIS_SPOT;
    readPlanesAhead(fixed, 3, spot);
    readPlanesAhead(fixed + GIVEN * spot.stride, 3, spot);
    readPlanesAhead(fits, 4, spot);
    readPlanesAhead(alpha, 1, spot);
    readPlanesAhead(change, 1, spot);
    global const float* own = fixed + spot.at;
    const Floats scale = loadFloats(own + STEP_SCALE * spot.stride);
    if (!anyLane(scale != 0.0f)) return;
    Colours slope = greys(0);
    Floats level = 0, windows = 0;
    UNROLL for (int dy = -1; dy <= 1; ++dy) {
        global const float* row = fits + indexBelow(spot, dy);
        UNROLL for (int dx = -1; dx <= 1; ++dx) {
            const Floats stored = loadFloats(row + LEVEL * spot.stride + dx);
            slope = plus(slope, loadColours(row + SLOPE * spot.stride + dx, spot.stride));
            level += stored;
            windows += onesWhere(stored != 0.0f);
        }
    }
    const Floats value = loadFloats(alpha + spot.at);
    const Floats laplacian =
        windows * (value + 2.0f) - level - inner(slope, loadColours(own + COLOUR * spot.stride, spot.stride));
    const Floats residual =
        loadFloats(own + WEIGHT * spot.stride) * (loadFloats(own + GIVEN * spot.stride) - value) - laplacian;
    const Floats step = pace.x * loadFloats(change + spot.at) + pace.y * residual * scale;
    storeFloats(step, change + spot.at);
    // What is this close to solid or clear is haze, which would leave traces of the background in a cut-out.
    const Floats next = value + step;
    storeFloats(isLast ? (next < HAZE ? (Floats)0.0f : next > 1 - HAZE ? (Floats)1.0f : next) : next, alpha + spot.at);
}
