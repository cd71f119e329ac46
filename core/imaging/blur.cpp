#include "imaging/blur.hpp"

#include <cmath>

#include "flyaway/convolution.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {

Image wideBlur(Queue& queue, const Image& image, float radius, bool disc) {
    const float shrink = std::max(radius / (disc ? 16.F : 5.F), 1.F);
    const auto shrunk = [&](int side) {
        return std::max(static_cast<int>(std::lround(static_cast<float>(side) / shrink)), 1);
    };
    const Image small =
        resize(queue, image, {shrunk(image.size().width), shrunk(image.size().height)}, {.filter = Filter::Bilinear});
    const Weights weights = disc ? Weights::disc(radius / shrink) : Weights::gaussian(radius / shrink);
    return resize(queue, convolve(queue, small, weights, Border::Mirror), image.size(), {.filter = Filter::Bilinear});
}

} // namespace flyaway
