#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace flyaway {

template <int Size>
std::string bigEndian(uint64_t value) {
    std::string bytes;
    for (int i = Size - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

/// The part from `start` on, which is empty if that is past the end.
inline std::string_view bytesFrom(std::string_view bytes, uint64_t start) {
    return bytes.substr(start < bytes.size() ? start : bytes.size());
}

/// The number in `size` bytes at `start`, or 0 if they are not all there.
inline uint64_t bigEndianAt(std::string_view bytes, uint64_t start, size_t size) {
    const std::string_view digits = bytesFrom(bytes, start).substr(0, size);
    uint64_t value = 0;
    for (const char digit : digits) value = value << 8U | static_cast<uint8_t>(digit);
    return digits.size() == size ? value : 0;
}

} // namespace flyaway
