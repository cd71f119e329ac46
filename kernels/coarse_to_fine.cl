#include "enlarge.clh"
#include "estimate.clh"
#include "labelled_photo.clh"

// The estimate that a level starts from: the coarser level's alpha and layers, enlarged.
kernel void level_enlarge(BAND, const int activeTiles, LABELLED(labelled), IMAGE(alpha), IMAGE(layers),
                          global float* estimates) {
    OPEN_LABELLED(labelled);
    OPEN(alpha);
    OPEN(layers);
    const Spot spot = THIS_SPOT;
    if (!touchesActive(spot, activeTiles)) return;
    const Ints label = labelOf(loadLabelled(labelled, spot.x, spot.y));
    Floats value = onesWhere(label == FOREGROUND);
    if (anyLane(label == UNKNOWN)) {
        value = label == UNKNOWN ? loadEnlargedPlane(alpha, 0, spot.x, spot.y, isWellInside(alpha, spot.x)) : value;
    }
    storeFloats(value, estimates + ESTIMATE_ALPHA * spot.stride + spot.at);
    if (ROW >= activeTiles) return;
    readPlanesAhead(estimates, ESTIMATE_ALPHA + 1, spot);
    enlargeLayers(layers, 1, spot.x, spot.y, estimates + ESTIMATE_FOREGROUND * spot.stride + spot.at, spot.stride);
}
