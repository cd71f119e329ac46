// Plain passes over samples on all cores, for the host's share of a picture's work.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <span>

namespace flyaway {

/// Calls work(begin, end) for pieces that make up `count`. Unlike parallelFor(), the caller takes up no other work
/// while it waits, so it may hold a lock.
void forEachPiece(size_t count, size_t piece, const std::function<void(size_t begin, size_t end)>& work);

void copyOnAllCores(std::byte* to, const std::byte* from, size_t bytes);

/// Sets to[i] to valueAt(i).
template <class Sample, class Value>
void fillOnAllCores(std::span<Sample> to, const Value& valueAt) {
    forEachPiece(to.size(), size_t{1} << 17, [&](size_t at, size_t end) {
        // Nothing can alias this block, and its length is fixed, so the compiler hoists loads and uses vectors.
        for (std::array<Sample, 256> block; at + block.size() <= end; at += block.size()) {
#pragma GCC unroll 4
            for (size_t i = 0; i < block.size(); ++i) block[i] = static_cast<Sample>(valueAt(at + i));
            std::memcpy(&to[at], block.data(), sizeof block);
        }
        for (; at < end; ++at) to[at] = static_cast<Sample>(valueAt(at));
    });
}

} // namespace flyaway
