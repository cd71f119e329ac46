// Trimaps from less than a trimap. The work is done on a small copy of the photo, so it costs the same at any size.
#pragma once

#include "selection/selection.hpp"

namespace flyaway {

struct SourceInput;

/// Labels at a smaller size on which even the thinnest stroke shows. Unknown strokes are left out.
Picture shrinkStrokes(const Picture& painted, Size size);

/// A hash of a small picture, for keys that stay the same when it is made again.
uint64_t contentOf(const Picture& small);

/// The small copy that trimaps are made on. It may be given to the function below in place of the photo.
Image workingCopy(Queue& queue, const Image& photo, bool forStrokes);

/// For the kernels that use kernels/label_runs.clh.
Grid runGrid(Size labels);

/// A Trial's draft, enlarged to the size of the painted labels, and under them.
Image labelsOf(Queue& queue, const Image& draft, const Image& painted);
/// Those labels, with a mask as the prior but for where Unknown is painted.
Selection selectionOf(Queue& queue, const Image& draft, const Image& mask, const Image& painted);

/// Labels of the size of `painted` from a mask of any size and depth, white on the subject. Its greys are unknown, and
/// so is a band along its outline, narrow on hard edges and wide where a trial matte finds hair. `width` scales that
/// band. A painted pixel keeps its label. The mask is the prior.
Selection trimapFromMask(Queue& queue, const Image& photo, const Image& mask, const Picture& painted, float width);
/// The same for a source, which keeps all that the strokes do not alter.
Selection trimapFromMask(Queue& queue, const SourceInput& input, const Picture& mask);

} // namespace flyaway
