#pragma once

#include <cstdint>

#include "flyaway/picture.hpp"

/// Drawn photographs whose true matte is known. They are the sample, the tests' pictures and all the training data.
namespace flyaway::scenes {

struct Scene {
    /// 8-bit RGB.
    Picture photo;
    Picture labels;
    /// The truth, in floats.
    Picture alpha;
    Picture foreground;
};

/// A furry animal on a busy background, mixed on encoded values. At any size, its strands are about one pixel wide.
Scene furryScene(Size size, uint64_t seed);

/// Fur, hair, plants, nets and veils before any background, through any camera. The trimap has both kinds of known
/// pixel. `scale` multiplies the size of all features, as a finer sensor would. Sides should be 200 times that or more.
Scene randomScene(Size size, uint64_t seed, float scale = 1);

} // namespace flyaway::scenes
