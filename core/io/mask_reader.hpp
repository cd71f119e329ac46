// Reads the meaning of masks and finished mattes. It throws as label_reader.hpp does.
#pragma once

#include "flyaway/colour.hpp"
#include "flyaway/error.hpp"
#include "flyaway/picture.hpp"

namespace flyaway {

/// One 8-bit channel, 255 on the subject. `value` picks a class, as a grey, as an index of the file's `palette` or as
/// #rrggbb, or is empty.
Picture interpretMask(const Picture& file, const std::string& value, bool invert, std::span<const Colour> palette = {});

/// The channel of a finished matte: alpha if the file has transparency, and otherwise its grey.
Picture interpretMatte(const Picture& file);

} // namespace flyaway
