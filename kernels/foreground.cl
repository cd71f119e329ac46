// Germer, Uelwer, Conrad and Harmeling, "Fast Multi-Level Foreground Estimation", ICPR 2020.
#include "band.clh"
#include "enlarge.clh"

// The planes of what is given, and of what is sought.
enum { GIVEN_COLOUR = 0, GIVEN_ALPHA = 3 };
enum { LAYER_FOREGROUND = 0, LAYER_BACKGROUND = 3 };

// One work-item a tile. It marks those within `searched` that have a pixel neither solid nor clear.
kernel void foreground_find_soft(IMAGE(alpha), const int4 searched, global uchar* soft) {
    OPEN(alpha);
    const int columns = (alpha.width + TILE - 1) / TILE, tileX = get_global_id(0), tileY = get_global_id(1);
    if (tileX >= columns) return;
    Mask found = 0;
    const bool counts = tileX >= searched.x && tileY >= searched.y && tileX < searched.z && tileY < searched.w;
    for (int y = tileY * TILE; counts && y < min((tileY + 1) * TILE, alpha.height); ++y) {
        NO_UNROLL for (int x = tileX * TILE; x < min((tileX + 1) * TILE, alpha.width); x += LANES) {
            const Floats value = loadFloats(floatRow(alpha, y) + x);
            found |= (value > 0.0f) & (value < 1.0f) & (x + LANE_INDEX < alpha.width);
        }
    }
    soft[tileY * columns + tileX] = anyLane(found);
}

// A level takes single pixels of the photo, not means, which would all be mixtures.
INLINE Pixels levelPixels(Image photo, Image alpha, int level, int linear, int levelX, int levelY) {
    const int middle = (1 << level) / 2;
    const int y = clamp(levelY * (1 << level) + middle, 0, photo.height - 1);
    const Ints x = clampInts((levelX + LANE_INDEX) * (1 << level) + middle, 0, photo.width - 1);
    const bool contiguous = level == 0 && levelX >= 0 && levelX + LANES <= photo.width;
    const int ahead = (levelX + 2 * TILE) * (1 << level);
    readSoon(photo.bytes + sampleIndex(photo, ahead, y) * photo.depth);
    readSoon(floatRow(alpha, y) + ahead);
    const Colours stored = (contiguous ? loadPixels(photo, levelX, y) : gatherPixels(photo, x, y)).colour;
    return (Pixels){toBlending(either(areOrdinary(stored), stored, greys(0)), linear),
                    contiguous ? loadFloats(floatRow(alpha, y) + levelX) : gatherFloats(floatRow(alpha, y), x)};
}

// The layers start as the coarser level's, or without one as the means of the solid and the clear pixels in a window.
// The ring never changes, so it is written to both of the buffers that the steps swap.
kernel void foreground_seed(BAND, const int firstTile, const int activeTiles, IMAGE(photo), IMAGE(alpha),
                            const int level, const int linear, const int window, IMAGE(coarse), global float* given,
                            global float* layers, global float* spareLayers) {
    tiles += firstTile;
    OPEN(photo);
    OPEN(alpha);
    OPEN(coarse);
    const Spot spot = THIS_SPOT;
    if (!touchesActive(spot, activeTiles)) return;
    if (ROW < activeTiles) {
        readPlanesAhead(given, 4, spot);
        readPlanesAhead(layers, LAYER_PLANES, spot);
    }
    const int reach = coarse.width > 0 ? 0 : window;
    Colours sumF = greys(0), sumB = greys(0);
    Floats weightF = 0, weightB = 0;
    NO_UNROLL for (int dy = -reach; dy <= reach; ++dy) {
        NO_UNROLL for (int dx = -reach; dx <= reach; ++dx) {
            const Pixels pixels = levelPixels(photo, alpha, level, linear, spot.x + dx, spot.y + dy);
            const int apart = 1 + dx * dx + dy * dy;
            if (apart == 1) {
                storeColours(pixels.colour, given + GIVEN_COLOUR * spot.stride + spot.at, spot.stride);
                storeFloats(pixels.alpha, given + GIVEN_ALPHA * spot.stride + spot.at);
            }
            if (coarse.width > 0) break;
            const float near = 1.0f / (apart * apart);
            const Floats forF = near * (1e-8f + squared(squared(squared(pixels.alpha))));
            const Floats forB = near * (1e-8f + squared(squared(squared(1.0f - pixels.alpha))));
            sumF = plusScaled(sumF, pixels.colour, forF);
            sumB = plusScaled(sumB, pixels.colour, forB);
            weightF += forF;
            weightB += forB;
        }
    }

    global float* to = layers + spot.at;
    if (coarse.width == 0) {
        storeColours(scaled(sumF, 1.0f / weightF), to + LAYER_FOREGROUND * spot.stride, spot.stride);
        storeColours(scaled(sumB, 1.0f / weightB), to + LAYER_BACKGROUND * spot.stride, spot.stride);
    } else {
        enlargeLayers(coarse, INFINITY, spot.x, spot.y, to, spot.stride);
    }
    if (ROW < activeTiles) return;
    UNROLL for (int plane = 0; plane < LAYER_PLANES; ++plane)
        storeFloats(loadFloats(to + plane * spot.stride), spareLayers + spot.at + plane * spot.stride);
}

// A change to a colour, with less of what would alter its hue the thinner the pixel is. Unexplained hue is mostly the
// camera's own doing, such as blurred chroma and its tone curve, and would show as a lilac or teal rim.
INLINE Colours keepingHue(Colours change, Colours colour, Floats alpha, float freedom) {
    const Colours brighter = plus(colour, greys(0.05f));
    const Colours inBrightness = scaled(brighter, inner(change, brighter) / inner(brighter, brighter));
    return between(inBrightness, change, freedom + (1.0f - freedom) * squared(squared(alpha)));
}

// Minimises |a F + (1 - a) B - I|^2 + sum of w (|F - F'|^2 + |B - B'|^2) over the four neighbours, where
// w = 1e-5 + |a - a'|. The solution is the neighbours' mean plus a share of what that mean leaves unexplained.
// It goes to the planes of `result` if there is one, and otherwise to `relaxed`.
kernel void foreground_relax(BAND, const int firstTile, const int2 size, const float white, const float hueFreedom,
                             global const float* given, global const float* layers, global float* relaxed,
                             IMAGE(result)) {
    OPEN(result);
    tiles += firstTile;
    const Spot spot = THIS_SPOT;
    readPlanesAhead(given, 4, spot);
    readPlanesAhead(layers, 6, spot);
    if (result.width == 0) readPlanesAhead(relaxed, 6, spot);
    global const float* alphas = given + GIVEN_ALPHA * spot.stride;
    const Floats alpha = loadFloats(alphas + spot.at);
    const int neighbours[4] = {spot.at - 1, spot.at + 1, indexBelow(spot, -1), indexBelow(spot, 1)};
    const Ints x = spot.x + LANE_INDEX, y = spot.y;
    const Mask inside[4] = {x > 0, x + 1 < size.x, y > 0, y + 1 < size.y};
    // The pixel's own value damps the checkerboard that simultaneous updates would keep alive.
    Floats total = 1e-5f;
    Colours foreground = scaled(loadColours(layers + LAYER_FOREGROUND * spot.stride + spot.at, spot.stride), total);
    Colours background = scaled(loadColours(layers + LAYER_BACKGROUND * spot.stride + spot.at, spot.stride), total);
    UNROLL for (int i = 0; i < 4; ++i) {
        const Floats weight = inside[i] ? 1e-5f + absolute(alpha - loadFloats(alphas + neighbours[i])) : (Floats)0.0f;
        global const float* other = layers + neighbours[i];
        foreground = plusScaled(foreground, loadColours(other + LAYER_FOREGROUND * spot.stride, spot.stride), weight);
        background = plusScaled(background, loadColours(other + LAYER_BACKGROUND * spot.stride, spot.stride), weight);
        total += weight;
    }
    foreground = scaled(foreground, 1.0f / total);
    background = scaled(background, 1.0f / total);
    const Colours colour = loadColours(given + GIVEN_COLOUR * spot.stride + spot.at, spot.stride);
    const Colours rest = scaled(minus(colour, between(background, foreground, alpha)),
                                1.0f / (total + squared(alpha) + squared(1.0f - alpha)));
    foreground = limited(plusScaled(foreground, keepingHue(rest, foreground, alpha, hueFreedom), alpha), white);
    background = limited(plusScaled(background, rest, 1.0f - alpha), white);
    if (result.width == 0) {
        storeColours(foreground, relaxed + LAYER_FOREGROUND * spot.stride + spot.at, spot.stride);
        storeColours(background, relaxed + LAYER_BACKGROUND * spot.stride + spot.at, spot.stride);
    } else if (spot.x < size.x && spot.y < size.y) {
        const Floats planes[] = {foreground.r, foreground.g, foreground.b, background.r, background.g, background.b};
        NO_UNROLL for (int plane = 0; plane < LAYER_PLANES; ++plane)
            storeSamples(planes[plane], result, sampleIndex(result, spot.x, plane * size.y + spot.y), size.x - spot.x);
    }
}

kernel void foreground_interleave(IMAGE(layers), IMAGE(result)) {
    OPEN(layers);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= layers.width) return;
    Floats c[3];
    NO_UNROLL for (int i = 0; i < 3; ++i) c[i] = loadSamples(layers, sampleIndex(layers, x, i * layers.height + y));
    storePixels((Pixels){{c[0], c[1], c[2]}, 1.0f}, result, x, y);
}

// A result pixel keeps the photo's colour where it is stored as solid, and takes `clear` where it is stored as clear.
// The photo's own transparency limits the matte, and already has clean colours.
INLINE void storeResult(Pixels photo, Floats alpha, Colours soft, Colours clear, Image result, int x, int y) {
    alpha = least(alpha, photo.alpha);
    const float top = result.depth == U8 ? 255 : 65535;
    const Mask solid =
        result.depth == F32 ? alpha == photo.alpha : quantised(alpha, top) == quantised(photo.alpha, top);
    const Mask empty = result.depth == F32 ? alpha == 0.0f : quantised(alpha, top) == 0;
    storePixels((Pixels){either(empty, clear, either(solid, photo.colour, soft)), alpha}, result, x, y);
}

// `extension`, if there is one, fills the clear pixels. Otherwise they are black.
INLINE Colours clearColour(Image extension, int linear, int x, int y) {
    return extension.width > 0 ? fromBlending(loadPixels(extension, x, y).colour, linear) : greys(0);
}

kernel void foreground_store_plain(IMAGE(photo), IMAGE(alpha), IMAGE(extension), const int linear, IMAGE(result)) {
    OPEN(photo);
    OPEN(alpha);
    OPEN(extension);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    const Pixels pixels = loadPixels(photo, x, y);
    storeResult(pixels, loadFloats(floatRow(alpha, y) + x), pixels.colour, clearColour(extension, linear, x, y), result,
                x, y);
}

// Unless it `cleans` them with the layers, it stores a band's pixels as the kernel above does.
kernel void foreground_store_tiles(BAND, const int firstTile, const int cleans, global const float* layers,
                                   IMAGE(photo), IMAGE(alpha), IMAGE(extension), const int linear, IMAGE(result)) {
    tiles += firstTile;
    OPEN(photo);
    OPEN(alpha);
    OPEN(extension);
    OPEN(result);
    const Spot spot = THIS_SPOT;
    const int x = spot.x, y = spot.y;
    if (x >= photo.width || y >= photo.height) return;
    const Pixels pixels = loadPixels(photo, x, y);
    Colours soft = pixels.colour;
    if (cleans)
        soft = fromBlending(loadColours(layers + LAYER_FOREGROUND * spot.stride + spot.at, spot.stride), linear);
    storeResult(pixels, loadFloats(floatRow(alpha, y) + x), soft, clearColour(extension, linear, x, y), result, x, y);
}
