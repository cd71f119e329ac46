#pragma once

#include "flyaway/convolution.hpp"

namespace flyaway {

/// Whether a kernel on the device or FFTW on the host is faster for these weights. A device is timed once, and the
/// finding is kept in its cache folder, so that each later run rounds in the same way.
ConvolutionMethod fasterMethod(Queue& queue, const Weights& weights);

/// Seconds for one picture.
struct ConvolutionTimes {
    /// Directly, with one tap and with `taps`.
    double oneTap = 0;
    double manyTaps = 0;
    double taps = 0;
    double fourier = 0;
};

/// The multiplications for each sample at which both methods take as long.
size_t breakEvenTaps(const ConvolutionTimes& times);

} // namespace flyaway
