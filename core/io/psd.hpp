#pragma once

#include "flyaway/pending_file.hpp"
#include "flyaway/photo.hpp"

namespace flyaway {

/// Pictures of one size, and one depth of 8 or 16 bits. All but the mask are grey, or all are RGB.
struct PsdPictures {
    Picture photo;
    Picture foreground;
    Picture mask;
    /// The masked foreground as Photoshop stores it for programs that read no layers.
    Picture overWhite;
};

/// A Photoshop file with the photo as a hidden layer and, above it, the foreground under a layer mask.
void writePsd(const PendingFile& file, const PsdPictures& layers, const Metadata& metadata);

} // namespace flyaway
