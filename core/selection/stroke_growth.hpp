#pragma once

#include "flyaway/queue.hpp"
#include "selection/superpixels.hpp"

namespace flyaway {

/// A photo's patches, over which foreground and background grow from painted labels.
class StrokeGrowth {
public:
    /// `photo` is 8-bit RGB, of about 0.1 megapixels.
    StrokeGrowth(Queue& queue, const Picture& photo);

    /// The painted foreground and background pixels of each patch.
    using Seeds = std::vector<Float2>;
    Seeds seedsOf(const Picture& painted) const;

    /// For each patch the strength of its label, from 0 to 1, and negative for the background. It needs seeds of both.
    std::vector<float> grow(Queue& queue, const Seeds& seeds) const;

    const Superpixels& cells() const { return cells_; }
    /// The numbers of a patch's links.
    const std::vector<size_t>& linksOf(size_t patch) const { return linksOf_[patch]; }

private:
    class Run;

    float side_;
    Superpixels cells_;
    std::vector<std::vector<size_t>> linksOf_;
    int pitch_;
    Buffer features_;
};

} // namespace flyaway
