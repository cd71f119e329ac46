#pragma once

#include <cstddef>
#include <memory>

namespace flyaway {

/// Readable bytes past the end of every pixel block, so that a vector load may overhang the last pixel.
constexpr size_t pixelSlack = 256;

/// An uninitialised, page-aligned block of `bytes + pixelSlack`. Freed blocks are kept for a while and handed out
/// again, because touching new pages costs more than most kernels.
std::shared_ptr<std::byte> allocatePixels(size_t bytes);

/// Touches pages that later blocks will be cut from. It is for a core that would otherwise idle.
void warmMemory(size_t bytes);

} // namespace flyaway
