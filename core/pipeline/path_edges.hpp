// Makes a matte's edge the pen's paths, and cleans the colours along them.
#pragma once

#include "selection/path_sides.hpp"

namespace flyaway {

/// A pixel beside a path, as kernels/path_edges.cl takes it.
struct RimPixel {
    Point pixel;
    /// Of length 1, toward the subject.
    Position inward;
    /// How far its middle lies within the subject.
    float depth;
    /// How much the path counts there.
    float weight;
};

struct PathEdges {
    Image matte;
    /// RimPixels, each pixel once.
    Buffer rim;
    int rimPixels = 0;
    /// How far into the subject the old background may have bled.
    float rimDepth = 0;
};

/// The matte has one float channel. `grain` is Solved::softness, the length by which a path's reach is measured.
PathEdges followPaths(Queue& queue, const Image& matte, const Document& document, const PathSides& sides, float grain);

/// A lens blurs the background into the pixels that a path calls solid, where no estimate from the matte would look.
/// This takes it out of `colours`. `matte` is the finished one.
Image cleanRim(Queue& queue, const PathEdges& edges, const Image& photo, const Image& matte, const Image& colours);

} // namespace flyaway
