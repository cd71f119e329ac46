#pragma once

#include "flyaway/document.hpp"
#include "flyaway/foreground.hpp"
#include "pipeline/framing.hpp"

namespace flyaway {

/// How a document's stored values are mixed. Those of a linear photo are light already.
Blending blendingOf(const Document& document);

/// A cut-out with its photo. For a draft they show a region of the photo, and may be smaller than it.
struct Subject {
    Image cutout;
    Image photo;
    Rect region;
};

/// The layers of a composite within a part of the layout's frame: backdrop, shadows, outline and subject.
/// They are mixed at the size that they are asked for, so nothing is made that is larger than both that and the photo.
class Scene {
public:
    /// It keeps the references.
    Scene(Queue& queue, const Document& document, const Layout& layout, Subject subject, const Framing& shown);

    /// What is transparent in a backdrop picture shows the backdrop's colour.
    Image composite();
    /// The subject over its outline, on transparency.
    Image cutout();

    /// The layers one by one. The backdrop is opaque, and the shadow and the outline are empty if there is none.
    Image backdrop();
    Image shadow();
    Image outline();
    const Image& subject() const { return framed_; }
    /// The photo in the same frame. Beyond its edges it is clear, or else its border goes on.
    Image photo(bool repeatBorder);

private:
    struct Behind;
    struct Shade;

    Behind behind();
    Shade shade(const Image& cutout);
    Image over(const Image& cutout, const Shade& shade, const Behind& behind, int channels);
    Image overOwnOutline(const Image& framed);

    Queue& queue_;
    const Document& document_;
    const Layout& layout_;
    Subject subject_;
    Framing shown_;
    /// The shown frame in the subject's pixels.
    Rect frame_;
    Image framed_;
    LaidMap outline_;
    /// The shown frame in the pixels that the outline was worked out on.
    Rect outlined_;
};

/// The cut-out over a black shadow of the given opacity, which is one float channel of its size.
Image addShadow(Queue& queue, const Image& cutout, const Image& shadow, Blending blending);

} // namespace flyaway
