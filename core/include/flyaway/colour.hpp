#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flyaway {

struct Colour {
    uint8_t red = 0;
    uint8_t green = 0;
    uint8_t blue = 0;

    bool operator==(const Colour&) const = default;
};

/// The largest difference in one channel.
int difference(Colour a, Colour b);

/// As #rrggbb.
std::string toString(Colour colour);
/// From #rrggbb, with or without the sign, or from "white" or "black".
std::optional<Colour> parseColour(std::string_view text);

} // namespace flyaway
