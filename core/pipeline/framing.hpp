#pragma once

#include "flyaway/queue.hpp"
#include "flyaway/settings.hpp"

namespace flyaway {

/// The part of the photo that is exported, which may overhang it, and the size that it gets.
struct Framing {
    Rect frame;
    Size size;
};

/// `alpha` is one float channel. Throws an Error if there is no subject to crop to.
Framing frameFor(Queue& queue, const Image& alpha, const ExportSettings& settings);

/// The most pixels that frameFor() can give for a photo, whatever its subject.
size_t largestExportArea(Size photo, const ExportSettings& settings);

} // namespace flyaway
