#pragma once

#include "flyaway/document.hpp"
#include "flyaway/queue.hpp"

namespace flyaway {

/// The planes that touchUp() reads, in the order in which it applies them.
inline constexpr std::array matteTouchUps{&Document::shift, &Document::smoothing, &Document::hardness, &Document::tone,
                                          &Document::mattePaint};

/// Applies those that the document has. `softness` is the sigma of a softened edge, and the measure of the others.
Image touchUp(Queue& queue, const Image& matte, const Document& document, float softness);

} // namespace flyaway
