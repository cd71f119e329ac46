#pragma once

#include "flyaway/queue.hpp"
#include "flyaway/settings.hpp"

namespace flyaway {

/// Applies the edge settings, in the order in which they are declared, to a matte of one float channel.
Image finishEdge(Queue& queue, const Image& matte, const Image& photo, const EdgeSettings& settings);

/// Applies a document's touch-ups, of which either may be missing. `softness` is the sigma of a softened edge.
Image touchUp(Queue& queue, const Image& matte, const Image& tone, const Image& hardness, float softness);

/// Throws an ExpressionError unless the text is empty or an expression of `a` and `photo`.
void checkEdgeExpression(const std::string& text);

} // namespace flyaway
