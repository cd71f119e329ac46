// What goes into and comes out of the networks of core/matting/refiner.hpp.
#include "estimate.clh"
#include "labelled_photo.clh"
#include "prior.clh"

#define INPUTS 16

// Rises steeply up to about `knee`, and levels off at 2, so that faint edges show beside strong ones.
INLINE Floats compressed(Floats value, float knee) {
    return 2.0f * value / (absolute(value) + knee);
}

INLINE Floats greyAt(LabelledPhoto labelled, int x, int y) {
    const Colours colour = colourOf(loadLabelled(labelled, x, y));
    return (colour.r + colour.g + colour.b) * (1.0f / 3);
}

INLINE Floats detailAt(LabelledPhoto labelled, int x, int y) {
    const Floats beside = greyAt(labelled, x - 1, y) + greyAt(labelled, x + 1, y);
    return greyAt(labelled, x, y) - 0.25f * (beside + greyAt(labelled, x, y - 1) + greyAt(labelled, x, y + 1));
}

kernel void refiner_inputs(BAND, LABELLED(labelled), PRIOR(prior), const int linear, global const float* estimates,
                           global float* inputs) {
    OPEN_LABELLED(labelled);
    OPEN_PRIOR(prior);
    const Spot spot = THIS_SPOT;
    readPlanesAhead(estimates, ESTIMATE_CONFIDENCE, spot);
    const Ints packed = loadLabelled(labelled, spot.x, spot.y);
    const Colours colour = colourOf(packed);
    const Floats trust = priorTrust(prior, spot.x, spot.y);
    const Estimate estimate = loadEstimate(estimates + spot.at, spot.stride);
    const Line line = lineBetween(estimate.foreground, estimate.background);
    const Floats separation = sqrt(inner(line.span, line.span));
    // Differences count relative to the contrast at hand, so that a dim edge looks like a bright one.
    const Floats gain = 1.0f / (separation + 0.12f);
    const Colours fromForeground = scaled(minus(colour, estimate.foreground), 2.5f * gain);
    const Colours fromBackground = scaled(minus(colour, estimate.background), 2.5f * gain);
    const Floats offset = (project(colour, line) - estimate.alpha) * separation * gain;
    const Colours centred = scaled(minus(colour, greys(0.4f)), 3.0f);
    const SplitFloats channels[INPUTS] = {{estimate.alpha * 2.0f - 1.0f},
                                          {onesWhere(labelOf(packed) == UNKNOWN)},
                                          {(priorValue(prior, spot.x, spot.y) * 2.0f - 1.0f) * trust},
                                          {compressed(detailAt(labelled, spot.x, spot.y), 0.02f)},
                                          {centred.r},
                                          {centred.g},
                                          {centred.b},
                                          {fromForeground.r},
                                          {fromForeground.g},
                                          {fromForeground.b},
                                          {fromBackground.r},
                                          {fromBackground.g},
                                          {fromBackground.b},
                                          {least(most(offset * 4.0f, -3.0f), 3.0f)},
                                          {trust},
                                          {(Floats)(linear - 0.5f)}};

    const SplitInts inside = {labelOf(packed) != OUTSIDE};
    global float* to = inputs + ((long)ROW * TILE * TILE + FIRST_COLUMN) * INPUTS;
    NO_UNROLL for (int lane = 0; lane < LANES; ++lane) {
        UNROLL for (int c = 0; c < INPUTS; ++c) to[lane * INPUTS + c] = channels[c].each[lane];
        if (!inside.each[lane]) {
            for (int c = 0; c < INPUTS; ++c) to[lane * INPUTS + c] = 0;
        }
    }
}

// The last layer gives a gain to each input, and their weighted sum corrects the estimate's alpha where it is unknown.
kernel void refiner_correct(BAND, const int activeTiles, global const float16* inputs, global const float16* gains,
                            global const float* estimates, global float* alpha) {
    const Spot spot = THIS_SPOT;
    if (!touchesActive(spot, activeTiles)) return;
    SplitFloats value = {loadFloats(estimates + ESTIMATE_ALPHA * spot.stride + spot.at)};
    const long first = (long)ROW * TILE * TILE + FIRST_COLUMN;
    NO_UNROLL for (int lane = 0; lane < (ROW < activeTiles ? LANES : 0); ++lane) {
        const float16 input = inputs[first + lane];
        const float16 terms = input * gains[first + lane];
        const float4 four = terms.lo.lo + terms.lo.hi + terms.hi.lo + terms.hi.hi;
        value.each[lane] += input.s1 * (four.x + four.y + four.z + four.w);
    }
    storeFloats(saturated(value.all), alpha + spot.at);
}
