#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// What is known of the outline besides the trimap. Best keeps to it where the photo agrees or says nothing.
/// A kernel takes it as PRIOR(name) of kernels/prior.clh.
class Prior {
public:
    /// Nothing is known.
    Prior() = default;
    /// For a photo of `size`. The mask is soft or hard, and white on the subject. Where the optional
    /// `painted` labels are Unknown it does not count. Both may have any size, and cover the photo.
    Prior(Queue& queue, Size size, const Image& mask, const Image& painted = {});

    explicit operator bool() const { return static_cast<bool>(mask_.image); }

    /// A picture, with its pixels for each pixel of the level.
    struct Scaled {
        Image image;
        Float2 scale{};

        void scaleBy(float factor) { scale = {scale[0] * factor, scale[1] * factor}; }
    };
    const Scaled& mask() const { return mask_; }
    const Scaled& painted() const { return painted_; }

    using Halver = std::function<Image(const Image& mask)>;
    /// For the next level of the photo's pyramid.
    Prior halved(const Halver& halveMask) const;

    void bind(Queue::Arguments& arguments) const;

private:
    /// Sampling must not pass over the mask's pixels.
    void shrinkMask(const Halver& halveMask);

    Scaled mask_;
    Scaled painted_;
};

} // namespace flyaway
