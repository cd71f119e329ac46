// The pull and push of Gortler, Grzeszczuk, Szeliski and Cohen, "The Lumigraph", SIGGRAPH 1996.
#pragma once

#include "selection/float_map.hpp"

namespace flyaway {

/// Float RGB colours as they are where the weight is 1, and carried on smoothly from there to where it is 0.
Image infill(Queue& queue, const Image& colours, const FloatMap& weights);
/// The same from float RGBA, whose alpha is the weight.
Image infill(Queue& queue, const Image& weighted);

} // namespace flyaway
