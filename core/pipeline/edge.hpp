#pragma once

#include "compute/queue.hpp"
#include "pipeline/settings.hpp"

namespace flyaway {

/// Applies the edge settings, in the order in which they are declared, to a matte of one float channel.
Image finishEdge(Queue& queue, const Image& matte, const Image& photo, const EdgeSettings& settings);

/// Applies a document's touch-ups, of which either may be missing. `scale` is the matte's size against the photo's.
Image touchUp(Queue& queue, const Image& matte, const Image& tone, const Image& hardness, float scale);

/// Throws an ExpressionError unless the text is empty or an expression of `a` and `photo`.
void checkEdgeExpression(const std::string& text);

} // namespace flyaway
