// Flyaway's own small network, which tells from DINOv2's features where a photo's subject is.
// resources/finder/head.py defines it.
#pragma once

#include "finder/dino.hpp"

namespace flyaway {

/// The patches in which DINOv2 is shown a photo: about the same number for any photo, in about its shape.
Size subjectGrid(Size photo);

/// Logits that are positive on the subject, 2x2 for each patch. The head is so small that it runs on the host.
Picture subjectLogits(Queue& queue, const DinoFeatures& features);

} // namespace flyaway
