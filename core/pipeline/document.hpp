#pragma once

#include "base/labels.hpp"
#include "io/photo.hpp"
#include "pipeline/settings.hpp"

namespace flyaway {

/// Everything that a result is derived from. A copy is a cheap snapshot, because an edit replaces a picture and never
/// changes one that others may hold. All pictures but the backdrop have the photo's size.
struct Document {
    Photo photo;
    /// What was painted, or imported as a trimap or as strokes.
    Picture labels;
    /// Optional touch-ups of the matte, of 8 bits, where `untouched` does nothing.
    /// Above it `tone` lightens and `hardness` hardens.
    Picture tone;
    Picture hardness;
    /// What Source::Mask and Source::Matte start from.
    Picture mask;
    Picture matte;
    Photo backdrop;
    Settings settings;
    /// It was saved once, so it has to open, even if its backdrop would be refused today.
    bool stored = false;

    static constexpr uint8_t untouched = 128;

    static Document of(Photo photo) {
        const Size size = photo.pixels.size();
        return {std::move(photo), makeLabels(size)};
    }

    Size size() const { return photo.pixels.size(); }
};

} // namespace flyaway
