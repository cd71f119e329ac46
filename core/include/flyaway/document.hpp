#pragma once

#include <map>

#include "flyaway/labels.hpp"
#include "flyaway/photo.hpp"
#include "flyaway/settings.hpp"

namespace flyaway {

/// A place that the user has pointed at, such as a click, a box's corner or a node of a path.
struct Mark {
    Position at;
    /// What it means is up to the list that it is in.
    int role = 0;
    /// A length in the photo's pixels, such as a path's feather.
    float size = 0;

    bool operator==(const Mark&) const = default;
};

using Marks = std::vector<Mark>;

/// Everything that a result is derived from. A copy is a cheap snapshot, because pictures are shared and never change.
/// The pictures from `labels` to `matte` are its planes, and have the photo's size.
struct Document {
    Photo photo;
    /// What was painted, or imported as a trimap or as strokes.
    Picture labels;
    /// Optional touch-ups of the matte, of 8 bits, where `untouched` does nothing.
    /// Above it `tone` makes more opaque, `hardness` hardens and `shift` moves the edge outward.
    Picture tone;
    Picture hardness;
    Picture shift;
    /// More of them, where 0 does nothing: how much the edge is smoothed, and grey with alpha that lies over the matte.
    Picture smoothing;
    Picture mattePaint;
    /// What was painted over the cut-out's colours: RGBA of 8 bits in the photo's values, encoded if those are linear.
    Picture colour;
    /// What the sources of these names start from.
    Picture mask;
    Picture subject;
    Picture matte;
    Photo backdrop;
    Settings settings;
    /// Lists of places in the photo, by their names. One that is missing is empty.
    std::map<std::string, Marks, std::less<>> marks;
    /// It was saved once, so it has to open, even if its backdrop would be refused today.
    bool stored = false;

    static constexpr uint8_t untouched = 128;

    static Document of(Photo photo) {
        const Size size = photo.pixels.size();
        return {std::move(photo), makeLabels(size)};
    }

    Size size() const { return photo.pixels.size(); }

    /// Has the matte solved for these labels as they are.
    void setTrimap(Picture trimap) {
        labels = std::move(trimap);
        settings.trimap.source = Source::Trimap;
    }
};

} // namespace flyaway
