// ICC profiles, through Little CMS. An empty profile stands for sRGB.
#pragma once

#include <string>

#include "base/picture.hpp"
#include "base/progress.hpp"

namespace flyaway {

/// Whether a profile can be read, and describes pictures with this many channels.
bool profileSuits(const std::string& profile, int channels);
bool isLinearProfile(const std::string& profile);
std::string srgbProfile();

/// The same colours, relative to white, in another profile for the same channels. Alpha is copied.
Picture convertProfile(Progress& progress, const Picture& picture, const std::string& from, const std::string& to);

} // namespace flyaway
