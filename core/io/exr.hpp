#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isExr(std::string_view bytes);
Format peekExr(std::string_view bytes);

/// Linear floats over the display window, with the alpha made straight. Of several layers, it is the finished picture.
Decoded decodeExr(std::string_view bytes);

/// Takes floats of linear sRGB with straight alpha, and stores them premultiplied.
void writeExr(const std::filesystem::path& path, const Picture& picture, const Metadata& metadata);

} // namespace flyaway
