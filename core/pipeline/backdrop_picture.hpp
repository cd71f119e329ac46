#pragma once

#include "flyaway/document.hpp"
#include "pipeline/framing.hpp"

namespace flyaway {

/// The backdrop picture as it is seen in a part of the layout's frame, in its own colours. Before it is moved and
/// scaled it covers the photo and the canvas. Where it then leaves the canvas bare, it is clear.
Image placeBackdrop(Queue& queue, const Document& document, const Layout& layout, const Framing& shown);

} // namespace flyaway
