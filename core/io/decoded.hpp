#pragma once

#include <optional>
#include <string_view>

#include "flyaway/photo.hpp"
#include "io/stated_colour.hpp"

namespace flyaway {

/// Tags that a decoder came upon, for the formats in which Exiv2 does not find them.
struct FoundTags {
    std::string exif;
    std::string xmp;
    std::string author;
    std::string copyright;
};

/// What a decoder found. photo.cpp makes a Photo of it.
struct Decoded {
    /// As stored, but grey or RGB, with straight alpha.
    Picture pixels;
    /// The embedded profile, and a resolution that EXIF may overrule.
    Metadata metadata;
    /// It counts where there is no profile.
    std::optional<StatedColour> colour;
    /// These two overrule EXIF.
    std::optional<int> orientation;
    std::optional<std::pair<double, double>> resolution;
    FoundTags tags;
    std::vector<std::string> remarks;
    std::vector<Colour> palette;
};

constexpr const char* gainMapRemark = "has an HDR gain map, which is left out. Its standard picture is used.";
constexpr const char* animationRemark = "is animated. Only its first frame is used.";

inline void remarkOnPictures(int count, Decoded& decoded) {
    if (count > 1)
        decoded.remarks.push_back("holds " + std::to_string(count) + " frames or pages. Only the first is used.");
}

} // namespace flyaway
