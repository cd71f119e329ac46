// The first half of a pipeline: photo + source -> trimap -> matte
#pragma once

#include "compute/stage.hpp"
#include "flyaway/trimap.hpp"
#include "matting/matte_memory.hpp"
#include "pipeline/document_parts.hpp"
#include "selection/sources.hpp"

namespace flyaway {

/// Whether the matte is to be coverage in linear light.
bool mixesLight(const Document& document);

/// Its results are those that Pipeline describes.
class Solver {
public:
    void expectEdits() {
        if (!memory_) memory_.emplace();
    }

    const Image& photo(Queue& queue, const Document& document);
    const Image& encodedPhoto(Queue& queue, const Document& document);
    const PlainBackdrop* backdrop(Queue& queue, const Document& document);
    const Trimap& trimap(Queue& queue, const Document& document) { return selected(queue, document).trimap; }
    const Image& matte(Queue& queue, const Document& document);

private:
    struct Selected {
        Selection selection;
        Trimap trimap;
    };

    struct SourceKey {
        Identity photo;
        /// Those that the source reads.
        std::vector<PartState> parts;
        TrimapSettings settings;

        bool operator==(const SourceKey&) const = default;
    };

    struct MatteKey {
        Identity trimap;
        Quality quality = Quality::Best;
        bool linear = false;

        bool operator==(const MatteKey&) const = default;
    };

    SourceInput inputFor(Queue& queue, const Document& document);
    SourceKey sourceKey(Queue& queue, const Document& document);
    const Selected& selected(Queue& queue, const Document& document);
    Image solve(Queue& queue, const Document& document);

    Stage<PictureKey> photo_;
    Stage<PictureKey> encodedPhoto_;
    std::map<Source, std::any> sourceMemories_;
    Stage<SourceKey, Selected> selected_;
    Stage<MatteKey> solvedMatte_;
    std::optional<MatteMemory> memory_;
    Stage<SourceKey> givenMatte_;
};

} // namespace flyaway
