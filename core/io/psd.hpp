#pragma once

#include "flyaway/pending_file.hpp"
#include "flyaway/photo.hpp"

namespace flyaway {

struct PsdLayer {
    std::string name;
    /// With or without alpha.
    Picture pixels;
    /// Optional.
    Picture mask;
    bool hidden = false;
};

/// A Photoshop file with these layers, from below. `merged` is opaque, for programs that read no layers. All pictures
/// have its size and its depth of 8 or 16 bits, and all but masks its colour channels.
void writePsd(const PendingFile& file, std::span<const PsdLayer> layers, const Photo& merged);

} // namespace flyaway
