#pragma once

#include <functional>

#include "flyaway/trimap.hpp"
#include "selection/backdrop_cut.hpp"
#include "selection/backdrop_key.hpp"
#include "selection/spill.hpp"

namespace flyaway {

struct PlainBackdropOptions {
    /// How far, from 0 to 1, a colour may be from the backdrop's.
    float tolerance = 0.07F;
    /// Whether the backdrop that the subject encloses is background.
    bool openGaps = true;
    /// Whether a backdrop that is not plain is an Error.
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
    /// For limitedByKey(), if the subject was selected in another way.
    Image loose;
    /// The part of the photo that the spill and the shadow are wanted for, as they take it.
    Float4 view{0, 0, 1, 1};

    /// For a draft of a region of the photo.
    PlainBackdrop showing(Rect region, Size photo) const;
};

/// A backdrop before the strokes, with all that they need to correct it.
struct FoundBackdrop {
    BackdropSurvey survey;
    BackdropCut cut;
    /// Where the backdrop shows within the subject, the subject with its gaps open, and the room around a screen.
    FloatMap bare;
    FloatMap subject;
    FloatMap studio;
    BackdropPlate plate;
    PlainBackdrop backdrop;
};

/// `outside` is that of BackdropPaint. Throws an Error if the backdrop is not plain, or nothing stands out from it.
FoundBackdrop findPlainBackdrop(Queue& queue, const Image& photo, const FloatMap& outside,
                                const PlainBackdropOptions& options = {});

/// A stroke that contradicts what was found spreads over the patch that it lies on. The key changes only near that.
PlainBackdrop correctBackdrop(Queue& queue, const FoundBackdrop& found, const BackdropPaint& paint, bool findsShadow);

/// The matte of a trimap that has the key's labels where it is trusted. `solve` gives the solver's, and is not called
/// if the key leaves nothing for it to do.
Image matteFromBackdrop(Queue& queue, const Image& photo, const PlainBackdrop& backdrop, const Picture& painted,
                        const Trimap& trimap, Blending blending, const std::function<Image()>& solve);

} // namespace flyaway
