// Gastal and Oliveira, "Shared Sampling for Real-Time Alpha Matting", Eurographics 2010.
#include "estimate.clh"
#include "labelled_photo.clh"

// Step 1. Colour variation is stored as its square root, in steps of 1 / VARIATION_SCALE.
#define VARIATION_SCALE 512.0f

kernel void sampling_variation(BAND, LABELLED(labelled), global uchar* variation) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    const Colours colour = rawColourOf(loadLabelled(labelled, spot.x, spot.y));
    Floats sum = 0;
    for (int dy = -2; dy <= 2; ++dy) {
        UNROLL for (int dx = -2; dx <= 2; ++dx) {
            sum += squaredDistance(colour, rawColourOf(loadLabelled(labelled, spot.x + dx, spot.y + dy)));
        }
    }
    const Floats deviation = sqrt(sum * (1.0f / 25)) * (VARIATION_SCALE / LABELLED_WHITE);
    storeUchars(toUchars(toInts(least(deviation, 255.0f))), variation + spot.y * labelled.pitch + spot.x);
}

// Step 2. An unknown pixel takes the label of the nearest known one of almost its colour.
#define EXPANSION_RADIUS 10

kernel void sampling_expand(BAND, LABELLED(labelled), const float tolerance, global uchar* expanded) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    const Ints own = loadLabelled(labelled, spot.x, spot.y);
    const Colours colour = rawColourOf(own);
    // The squared distance, with the label in the lowest bits: the smallest one wins.
    const int none = (EXPANSION_RADIUS * EXPANSION_RADIUS + 1) << 2 | UNKNOWN;
    Ints nearest = labelOf(own) == UNKNOWN ? (Ints)none : labelOf(own);
    if (anyLane(nearest == none)) {
        for (int dy = -EXPANSION_RADIUS; dy <= EXPANSION_RADIUS; ++dy) {
            const int reach = (int)sqrt((float)(EXPANSION_RADIUS * EXPANSION_RADIUS - dy * dy) + 0.5f);
            Mask known = isKnown(labelOf(loadLabelled(labelled, spot.x + reach, spot.y + dy)));
            for (int dx = -reach; dx < reach; dx += LANES) {
                known |= isKnown(labelOf(loadLabelled(labelled, spot.x + dx, spot.y + dy)));
            }
            if (!anyLane(known)) continue;
            for (int dx = -reach; dx <= reach; ++dx) {
                const Ints other = loadLabelled(labelled, spot.x + dx, spot.y + dy);
                const Ints claim = (dx * dx + dy * dy) << 2 | labelOf(other);
                const Mask alike = squaredDistance(colour, rawColourOf(other)) <= squared(tolerance * LABELLED_WHITE);
                nearest = isKnown(labelOf(other)) & alike & (claim < nearest) ? claim : nearest;
            }
        }
    }
    storeUchars(toUchars(nearest & 3), expanded + spot.at);
}

// A launch of its own, because the expansion reads its neighbours' labels.
kernel void sampling_relabel(BAND, global const uchar* expanded, LABELLED(labelled)) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    global int* own = labelled.origin + spot.y * labelled.pitch + spot.x;
    storeInts(withLabel(loadInts(own), toInts(loadUchars(expanded + spot.at))), own);
}

// Step 3.
#define RAYS 4
#define RAY_STEP 6.0f
// Far from the pixel, steps grow with the distance.
#define RAY_GROWTH 0.125f
// Angles repeat every third column, so a lane needs at most three loads of neighbouring pixels for a step.
#define ANGLES (LANES < 3 ? LANES : 3)
#define NOT_FOUND 1e9f

// The planes of the gathered pairs: their Line, for testing them, and the packed samples, for fetching the best.
enum { PAIR_START = 0, PAIR_SPAN = 3, PAIR_INVERSE = 6, PAIR_FOREGROUND, PAIR_BACKGROUND, PAIR_VARIATIONS };

typedef struct {
    Ints packed, place;
    Floats distance, energy;
} Sample;

INLINE Sample eitherSample(Mask mask, Sample yes, Sample no) {
    return (Sample){mask ? yes.packed : no.packed, mask ? yes.place : no.place, mask ? yes.distance : no.distance,
                    mask ? yes.energy : no.energy};
}

// Cosine and sine of the first ray in each pixel of a 3x3 block.
constant float2 RAY_DIRECTIONS[9] = {{1.0f, 0.0f},       {0.8660f, 0.5f},    {0.5f, 0.8660f},
                                     {0.3420f, 0.9397f}, {0.9848f, 0.1736f}, {0.7660f, 0.6428f},
                                     {0.6428f, 0.7660f}, {0.1736f, 0.9848f}, {0.9397f, 0.3420f}};

// Finds the first foreground and background pixel along a ray, and the squared colour steps on the way to each.
INLINE void castRay(LabelledPhoto labelled, Spot spot, int ray, float longest, Mask wanted, Sample* foreground,
                    Sample* background) {
    float2 direction[ANGLES];
    UNROLL for (int i = 0; i < ANGLES; ++i) {
        const float2 first = RAY_DIRECTIONS[spot.y % 3 * 3 + (spot.x + i) % 3];
        direction[i] = (ray & 1 ? (float2)(-first.y, first.x) : first) * (ray & 2 ? -1.0f : 1.0f);
    }
    Sample f = {0, 0, NOT_FOUND, NOT_FOUND}, b = f;
    Mask seeksForeground = wanted, seeksBackground = wanted;
    Colours previous = rawColourOf(loadLabelled(labelled, spot.x, spot.y));
    Floats energy = 0;
    float distance = 0;
    do {
        distance += distance * RAY_GROWTH > RAY_STEP ? distance * RAY_GROWTH : RAY_STEP;
        if (distance > longest) break;
        Sample here = {0, 0, distance, 0};
        UNROLL for (int i = 0; i < ANGLES; ++i) {
            const int x = clamp(spot.x + (int)(direction[i].x * distance), -LANES, labelled.width);
            const int y = clamp(spot.y + (int)(direction[i].y * distance), -1, labelled.height);
            const Mask mine = LANE_INDEX % 3 == i;
            here.packed = mine ? loadLabelled(labelled, x, y) : here.packed;
            here.place = mine ? (Ints)(y * labelled.pitch + x) : here.place;
        }
        const Colours colour = rawColourOf(here.packed);
        here.energy = energy += squaredDistance(colour, previous);
        here.place += LANE_INDEX;
        previous = colour;

        const Ints label = labelOf(here.packed);
        f = eitherSample(seeksForeground & (label == FOREGROUND), here, f);
        b = eitherSample(seeksBackground & (label == BACKGROUND), here, b);
        seeksForeground &= (label != FOREGROUND) & (label != OUTSIDE);
        seeksBackground &= (label != BACKGROUND) & (label != OUTSIDE);
    } while (anyLane(seeksForeground | seeksBackground));
    *foreground = f;
    *background = b;
}

// Rays can miss a small region, or end before it. The known pixel nearest to the tile then stands in for the first
// ray's. Returns the lowest energy of the samples.
INLINE Floats ensureSample(LabelledPhoto labelled, Spot spot, int2 nearest, Sample* samples) {
    Floats energy = NOT_FOUND;
    for (int ray = 0; ray < RAYS; ++ray) energy = least(energy, samples[ray].energy);
    const Ints packed = labelled.origin[nearest.y * labelled.pitch + nearest.x];
    // It may lie anywhere, so it takes the variation of the margin, which is none.
    const Sample standIn = {packed, labelled.pitch - 1, 1.0f,
                            squaredDistance(rawColourOf(packed), rawColourOf(loadLabelled(labelled, spot.x, spot.y)))};
    samples[0] = eitherSample(energy == NOT_FOUND, standIn, samples[0]);
    return least(energy, samples[0].energy);
}

INLINE void storePair(Line line, Mask valid, global float* to, int stride) {
    // Where there is no pair, a line far outside the colour cube loses every comparison.
    storeColours(either(valid, line.start, greys(1e3f)), to + PAIR_START * stride, stride);
    storeColours(line.span, to + PAIR_SPAN * stride, stride);
    storeFloats(line.inverseSquaredLength, to + PAIR_INVERSE * stride);
}

// `nearest` has, for each tile of the picture, the place of a foreground and of a background pixel near it.
kernel void sampling_gather(BAND, const int activeTiles, LABELLED(labelled), global const uchar* variation,
                            global const int4* nearest, const float longestRay, global float* pairs) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    const Mask unknown = labelOf(loadLabelled(labelled, spot.x, spot.y)) == UNKNOWN;
    if (ROW >= activeTiles || !anyLane(unknown)) {
        storePair((Line){greys(0), greys(0), 0}, 0, pairs + spot.at, spot.stride);
        return;
    }

    Sample foregrounds[RAYS], backgrounds[RAYS];
    NO_UNROLL for (int ray = 0; ray < RAYS; ++ray)
        castRay(labelled, spot, ray, longestRay, unknown, foregrounds + ray, backgrounds + ray);
    const int4 known = nearest[spot.y / TILE * ((labelled.width + TILE - 1) / TILE) + spot.x / TILE];
    const Floats toForeground = ensureSample(labelled, spot, known.xy, foregrounds) + 10.0f;
    const Floats toBackground = ensureSample(labelled, spot, known.zw, backgrounds) + 10.0f;
    const Floats likelyForeground = toBackground / (toForeground + toBackground);

    Colours window[9];
    for (int i = 0; i < 9; ++i) window[i] = colourOf(loadLabelled(labelled, spot.x + i % 3 - 1, spot.y + i / 3 - 1));
    Sample bestF = foregrounds[0], bestB = backgrounds[0];
    Floats lowestCost = INFINITY;
    NO_UNROLL for (int pair = 0; pair < RAYS * RAYS; ++pair) {
        const Sample f = foregrounds[pair / RAYS], b = backgrounds[pair % RAYS];
        const Mask found = (f.distance < NOT_FOUND) & (b.distance < NOT_FOUND);
        if (!anyLane(found)) continue;
        const Line line = lineBetween(colourOf(f.packed), colourOf(b.packed));
        Floats distortion = 1e-5f;
        UNROLL for (int i = 0; i < 9; ++i) distortion += squaredDistortion(window[i], line);
        const Floats alpha = saturated(project(window[4], line));
        const Floats disagreement = likelyForeground + (1.0f - 2.0f * likelyForeground) * alpha + 0.0025f;
        // The paper's powers are 3, 2, 1 and 4. These, in the ratio 2, 2, 1/2 and 8, measure better.
        const Floats cost = distortion * disagreement * sqrt(sqrt(f.distance)) * squared(squared(b.distance));
        const Mask better = found & (cost < lowestCost);
        lowestCost = better ? cost : lowestCost;
        bestF = eitherSample(better, f, bestF);
        bestB = eitherSample(better, b, bestB);
    }

    storePair(lineBetween(colourOf(bestF.packed), colourOf(bestB.packed)), unknown, pairs + spot.at, spot.stride);
    global int* packed = (global int*)pairs + spot.at;
    const Ints variations = toInts(gatherUchars(variation, bestF.place)) | toInts(gatherUchars(variation, bestB.place))
                                                                               << 8;
    storeInts(bestF.packed, packed + PAIR_FOREGROUND * spot.stride);
    storeInts(bestB.packed, packed + PAIR_BACKGROUND * spot.stride);
    storeInts(variations, packed + PAIR_VARIATIONS * spot.stride);
}

// Step 4. The three pairs of the 15x15 neighbours that explain the pixel best are averaged.
// A `step` of 2 takes those on the pixel's own squares of a chessboard.
#define SHARING_RADIUS 7

INLINE Floats confidenceIn(Colours colour, Line line) {
    return exp(-5.0f * sqrt(squaredDistortion(colour, line)));
}

// The three lowest distortions in order, each with its neighbour's place in the window in the lowest 8 bits.
INLINE void findBestPairs(Spot spot, Colours colour, int step, global const float* pairs, Ints* best) {
    Ints first = INT_MAX, second = INT_MAX, third = INT_MAX;
    for (int dy = -SHARING_RADIUS; dy <= SHARING_RADIUS; ++dy) {
        global const float* row = pairs + indexBelow(spot, dy);
        for (int dx = -SHARING_RADIUS + (~dy & (step - 1)); dx <= SHARING_RADIUS; dx += step) {
            const Line line = {loadColours(row + dx + PAIR_START * spot.stride, spot.stride),
                               loadColours(row + dx + PAIR_SPAN * spot.stride, spot.stride),
                               loadFloats(row + dx + PAIR_INVERSE * spot.stride)};
            // Floats that are not negative sort as their bits do.
            const Ints entry = (asInts(squaredDistortion(colour, line)) & ~255) | ((dy + 8) << 4 | (dx + 8));
            third = min(third, max(second, entry));
            second = min(second, max(first, entry));
            first = min(first, entry);
        }
    }
    best[0] = first;
    best[1] = second;
    best[2] = third;
}

kernel void sampling_refine(BAND, const int activeTiles, LABELLED(labelled), const int step, global const float* pairs,
                            global float* refined) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    const Ints own = loadLabelled(labelled, spot.x, spot.y);
    const Colours colour = colourOf(own);
    const Mask unknown = labelOf(own) == UNKNOWN;
    Estimate result = {colour, colour, onesWhere(labelOf(own) == FOREGROUND), onesWhere(isKnown(labelOf(own)))};
    if (ROW < activeTiles && anyLane(unknown)) {
        Ints best[3];
        findBestPairs(spot, colour, step, pairs, best);
        Colours foreground = greys(0), background = greys(0);
        Ints variationsF = 0, variationsB = 0;
        NO_UNROLL for (int i = 0; i < 3; ++i) {
            // A lone unknown pixel has no pair but its own, which then counts three times.
            const Ints entry = asFloats(best[i]) < 1e3f ? best[i] : best[0];
            const Ints row = spot.row + (entry >> 4 & 15) - 8;
            const Ints slot = row < 0      ? (Ints)spot.tile->slots[0]
                              : row < TILE ? (Ints)spot.tile->slots[1]
                                           : (Ints)spot.tile->slots[2];
            const Ints at = (row & (TILE - 1)) * spot.pitch + slot * TILE + spot.column + LANE_INDEX + (entry & 15) - 8;
            global const int* packed = (global const int*)pairs;
            foreground =
                plusScaled(foreground, colourOf(gatherInts(packed + PAIR_FOREGROUND * spot.stride, at)), 1.0f / 3);
            background =
                plusScaled(background, colourOf(gatherInts(packed + PAIR_BACKGROUND * spot.stride, at)), 1.0f / 3);
            const Ints variations = gatherInts(packed + PAIR_VARIATIONS * spot.stride, at);
            variationsF += variations & 255;
            variationsB += variations >> 8 & 255;
        }
        const Floats sure = squaredDistance(foreground, background) > 1e-7f
                                ? confidenceIn(colour, lineBetween(foreground, background))
                                : (Floats)1e-8f;
        const Mask isF =
            squaredDistance(colour, foreground) <= squared(toFloats(variationsF) * (1.0f / 3 / VARIATION_SCALE));
        const Mask isB =
            squaredDistance(colour, background) <= squared(toFloats(variationsB) * (1.0f / 3 / VARIATION_SCALE));
        // A pixel that could be either sample says nothing of which it is.
        // In numbers, because oclgrind gets this logic wrong on vector masks.
        const Floats leaning = onesWhere(isF) - onesWhere(isB);
        result.foreground = either(unknown & (leaning <= 0.0f), foreground, colour);
        result.background = either(unknown & (leaning >= 0.0f), background, colour);
        const Floats alpha = saturated(project(colour, lineBetween(result.foreground, result.background)));
        result.alpha = unknown ? alpha : result.alpha;
        result.confidence = unknown ? sure : result.confidence;
    }
    storeEstimate(result, refined + spot.at, spot.stride);
}

// Step 5. Means over the 9x9 neighbours, by confidence and by a Gaussian of variance 2.
#define SMOOTHING_RADIUS 4
constant float FALLOFF[SMOOTHING_RADIUS + 1] = {1.0f, 0.7788f, 0.3679f, 0.1054f, 0.0183f};

kernel void sampling_smooth(BAND, const int activeTiles, LABELLED(labelled), const float contrast,
                            global const float* refined, global float* smoothed) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    const Ints own = loadLabelled(labelled, spot.x, spot.y);
    const Mask unknown = labelOf(own) == UNKNOWN;
    Estimate result = loadEstimate(refined + spot.at, spot.stride);
    if (ROW < activeTiles && anyLane(unknown)) {
        const Colours colour = colourOf(own);
        // The pixel's own estimate is always there with a tiny weight, so no sum is zero.
        const float tiny = 1e-12f;
        Floats weightF = result.confidence * result.alpha * 4.0f + tiny,
               weightB = result.confidence * (1.0f - result.alpha) * 4.0f + tiny;
        Colours sumF = scaled(result.foreground, weightF), sumB = scaled(result.background, weightB);
        Floats weightAlpha = tiny, sumAlpha = tiny * result.alpha, weightSpan = tiny, sumSpan = 0;
        for (int dy = -SMOOTHING_RADIUS; dy <= SMOOTHING_RADIUS; ++dy) {
            global const float* row = refined + indexBelow(spot, dy);
            for (int dx = -SMOOTHING_RADIUS; dx <= SMOOTHING_RADIUS; ++dx) {
                const Estimate other = loadEstimate(row + dx, spot.stride);
                const Floats near = other.confidence * (FALLOFF[abs(dx)] * FALLOFF[abs(dy)]);
                const Floats weight = near * (absolute(other.alpha - result.alpha) + 1e-3f);
                const Floats forF = weight * other.alpha, forB = weight - forF;
                sumF = plusScaled(sumF, other.foreground, forF);
                sumB = plusScaled(sumB, other.background, forB);
                weightF += forF;
                weightB += forB;

                const Floats mixed = other.confidence * other.alpha * (1.0f - other.alpha);
                sumSpan += mixed * squaredDistance(other.foreground, other.background);
                weightSpan += mixed;

                sumAlpha += near * other.alpha;
                weightAlpha += near;
            }
        }
        const Colours foreground = scaled(sumF, 1.0f / weightF), background = scaled(sumB, 1.0f / weightB);
        const Line line = lineBetween(foreground, background);
        const Floats separation = sqrt(inner(line.span, line.span) / (sumSpan / weightSpan + 1e-5f));
        const Floats confidence = least(separation, 1.0f) * confidenceIn(colour, line);
        Floats alpha = confidence * saturated(project(colour, line)) + (1.0f - confidence) * sumAlpha / weightAlpha;
        alpha = saturated((alpha - 0.5f) * contrast + 0.5f);
        result = (Estimate){either(unknown, foreground, colour), either(unknown, background, colour),
                            unknown ? alpha : result.alpha, unknown ? confidence : result.confidence};
    }
    storeEstimate(result, smoothed + spot.at, spot.stride);
}
