#pragma once

#include "flyaway/prior.hpp"

namespace flyaway {

struct MatteOptions {
    /// How often the photo is halved before it is first solved. If negative, as often as suits its size and trimap.
    int levels = -1;
    /// The most tiles that are worked on at once, without their margin. Each takes up to 120 kB.
    int mostTiles = 1600;
    /// Best gives the alpha for mixing encoded values, as Photoshop and browsers do, or with this the coverage in
    /// linear light.
    bool linear = false;
    /// For Best.
    Prior prior;
};

} // namespace flyaway
