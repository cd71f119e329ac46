#pragma once

namespace flyaway {

/// The planes of kernels/estimate.clh: foreground and background colours, alpha, and confidence.
constexpr int estimatePlanes = 8;
constexpr int estimateAlphaPlane = 6;

} // namespace flyaway
