// With the backdrop known at every pixel, alpha follows from the colour alone: Smith and Blinn, "Blue Screen Matting",
// SIGGRAPH 1996. The maps are small, and the key is taken at the photo's own size.
#pragma once

#include "flyaway/foreground.hpp"
#include "selection/backdrop_zones.hpp"

namespace flyaway {

struct BackdropKey {
    /// 0 where all is clear, 1 where all is opaque, and one half where the colour decides.
    Image zones;
    /// 1 in hair and mesh. The key is trusted there, and on a screen everywhere.
    Image lace;
    /// 1 in the hair before a screen, where the key is soft.
    Image hair;
    /// The colours that are mixed at each place.
    Image plate;
    Image subject;
    Screen screen = Screen::None;
    /// The distance from the plate that means nothing.
    float noise = 0;

    /// There is none where the solver has to do all.
    explicit operator bool() const { return static_cast<bool>(zones); }
    void bind(Queue::Arguments& arguments) const;
};

BackdropKey makeKey(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const BackdropZones& zones);

/// The painted labels, and under them the key's where it is trusted. Other pixels stay unpainted.
Image keyedLabels(Queue& queue, const BackdropKey& key, const Image& photo, const Picture& painted);

/// The matte of the unknown `labels`, for one way of blending. Painted pixels, and those where the key is not trusted,
/// are taken from `solved`, which may be empty if none of them is unknown.
Image keyedMatte(Queue& queue, const BackdropKey& key, const Image& photo, const Picture& painted, const Image& labels,
                 const Image& solved, Blending blending);

/// The solver's matte, held down to a screen's key. Where the small map `loose` is 1, the key may also add to it.
/// Painted pixels stay as they are.
Image limitedByKey(Queue& queue, const BackdropKey& key, const Image& loose, const Image& photo, const Picture& painted,
                   const Image& solved, Blending blending);

} // namespace flyaway
