// Colour that a file states without an ICC profile, and the one place where that becomes a profile.
#pragma once

#include "io/colour_profile.hpp"

namespace flyaway {

/// It is sRGB unless said otherwise.
struct StatedColour {
    /// The HDR encodings of ITU-R BT.2100 go past white, where no profile reaches. Their `curve` is linear.
    enum Range { Standard, Pq, Hlg };

    Chromaticities chromaticities = srgbChromaticities;
    ToneCurve curve = srgbCurve;
    Range range = Standard;
    /// Black at 16 and white at 235, in 8 bits.
    bool narrow = false;
    std::string name = "RGB";
};

StatedColour adobeRgb();

/// By the code points of ITU-T H.273, which PNG's cICP and HEIF's nclx hold. What is unspecified is as in sRGB.
StatedColour colourOfCodes(int primaries, int transfer);

/// Light is the value to the power of `gamma`, which is 0 if it is not stated.
StatedColour colourOfGamma(const Chromaticities& chromaticities, double gamma);

/// Widens a narrow range, and turns HDR into linear floats in which 1 is the white of paper.
Picture withUsualRange(const Picture& stored, const StatedColour& colour);

/// The profile for those pixels. It is empty where having none says the same: sRGB, or for floats linear sRGB.
std::string profileOf(const StatedColour& colour, const Format& format);

} // namespace flyaway
