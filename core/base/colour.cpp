#include "flyaway/colour.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace flyaway {

int difference(Colour a, Colour b) {
    return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

std::string toString(Colour colour) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const uint8_t part : {colour.red, colour.green, colour.blue})
        text.append({digits[part / 16], digits[part % 16]});
    return text;
}

std::optional<Colour> parseColour(std::string_view text) {
    if (text == "white") return Colour{255, 255, 255};
    if (text == "black") return Colour{};
    if (text.starts_with('#')) text.remove_prefix(1);
    unsigned value = 0;
    if (text.size() != 6 || std::from_chars(text.begin(), text.end(), value, 16).ptr != text.end()) return std::nullopt;
    return Colour{static_cast<uint8_t>(value >> 16U), static_cast<uint8_t>(value >> 8U), static_cast<uint8_t>(value)};
}

} // namespace flyaway
