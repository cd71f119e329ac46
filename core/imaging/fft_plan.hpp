// FFTW's plans, for this folder's source files.
#pragma once

#include <compare>
#include <complex>

namespace flyaway {

/// The standard product also looks out for infinities, which keeps it from being vectorised.
inline std::complex<float> times(std::complex<float> a, std::complex<float> b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// A batch of 1D transforms, not normalised. Strides and distances count values of the array's own type.
struct Transform {
    enum Kind { Forward, Backward, RealToComplex, ComplexToReal };

    Kind kind = Forward;
    int length = 1;
    int count = 1;
    /// From one value of a signal to the next, in both arrays.
    int stride = 1;
    /// From one signal to the next.
    int inputDistance = 0;
    int outputDistance = 0;

    /// Safe on any thread. Only ComplexToReal, or a transform in place, changes its input.
    void operator()(const void* input, void* output) const;

    auto operator<=>(const Transform&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

} // namespace flyaway
