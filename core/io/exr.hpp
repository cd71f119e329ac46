#pragma once

#include "io/photo.hpp"

namespace flyaway {

bool isExr(std::string_view bytes);
Format peekExr(std::string_view bytes);

/// Linear floats over the display window, with the alpha made straight.
Picture decodeExr(std::string_view bytes, Metadata& metadata);

/// Takes linear floats with straight alpha, and stores them premultiplied.
void writeExr(const std::filesystem::path& path, const Picture& picture, const Metadata& metadata);

} // namespace flyaway
