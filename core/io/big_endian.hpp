#pragma once

#include <cstdint>
#include <string>

namespace flyaway {

template <int Size>
std::string bigEndian(uint64_t value) {
    std::string bytes;
    for (int i = Size - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

} // namespace flyaway
