#pragma once

#include <functional>

#include "flyaway/queue.hpp"

namespace flyaway {

/// A 2D GL texture that kernels draw into, on a device that sharesWithGl(). The texture has to be complete, and this
/// object has to go before the texture is resized or deleted.
class SharedTexture {
public:
    SharedTexture(const Device& device, unsigned glTexture);

    /// Takes the texture from GL, which must have finished with it, lets `launch` draw into it as an image2d_t, and
    /// returns when GL may use it again.
    void draw(Queue& queue, const std::function<void(const Buffer& target)>& launch) const;

private:
    Buffer image_;
};

} // namespace flyaway
