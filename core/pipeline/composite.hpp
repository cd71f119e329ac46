#pragma once

#include "flyaway/document.hpp"
#include "flyaway/foreground.hpp"
#include "pipeline/framing.hpp"

namespace flyaway {

/// How a document's stored values are mixed. Those of a linear photo are light already.
Blending blendingOf(const Document& document);

/// The cut-out on the document's backdrop, with its drop shadow, framed. What is transparent in the backdrop shows
/// the backdrop's colour. Nothing is made that is larger than both the photo and the result.
Image compose(Queue& queue, const Document& document, const Image& photo, const Image& cutout, const Framing& framing);

/// The backdrop picture, scaled to cover the photo and the frame, and cut to the frame at the given size.
Image placeBackdrop(Queue& queue, const Document& document, Rect frame, Size size);

/// The cut-out over a black shadow of the given opacity, which is one float channel of its size.
Image addShadow(Queue& queue, const Image& cutout, const Image& shadow, Blending blending);

} // namespace flyaway
