// What the host has to know of kernels/product.clh.
#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// Channels come in multiples of this, and the weights of so many outputs lie together.
constexpr int panelChannels = 16;

/// The rows in a work-item's block.
inline int productRows(const Queue& queue) {
    const int lanes = queue.device().info().lanes;
    return lanes == 8 || lanes == 4 ? 6 : 8;
}

/// The launch for `blocks` blocks of rows, with so many channels in each work-item.
/// A processor's work-group keeps one panel of weights in its cache. A GPU's shares rows and weights in local memory.
inline Grid productGrid(const Queue& queue, int channels, int channelsInItem, int blocks) {
    const bool staged = queue.device().info().lanes == 1;
    const Size group = staged ? Size{panelChannels, 8} : Size{1, 16};
    return Grid::ofGroups({divideUp(channels, channelsInItem * group.width), divideUp(blocks, group.height)}, group);
}

} // namespace flyaway
