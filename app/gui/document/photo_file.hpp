#pragma once

#include "flyaway/photo.hpp"
#include "flyaway/writer.hpp"

namespace flyaway::gui {

/// Its file's content, or one made of its pixels if it came from no file.
inline Bytes fileOf(const Photo& photo) {
    return photo.bytes ? photo.bytes : encodeLosslessly(photo.pixels);
}

} // namespace flyaway::gui
