#pragma once

#include "imaging/band.hpp"

namespace flyaway {

/// Activations on the first tiles of a band. They are stored tile by tile in the band's order, then pixel by pixel,
/// with a pixel's channels together. At level n a tile has 16 >> n pixels a side.
struct Tensor {
    int tiles = 0;
    int level = 0;
    int channels = 0;
    Buffer values;

    /// Uninitialised.
    static Tensor on(Queue& queue, int tiles, int level, int channels) {
        Tensor tensor{tiles, level, channels};
        tensor.values = queue.buffer(tensor.format().bytes());
        return tensor;
    }

    int pixels() const { return tiles * (tileSide >> level) * (tileSide >> level); }
    /// As a picture with a row for each pixel.
    Format format() const { return {{channels, pixels()}}; }
};

} // namespace flyaway
