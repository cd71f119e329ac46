// Batched Fourier transforms of any size, in single precision, on all cores.
//
// Arrays are row by row, and a batch is as many signals or planes as the input holds. Forward transforms use
// exp(-2 pi i jk / n), and inverses divide by n. A real signal of n values has a spectrum of n / 2 + 1.
#pragma once

#include <complex>
#include <span>
#include <vector>

#include "flyaway/geometry.hpp"
#include "flyaway/progress.hpp"

namespace flyaway::fft {

using Complex = std::complex<float>;

std::vector<Complex> realToComplex(Progress& progress, std::span<const float> signals, int length);
std::vector<float> complexToReal(Progress& progress, std::vector<Complex> spectra, int length);

/// In 2D the rows are the halved axis.
std::vector<Complex> realToComplex(Progress& progress, std::span<const float> planes, Size size);
std::vector<float> complexToReal(Progress& progress, std::vector<Complex> spectra, Size size);

std::vector<Complex> forward(Progress& progress, std::vector<Complex> planes, Size size);
std::vector<Complex> inverse(Progress& progress, std::vector<Complex> spectra, Size size);

/// The first length from `least` on with no factors but 2, 3, 5 and 7.
int fastLength(int least);

/// N x C x H x W values.
struct Tensor {
    int count = 1;
    int channels = 1;
    Size size;
    std::vector<float> values;
};

/// PyTorch's `conv2d`: correlates N x C x H x W, padded with zeros, with K x C x R x S and sums over C.
/// The result is N x K x (H + 2 padding - R + 1) x (W + 2 padding - S + 1).
Tensor correlate(Progress& progress, const Tensor& input, const Tensor& filters, Size padding = {});

} // namespace flyaway::fft
