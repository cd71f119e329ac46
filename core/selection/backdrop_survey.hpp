#pragma once

#include "selection/backdrop_paint.hpp"
#include "selection/screen.hpp"

namespace flyaway {

/// A first look at a photo with a plain backdrop. Everything has the size of its working copy.
struct BackdropSurvey {
    /// Float RGB: the photo shrunk, the same slightly blurred, and single pixels of it, in which small holes stay
    /// clear.
    Image colours;
    Image softened;
    Image samples;
    Picture pixels;
    /// How sharply the colour changes, and how sharply it usually does on the backdrop.
    FloatMap sharpness;
    float noise = 0;
    /// The sharpness again, so scaled that it is 1 where an edge just stands out.
    FloatMap edges;
    /// The top and the sides of the photo, or of the box, which a subject crosses less often than the bottom.
    FloatMap rim;
    /// The pixels that are taken for backdrop from the start.
    FloatMap seeds;
    /// Above 0 where the colour speaks for the subject, and below where it speaks for the backdrop.
    FloatMap evidence;
    Screen screen = Screen::None;
    Rgb colour{};
    /// What the tolerance widens all limits by.
    float slack = 1;

    Size size() const { return colours.size(); }
    /// Of the softened copy.
    Rgb colourAt(size_t index) const;
};

Size surveySize(Size photo);

/// Finds the backdrop's kind and its colours, from the border or from what shows of a screen.
BackdropSurvey surveyBackdrop(Queue& queue, const Image& photo, const BackdropPaint& paint, float tolerance);

/// A few thousand of the softened colours within a mask.
std::vector<ColourSample> samplesOf(const BackdropSurvey& survey, const FloatMap& mask);

} // namespace flyaway
