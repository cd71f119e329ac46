// Repairs of a cut-out's colours, none of which changes its alpha.
#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

struct Recolouring {
    /// How far soft pixels go toward the nearby solid colour, from 0 to 1.
    float decontaminate = 0;
    /// The width, in pixels, over which the solid colour is averaged.
    float grain = 1;
    /// Document::colour, if there is any. Soft pixels take its colour whole, and solid ones keep some of their texture.
    Image paint;
    /// Whether the colours are linear light.
    bool linear = false;
};

/// `colours` is a cut-out, or its colours without alpha. `matte` is one float channel.
Image recolour(Queue& queue, const Image& colours, const Image& matte, const Recolouring& how);

} // namespace flyaway
