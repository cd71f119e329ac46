#pragma once

namespace flyaway {

/// Marks text for Qt's translation tools. The window translates it in the context "flyaway".
constexpr const char* tr(const char* text) {
    return text;
}

} // namespace flyaway
