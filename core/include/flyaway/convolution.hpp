#pragma once

#include <vector>

#include "flyaway/queue.hpp"

namespace flyaway {

/// What lies beyond a picture abcd.
enum class Border : int {
    Zero,   ///< 00|abcd|00
    Clamp,  ///< aa|abcd|dd
    Mirror, ///< cb|abcd|cb
    Wrap    ///< cd|abcd|ab
};

/// The weights of a convolution, centred on pixel (width / 2, height / 2).
struct Weights {
    static constexpr int largestSide = 4097;

    Size size;
    /// Row by row. For a separable square, the one row whose product with itself it is.
    std::vector<float> values;
    bool separable = false;

    /// Cut off at 4 sigma. It sums to one.
    static Weights gaussian(float sigma);
    /// With an antialiased rim. It sums to one.
    static Weights disc(float radius);
    /// A grey picture's values as they are.
    static Weights of(const Picture& picture);

    float at(int x, int y) const {
        return separable ? values[x] * values[y] : values[static_cast<size_t>(y) * size.width + x];
    }
};

/// Both give the same result, within rounding.
enum class ConvolutionMethod { Fastest, Direct, Fourier };

/// A true convolution of every plane, at the same size and depth. A picture with alpha is convolved premultiplied.
Image convolve(Queue& queue, const Image& source, const Weights& weights, Border border,
               ConvolutionMethod method = ConvolutionMethod::Fastest);

} // namespace flyaway
