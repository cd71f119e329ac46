#include "band.clh"
#include "image.clh"

kernel void band_store(BAND, global const float* planes, const int plane, const float steps, IMAGE(image)) {
    OPEN(image);
    const Spot spot = THIS_SPOT;
    if (spot.x >= image.width || spot.y >= image.height) return;
    Floats value = loadFloats(planes + plane * spot.stride + spot.at);
    if (steps > 0) value = toFloats(quantised(value, steps)) * (1.0f / steps);
    storeFirstFloats(value, floatRow(image, spot.y) + spot.x, image.width - spot.x);
}
