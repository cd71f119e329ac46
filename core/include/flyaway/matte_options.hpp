#pragma once

#include "flyaway/prior.hpp"

namespace flyaway {

class MatteMemory;

struct MatteOptions {
    /// How often the photo is halved before it is first solved. If negative, as often as suits its size.
    int levels = -1;
    /// The most tiles that are worked on at once, without their margin. Each takes up to 120 kB. A GPU takes a
    /// multiple. The matte does not depend on it.
    int mostTiles = 1600;
    /// Best gives the alpha for mixing encoded values, as Photoshop and browsers do, or with this the coverage in
    /// linear light.
    bool linear = false;
    /// For Best.
    Prior prior;
    /// A Pipeline's, with which only what has changed since its last solve is solved again.
    MatteMemory* memory = nullptr;
};

} // namespace flyaway
