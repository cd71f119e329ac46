#pragma once

#include <memory>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Memory on the device. Copies share it.
class Buffer {
public:
    struct Handles;

    Buffer() = default;
    explicit Buffer(std::shared_ptr<Handles> handles) : handles_(std::move(handles)), identity_(Identity::fresh()) {}

    explicit operator bool() const { return handles_ != nullptr; }
    Handles& handles() const { return *handles_; }
    Identity identity() const { return identity_; }
    bool operator==(const Buffer& other) const { return identity_ == other.identity_; }

private:
    std::shared_ptr<Handles> handles_;
    Identity identity_;
};

/// Pixels on the device. A kernel takes one as IMAGE(name) of kernels/image.clh.
struct Image {
    Buffer buffer;
    Format format;

    explicit operator bool() const { return static_cast<bool>(buffer); }
    Size size() const { return format.size; }
    /// Operations return new images, so this tells whether one has changed.
    Identity identity() const { return buffer.identity(); }
    bool operator==(const Image&) const = default;
};

} // namespace flyaway
