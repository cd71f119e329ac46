#pragma once

#include "flyaway/expression.hpp"
#include "flyaway/settings.hpp"

namespace flyaway {

/// These apply the edge settings, in the order in which they are declared, to a matte of one float channel. The pen's
/// paths come between them, so that they are inverted with the rest and yet keep their shape.
Image shapeEdge(Queue& queue, const Image& matte, const EdgeSettings& settings);
Image invertAndCompute(Queue& queue, const Image& matte, const Image& photo, const EdgeSettings& settings);

/// A Gaussian blur that leaves solid areas solid.
Image feathered(Queue& queue, const Image& matte, float sigma);

Expression saturated(const Expression& value);

/// Throws an ExpressionError unless the text is empty or an expression of `a` and `photo`.
void checkEdgeExpression(const std::string& text);

} // namespace flyaway
