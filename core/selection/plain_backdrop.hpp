#pragma once

#include <functional>

#include "flyaway/trimap.hpp"
#include "selection/backdrop_key.hpp"
#include "selection/selection.hpp"
#include "selection/spill.hpp"

namespace flyaway {

struct PlainBackdropOptions {
    /// How far, from 0 to 1, a colour may be from the backdrop's.
    float tolerance = 0.07F;
    /// Whether the backdrop that the subject encloses is background.
    bool openGaps = true;
    bool findShadow = false;
    /// Whether a backdrop that is not plain is an Error. With any painted labels it never is.
    bool mayRefuse = true;

    bool operator==(const PlainBackdropOptions&) const = default;
};

/// What was found of a sweep of paper, a wall, or a green or blue screen. The pictures are small.
struct PlainBackdrop {
    /// 1 on the subject and 0 elsewhere.
    Image mask;
    BackdropKey key;
    Spill spill;
    /// For enlargeShadow(), if it was asked for.
    Image shadow;
    /// The part of the photo that the spill and the shadow are wanted for, as they take it.
    Float4 view{0, 0, 1, 1};

    /// For a draft of a region of the photo.
    PlainBackdrop showing(Rect region, Size photo) const;
};

/// `painted` are labels of the photo's size. A stroke that contradicts what is found spreads over the patch that it
/// lies on. Throws an Error if the backdrop is not plain, or nothing stands out from it.
PlainBackdrop findPlainBackdrop(Queue& queue, const Image& photo, const Picture& painted,
                                const PlainBackdropOptions& options = {});

/// The trimap's labels: the key's where it is trusted, and elsewhere a band around the mask, which `width` scales.
Selection trimapFromBackdrop(Queue& queue, const Image& photo, const PlainBackdrop& backdrop, const Picture& painted,
                             float width);

/// The matte of that trimap. `solve` gives the solver's, and is not called if the key leaves nothing for it to do.
Image matteFromBackdrop(Queue& queue, const Image& photo, const PlainBackdrop& backdrop, const Picture& painted,
                        const Trimap& trimap, Blending blending, const std::function<Image()>& solve);

} // namespace flyaway
