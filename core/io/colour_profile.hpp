// ICC profiles, through Little CMS. An empty profile stands for sRGB.
#pragma once

#include <array>
#include <string>

#include "flyaway/picture.hpp"
#include "flyaway/progress.hpp"

namespace flyaway {

/// Whether a profile can be read, and describes pictures with this many channels.
bool profileSuits(const std::string& profile, int channels);
bool isLinearProfile(const std::string& profile);
/// Whether it is empty, or any maker's sRGB.
bool isSrgbProfile(const std::string& profile);
std::string srgbProfile();

/// CIE x and y of red, green, blue and white.
using Chromaticities = std::array<double, 8>;
/// Light is (a x + b)^gamma from x = d on, and c x below it.
struct ToneCurve {
    double gamma = 1;
    double a = 1;
    double b = 0;
    double c = 0;
    double d = 0;

    bool operator==(const ToneCurve&) const = default;
};
constexpr Chromaticities srgbChromaticities{0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329};
constexpr ToneCurve srgbCurve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};

/// Empty if the chromaticities span no colours. A grey profile has only the curve.
std::string makeProfile(const std::string& name, const Chromaticities& chromaticities, const ToneCurve& curve,
                        int channels);
/// The profile of a linear profile's colours once they have been given the sRGB curve.
std::string withSrgbCurve(const std::string& linearProfile);

/// The same colours, relative to white, in another profile for the same channels. Alpha is copied.
Picture convertProfile(Progress& progress, const Picture& picture, const std::string& from, const std::string& to);

} // namespace flyaway
