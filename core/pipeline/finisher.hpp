// The second half of a pipeline: matte -> edge finish and paths -> touch-ups -> cut-out -> colour repair
#pragma once

#include "compute/stage.hpp"
#include "flyaway/document.hpp"
#include "flyaway/foreground.hpp"
#include "matting/cutout_memory.hpp"
#include "pipeline/document_parts.hpp"
#include "pipeline/path_edges.hpp"

namespace flyaway {

struct PlainBackdrop;

/// What finishing starts from, all at the document's size.
struct Solved {
    const Document& document;
    Image matte;
    Image photo;
    /// Null unless one was found.
    const PlainBackdrop* backdrop = nullptr;
    /// The sigma that an edge is softened by where that is painted.
    float softness = 0;
    /// For a part of a photo: those of the whole.
    const PathSides* sides = nullptr;
};

/// Solved::softness for a whole photo.
float softnessOf(Size photo);

/// Its results are those that Pipeline describes.
class Finisher {
public:
    void expectEdits() {
        if (!memory_) memory_.emplace();
    }

    const Image& matte(Queue& queue, const Solved& solved);
    Image alpha(Queue& queue, const Solved& solved);
    const Image& cutout(Queue& queue, const Solved& solved, std::optional<Depth> depth = {});
    Image foreground(Queue& queue, const Solved& solved, Depth depth);

private:
    struct EdgeKey {
        Identity matte;
        Identity photo;
        EdgeSettings settings;

        bool operator==(const EdgeKey&) const = default;
    };

    struct PathsKey {
        Identity matte;
        Marks paths;
        /// Missing unless the paths are the source, when paint overrules them.
        Identity labels;
        PathSides sides;
        float softness = 0;

        bool operator==(const PathsKey&) const = default;
    };

    struct TouchUpKey {
        Identity matte;
        std::vector<Identity> planes;
        float softness = 0;

        bool operator==(const TouchUpKey&) const = default;
    };

    struct CutoutKey {
        Identity matte;
        Identity photo;
        /// Of the mask of the plain backdrop, whose spill and shadow were found with it.
        Identity backdrop;
        Depth depth = Depth::U8;
        Blending blending = Blending::Encoded;
        bool clean = true;
        float despill = 1;

        bool operator==(const CutoutKey&) const = default;
    };

    struct RepairKey {
        Identity cutout;
        Identity paint;
        float decontaminate = 0;
        float softness = 0;

        bool operator==(const RepairKey&) const = default;
    };

    /// With the edge settings that come before them.
    const PathEdges& pathEdges(Queue& queue, const Solved& solved);
    Image withCleanRim(Queue& queue, const Solved& solved, const Image& colours);

    Stage<EdgeKey> edge_;
    Stage<PathsKey, PathEdges> paths_;
    Stage<EdgeKey> computed_;
    Stage<TouchUpKey> touchedUp_;
    Stage<CutoutKey> cutout_;
    std::optional<CutoutMemory> memory_;
    Stage<RepairKey> repaired_;
};

} // namespace flyaway
