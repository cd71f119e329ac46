#include "enlarge.clh"
#include "estimate.clh"
#include "labelled_photo.clh"

// The estimate that a level starts from: the coarser level's alpha and layers, enlarged.
kernel void level_enlarge(BAND, const int activeTiles, LABELLED(labelled), IMAGE(alpha), IMAGE(foreground),
                          IMAGE(background), global float* estimates) {
    OPEN_LABELLED(labelled);
    OPEN(alpha);
    OPEN(foreground);
    OPEN(background);
    const Spot spot = THIS_SPOT;
    const Ints label = labelOf(loadLabelled(labelled, spot.x, spot.y));
    Floats value = onesWhere(label == FOREGROUND);
    if (anyLane(label == UNKNOWN)) value = label == UNKNOWN ? loadEnlarged(alpha, spot.x, spot.y).g : value;
    storeFloats(value, estimates + ESTIMATE_ALPHA * spot.stride + spot.at);
    if (ROW >= activeTiles) return;
    NO_UNROLL for (int plane = ESTIMATE_FOREGROUND; plane <= ESTIMATE_BACKGROUND; plane += 3) {
        const Colours layer = loadEnlarged(plane == ESTIMATE_FOREGROUND ? foreground : background, spot.x, spot.y);
        storeColours(limited(layer, 1), estimates + plane * spot.stride + spot.at, spot.stride);
    }
}
