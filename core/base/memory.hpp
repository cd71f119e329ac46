#pragma once

#include <cstddef>
#include <future>
#include <memory>

namespace flyaway {

/// Readable bytes past the end of every pixel block, so that a vector load may overhang the last pixel.
constexpr size_t pixelSlack = 256;

/// An uninitialised, page-aligned block of `bytes + pixelSlack`. Freed blocks are kept for a while and handed out
/// again, because touching new pages costs more than most kernels.
std::shared_ptr<std::byte> allocatePixels(size_t bytes);

/// Has such a block handed on with its contents, and not freed, when its last holder lets go. The result is not valid
/// if the block has an heir already.
std::future<std::shared_ptr<std::byte>> inheritPixels(const std::shared_ptr<const std::byte>& block);

/// Gives the freed blocks back to the system.
void releaseSparePixels();

/// The most bytes that were in such blocks at once since the last call.
size_t takePeakPixelBytes();

} // namespace flyaway
