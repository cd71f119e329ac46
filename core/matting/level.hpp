#pragma once

#include <functional>

#include "flyaway/prior.hpp"
#include "flyaway/resize.hpp"
#include "flyaway/trimap.hpp"

namespace flyaway {

/// What a matte is solved from, at one level of the photo's pyramid.
struct Level {
    Image photo;
    Trimap trimap;
    Prior prior;

    /// The next coarser level, which has that trimap.
    Level halved(Queue& queue, const Trimap& itsTrimap) const {
        return {halve(queue, photo, Filter::Bicubic), itsTrimap, prior.halved(queue)};
    }
};

using LevelSolver = std::function<Image(const Level&)>;

} // namespace flyaway
