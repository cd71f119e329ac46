#pragma once

#include "flyaway/picture.hpp"

namespace flyaway {

/// The four errors of Rhemann et al., "A Perceptually Motivated Online Benchmark for Image Matting", CVPR 2009.
/// They cover the unknown pixels. The three sums are divided by 1000, and the mean is multiplied by it.
struct MatteErrors {
    double sad = 0;
    double mse = 0;
    double gradient = 0;
    double connectivity = 0;
};

/// Compares the first channels of two pictures of the labels' size. Known pixels of the matte count as their label.
MatteErrors measureErrors(const Picture& matte, const Picture& truth, const Picture& labels);

} // namespace flyaway
