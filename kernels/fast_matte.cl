#include "estimate.clh"
#include "labelled_photo.clh"

// Moves an enlarged alpha toward the one that explains the pixel's own colour. It moves less where the two colours are
// alike, and not at all where the matte around is solid or clear, or every texture would show in it.
kernel void fast_project(BAND, LABELLED(labelled), global const float* estimates, global float* alpha) {
    OPEN_LABELLED(labelled);
    const Spot spot = THIS_SPOT;
    const Ints own = loadLabelled(labelled, spot.x, spot.y);
    const Estimate estimate = loadEstimate(estimates + spot.at, spot.stride);
    const Line line = lineBetween(estimate.foreground, estimate.background);
    const Floats mixed = saturated(40.0f * estimate.alpha * (1.0f - estimate.alpha));
    const Floats trust = mixed / (1.0f + 0.015f * line.inverseSquaredLength);
    const Floats moved = saturated(estimate.alpha + trust * (project(colourOf(own), line) - estimate.alpha));
    storeFloats(labelOf(own) == UNKNOWN ? moved : estimate.alpha, alpha + spot.at);
}
