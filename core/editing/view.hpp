#pragma once

#include <vector>

#include "compute/shared_texture.hpp"
#include "flyaway/pipeline.hpp"

namespace flyaway {

/// As in kernels/view.cl.
enum class ViewMode : int { Photo, Overlay, Trimap, Matte, Cutout, Split, Unsure, Onion, Tint };
enum class ViewBackground : int { Checkerboard, Black, White, Backdrop };

/// What is made for a view beyond the cut-out: that as it is exported, or the composite.
enum class Staging { None, Framed, Composite };

/// What the canvas shows, in its device pixels.
struct View {
    Size size;
    /// The place in the photo at the top left corner, and canvas pixels for each photo pixel.
    Position origin;
    float zoom = 1;
    ViewMode mode = ViewMode::Overlay;
    ViewBackground background = ViewBackground::Checkerboard;
    float overlayOpacity = 0.4F;
    /// How far the onion skin fades the background, and how strongly the tint covers it.
    float veil = 0.6F;
    bool colourBlind = false;
    /// The share of the canvas that shows the photo in the split view.
    float split = 0.5F;
    /// The brush's outline, if its radius is positive.
    Position brushCentre;
    float brushRadius = 0;
    /// Device pixels for each logical pixel.
    float pixelRatio = 1;

    Position toPhoto(Position canvas) const { return {origin.x + canvas.x / zoom, origin.y + canvas.y / zoom}; }
    Rect visibleRegion(Rect within) const;
    Rect visibleRegion(Size photo) const { return visibleRegion(Rect::of(photo)); }
    Staging staging() const {
        if (mode != ViewMode::Cutout && mode != ViewMode::Split) return Staging::None;
        return background == ViewBackground::Backdrop ? Staging::Composite : Staging::Framed;
    }
};

/// A picture for display: 8-bit RGBA, halved again and again.
class Pyramid {
public:
    Pyramid() = default;
    Pyramid(Queue& queue, const Image& source, bool linear, int levels = 16);
    /// The same, made anew only where it differs from an earlier one.
    Pyramid(Queue& queue, const Image& source, bool linear, int levels, const Pyramid& earlier);

    /// What it was made from.
    const Image& source() const { return source_; }
    /// The smallest level that still has a pixel for each of the canvas's, and its number.
    std::pair<Image, int> levelFor(float zoom) const;

private:
    Image source_;
    std::vector<Image> levels_;
};

/// A document's results, ready to be drawn. It never changes, so threads can share it.
struct Preview {
    /// The part of the photo that the results cover. They may be smaller than it.
    Rect region;
    Pyramid photo;
    /// These are missing until there is a matte, and the composite until it is asked for.
    Pyramid cutout;
    Pyramid composite;
    /// What `composite` holds, the part of the photo that it covers, and the exported frame. Both may overhang.
    Staging staging = Staging::None;
    Rect compositeRegion;
    Rect frame;
    /// The subject's bounds, roughly.
    Rect subject;
    /// The trimap of the whole photo, if it is derived and not just painted.
    Image trimap;
    bool blendsLinear = false;
    /// Whether a green or blue screen was found, whose spill can be taken off.
    bool hasScreen = false;
    /// From the photo's profile to the screen's sRGB, or none.
    Buffer colourTable;
    /// Where all of this lies, and so where frames are drawn.
    const Device* device = nullptr;
};

/// The table for Preview::colourTable.
Buffer makeColourTable(Queue& queue, const Photo& photo);

/// What a frame is drawn from. `draft`, where there is one, is newer than `settled` and is drawn in its place.
struct FrameSources {
    std::shared_ptr<const Preview> settled;
    std::shared_ptr<const Preview> draft;
    /// The painted labels, as they are at this moment.
    Image painted;
    /// Optional, as editing/overlay.hpp makes it.
    Image overlay;

    /// The preview whose results a view shows.
    const Preview& resultsFor(const View& view) const;
    /// What the view shows of the photo and around it: the exported frame, or else the whole photo.
    Rect frameIn(const View& view) const;
};

/// Draws 8-bit RGBA with the bottom row first, as GL wants it.
Picture drawView(Queue& queue, const FrameSources& sources, const View& view);
void drawView(Queue& queue, const FrameSources& sources, const View& view, const SharedTexture& texture);

/// Compiles the view's kernel ahead of the first frame.
void preloadView(Queue& queue);

} // namespace flyaway
