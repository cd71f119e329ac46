#pragma once

#include "flyaway/pending_file.hpp"
#include "pipeline/composite.hpp"

namespace flyaway {

/// A Photoshop file of a scene. From below it has the hidden photo, the backdrop, any shadow and outline, and the
/// subject under a layer mask. Its merged picture is the composite.
void writeLayers(Queue& queue, const PendingFile& file, Scene& scene, const Metadata& metadata, ExportSettings settings,
                 Notices& notices);

} // namespace flyaway
