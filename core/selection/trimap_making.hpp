// Trimaps from less than a trimap. The work is done on a small copy of the photo, so it costs the same at any size.
#pragma once

#include "selection/selection.hpp"

namespace flyaway {

/// Labels at a smaller size on which even the thinnest stroke shows. Unknown strokes are left out.
Picture shrinkStrokes(const Picture& painted, Size size);

/// The small copy that the functions below work on. It may be kept, and given to them in place of the photo.
Image workingCopy(Queue& queue, const Image& photo, bool forStrokes);

/// Labels of the size of `painted` from a mask of any size and depth, white on the subject. Its greys are unknown, and
/// so is a band along its outline, narrow on hard edges and wide where a trial matte finds hair. `width` scales that
/// band. A painted pixel keeps its label. The mask is the prior, but for where Unknown is painted.
Selection trimapFromMask(Queue& queue, const Image& photo, const Image& mask, const Picture& painted, float width);

/// The same from the mask that growStrokes() makes. The strokes need both foreground and background.
Selection trimapFromStrokes(Queue& queue, const Image& photo, const Picture& painted, float leastStrength, float width);

} // namespace flyaway
