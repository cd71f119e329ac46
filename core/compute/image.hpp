#pragma once

#include <memory>

#include "base/picture.hpp"

namespace flyaway {

/// Memory on the device. Copies share it.
class Buffer {
public:
    struct Handles;

    Buffer() = default;
    explicit Buffer(std::shared_ptr<Handles> handles) : handles_(std::move(handles)) {}

    explicit operator bool() const { return handles_ != nullptr; }
    Handles& handles() const { return *handles_; }
    bool operator==(const Buffer&) const = default;

private:
    std::shared_ptr<Handles> handles_;
};

/// Pixels on the device. A kernel takes one as IMAGE(name) of kernels/image.clh.
struct Image {
    Buffer buffer;
    Format format;

    explicit operator bool() const { return static_cast<bool>(buffer); }
    Size size() const { return format.size; }
    /// Whether two images are the same memory. Operations return new images, so this tells whether one has changed.
    bool operator==(const Image&) const = default;
};

} // namespace flyaway
