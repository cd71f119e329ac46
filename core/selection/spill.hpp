#pragma once

#include "selection/backdrop_zones.hpp"

namespace flyaway {

/// The light that a green or blue screen throws on the subject.
struct Spill {
    /// A small map of the share of the screen's tinge that may stay, which is 1 where no spill falls. It is empty if
    /// the backdrop is no screen.
    Image allowance;
    /// The subject's colours from beyond the spill, carried on over it.
    Image own;
    Screen screen = Screen::None;
    Rgb colour{};
};

/// Follows the screen's tinge inward from the outline for as far as it goes. Garments of a like hue are left out, and
/// so is whatever the tinge does not lead to.
Spill findSpill(Queue& queue, const BackdropSurvey& survey, const Tint& tint, const BackdropZones& zones);

/// Takes the spill off a cut-out or its colours, fully at a `strength` of 1. `view` is the part
/// of the photo that it shows: left, top, width and height as shares of the whole.
Image despill(Queue& queue, const Image& colours, const Spill& spill, float strength,
              const Float4& view = {0, 0, 1, 1});

} // namespace flyaway
