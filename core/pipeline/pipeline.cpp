#include "flyaway/pipeline.hpp"

#include "pipeline/finisher.hpp"
#include "pipeline/screen_search.hpp"
#include "pipeline/solver.hpp"
#include "pipeline/stager.hpp"

namespace flyaway {

struct Pipeline::Stages {
    Solver solver;
    Finisher finisher;
    Stager stager;

    struct ScreenKey {
        Identity labels;
        bool expected = false;

        bool operator==(const ScreenKey&) const = default;
    };
    Stage<ScreenKey, PlainBackdrop> screen;

    struct KeyedKey {
        Identity matte;
        Identity screen;
        Identity painted;

        bool operator==(const KeyedKey&) const = default;
    };
    Stage<KeyedKey> keyed;

    const PlainBackdrop* screenBehind(Queue& queue, const Document& document) {
        const Image& labels = solver.trimap(queue, document).labels();
        const Image& photo = solver.encodedPhoto(queue, document);
        const ScreenKey key{labels.identity(), document.settings.repair.findScreen};
        const PlainBackdrop& found = screen.get(queue, {"foreground"}, key,
                                                [&] { return findScreenBehind(queue, photo, labels, key.expected); });
        return found.mask ? &found : nullptr;
    }

    /// The source's own, or else a screen behind what it has selected.
    const PlainBackdrop* backdrop(Queue& queue, const Document& document) {
        const Settings& settings = document.settings;
        const PlainBackdrop* own = solver.backdrop(queue, document);
        if (own != nullptr || !settings.cleanColours || !looksForScreen(settings)) return own;
        return screenBehind(queue, document);
    }

    /// Before a screen, a selection only says what to key.
    const Image& matte(Queue& queue, const Document& document) {
        const Image& solved = solver.matte(queue, document);
        const PlainBackdrop* found = keysScreen(document.settings) ? screenBehind(queue, document) : nullptr;
        if (found == nullptr) {
            keyed = {};
            return solved;
        }
        const KeyedKey key{solved.identity(), found->mask.identity(), document.labels.identity()};
        return keyed.get(queue, {"matte"}, key, [&] {
            return limitedByKey(queue, found->key, found->loose, solver.encodedPhoto(queue, document), document.labels,
                                solved, mixesLight(document) ? Blending::Linear : Blending::Encoded);
        });
    }

    Solved solved(Queue& queue, const Document& document) {
        return {.document = document,
                .matte = matte(queue, document),
                .photo = solver.photo(queue, document),
                .backdrop = solver.backdrop(queue, document),
                .softness = softnessOf(document.size())};
    }

    /// With what only colours need.
    Solved coloured(Queue& queue, const Document& document) {
        Solved all = solved(queue, document);
        all.backdrop = backdrop(queue, document);
        return all;
    }
};

Pipeline::Pipeline() : Pipeline(Document()) {}
Pipeline::Pipeline(Document document) : document_(std::move(document)), stages_(std::make_unique<Stages>()) {}
Pipeline::Pipeline(const Pipeline& other)
    : document_(other.document_), stages_(std::make_unique<Stages>(*other.stages_)) {}
Pipeline::Pipeline(Pipeline&& other) noexcept = default;
Pipeline::~Pipeline() = default;

Pipeline& Pipeline::operator=(Pipeline other) noexcept {
    document_ = std::move(other.document_);
    stages_ = std::move(other.stages_);
    return *this;
}

void Pipeline::expectEdits() {
    stages_->solver.expectEdits();
    stages_->finisher.expectEdits();
}

const Image& Pipeline::photo(Queue& queue) {
    return stages_->solver.photo(queue, document_);
}

const Image& Pipeline::encodedPhoto(Queue& queue) {
    return stages_->solver.encodedPhoto(queue, document_);
}

const PlainBackdrop* Pipeline::plainBackdrop(Queue& queue) {
    return stages_->backdrop(queue, document_);
}

const Trimap& Pipeline::trimap(Queue& queue) {
    return stages_->solver.trimap(queue, document_);
}

const Image& Pipeline::matte(Queue& queue) {
    return stages_->matte(queue, document_);
}

const Image& Pipeline::finishedMatte(Queue& queue) {
    return stages_->finisher.matte(queue, stages_->solved(queue, document_));
}

Image Pipeline::alpha(Queue& queue) {
    return stages_->finisher.alpha(queue, stages_->solved(queue, document_));
}

const Image& Pipeline::cutout(Queue& queue, std::optional<Depth> depth) {
    return stages_->finisher.cutout(queue, stages_->coloured(queue, document_), depth);
}

Image Pipeline::foreground(Queue& queue, Depth depth) {
    return stages_->finisher.foreground(queue, stages_->coloured(queue, document_), depth);
}

const Image& Pipeline::composite(Queue& queue) {
    return stages_->stager.composite(queue, stages_->coloured(queue, document_), stages_->finisher);
}

const Image& Pipeline::framedCutout(Queue& queue) {
    return stages_->stager.framedCutout(queue, stages_->coloured(queue, document_), stages_->finisher);
}

const Layout& Pipeline::layout(Queue& queue) {
    return stages_->stager.layout(queue, stages_->solved(queue, document_), stages_->finisher);
}

} // namespace flyaway
