// Germer, Uelwer, Conrad and Harmeling, "Fast Multi-Level Foreground Estimation", ICPR 2020.
#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// What is mixed when a soft pixel is laid over another. Clean colours are right for one way only.
enum class Blending : int {
    Encoded, ///< the values as they are stored, as in Photoshop and browsers
    Linear   ///< the values after sRGB decoding
};

struct ForegroundOptions {
    Depth depth = Depth::U8;
    Blending blending = Blending::Encoded;
    /// Without it soft pixels keep the photo's colours, and so a halo of the old background.
    bool clean = true;

    bool operator==(const ForegroundOptions&) const = default;
};

/// The subject with straight alpha. Opaque pixels are the photo's, and fully transparent ones are zero.
/// A photo's own alpha limits the matte.
Image cutOut(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options);

/// The same colours without alpha, carried on smoothly across the transparent pixels.
Image foregroundColours(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options);

} // namespace flyaway
