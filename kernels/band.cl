#include "band.clh"
#include "image.clh"

kernel void band_store(BAND, global const float* planes, const int plane, IMAGE(image)) {
    OPEN(image);
    const Spot spot = THIS_SPOT;
    if (spot.x >= image.width || spot.y >= image.height) return;
    const Floats value = loadFloats(planes + plane * spot.stride + spot.at);
    storeFirstFloats(value, floatRow(image, spot.y) + spot.x, image.width - spot.x);
}
