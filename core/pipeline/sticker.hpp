// The solid border of a sticker.
#pragma once

#include "flyaway/foreground.hpp"
#include "pipeline/laid_map.hpp"

namespace flyaway {

/// How far each place lies inside the rim of an outline that is `width` of the cut-out's pixels wide, in those pixels.
/// It is true only near the rim. The outline goes around hair too, and has no pinholes and no islands around specks.
/// It is worked out for `within`, and no finer than in steps of `finest` pixels. An alpha under `faintest` is haze.
LaidMap outlineOf(Queue& queue, const Image& cutout, float width, Rect within, float finest, float faintest = 0.15F);

/// A frame of the cut-out, which is given at `format`'s size, over its outline. Without it, the outline alone.
Image overOutline(Queue& queue, const Image& framed, const LaidMap& outline, Rect frame, const Float4& colour,
                  Blending blending, const Format& format);

} // namespace flyaway
