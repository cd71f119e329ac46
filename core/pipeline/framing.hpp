#pragma once

#include "flyaway/settings.hpp"
#include "pipeline/laid_map.hpp"

namespace flyaway {

/// A part of the photo, which may overhang it, and the size that it gets.
struct Framing {
    Rect frame;
    Size size;

    /// Its pixels for each of the photo's.
    float scale() const { return static_cast<float>(size.longSide()) / static_cast<float>(frame.size().longSide()); }
    bool operator==(const Framing&) const = default;
};

/// Where things lie in what is exported, in the photo's pixels. Moving the subject one way moves the frame the other.
struct Layout {
    Framing framing;
    /// The frame before the subject was moved and scaled, which a backdrop picture stays with.
    Rect canvas;
    /// At full strength, if there is one.
    LaidMap contactShadow;
};

/// Leaves out faint traces and lone specks. `alpha` is one float channel.
Rect subjectBounds(Queue& queue, const Image& alpha);

/// A crop or a canvas has room for the outline and the contact shadow. Throws an Error if it needs a subject, and
/// `subject` is empty.
Layout layOut(const Settings& settings, Size photo, Rect subject, const LaidMap& contactShadow);

/// The most pixels that layOut() can give for a photo, whatever its subject.
size_t largestExportArea(Size photo, const Settings& settings);

} // namespace flyaway
