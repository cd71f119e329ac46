#pragma once

#include "matting/foreground.hpp"
#include "matting/guide.hpp"
#include "matting/trimap.hpp"

namespace flyaway {

struct BestOptions {
    /// How often the photo is halved before it is first solved. If negative, as often as suits its size and trimap.
    int levels = -1;
    /// The most tiles that are worked on at once, without their margin. Each takes about 120 kB.
    int mostTiles = 1600;
};

/// The Best matte: one float channel, exactly 0 and 1 on known pixels. The trimap needs both kinds of them.
///
/// The coarsest level is sampled, corrected by the base network, and propagated. Each finer level starts from the
/// alpha and colours of the one above, and the detail network corrects them against its own pixels.
Image bestMatte(Queue& queue, const Image& photo, const Trimap& trimap, const BestOptions& options = {});

/// A solved level, from which the next finer one starts.
class CoarseLevel {
public:
    /// Solves the level above this photo and trimap, with `options.levels` more above that.
    CoarseLevel(Queue& queue, const Image& photo, const Trimap& trimap, const Trimap& halved,
                const BestOptions& options);

    /// The finer level's trimap, without what this level has settled.
    const Trimap& trimap() const { return trimap_; }
    /// The estimate on a band of the finer level: alpha on its stored tiles, and colours on the active ones.
    Buffer enlarged(Queue& queue, const Band& band, const Guide& guide) const;

private:
    Trimap trimap_;
    Image alpha_;
    Layers layers_;
};

} // namespace flyaway
