#pragma once

#include <algorithm>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Two pictures of logits of one size, combined value by value.
template <class Combine>
Picture combined(const Picture& first, const Picture& second, const Combine& combine) {
    WritablePicture result(first.format());
    std::ranges::transform(first.samples<float>(), second.samples<float>(), result.samples<float>().begin(), combine);
    return result;
}

} // namespace flyaway
