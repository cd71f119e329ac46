#include "flyaway/pipeline.hpp"

#include "pipeline/finisher.hpp"
#include "pipeline/solver.hpp"

namespace flyaway {

struct Pipeline::Stages {
    Solver solver;
    Finisher finisher;

    Solved solved(Queue& queue, const Document& document) {
        return {.document = document,
                .matte = solver.matte(queue, document),
                .photo = solver.photo(queue, document),
                .backdrop = solver.backdrop(queue, document),
                .softness = softnessOf(document.size())};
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

const Image& Pipeline::photo(Queue& queue) {
    return stages_->solver.photo(queue, document_);
}

const Image& Pipeline::encodedPhoto(Queue& queue) {
    return stages_->solver.encodedPhoto(queue, document_);
}

const PlainBackdrop* Pipeline::plainBackdrop(Queue& queue) {
    return stages_->solver.backdrop(queue, document_);
}

const Trimap& Pipeline::trimap(Queue& queue) {
    return stages_->solver.trimap(queue, document_);
}

const Image& Pipeline::matte(Queue& queue) {
    return stages_->solver.matte(queue, document_);
}

const Image& Pipeline::finishedMatte(Queue& queue) {
    return stages_->finisher.matte(queue, stages_->solved(queue, document_));
}

Image Pipeline::alpha(Queue& queue) {
    return stages_->finisher.alpha(queue, stages_->solved(queue, document_));
}

const Image& Pipeline::cutout(Queue& queue, std::optional<Depth> depth) {
    return stages_->finisher.cutout(queue, stages_->solved(queue, document_), depth);
}

Image Pipeline::foreground(Queue& queue, Depth depth) {
    return stages_->finisher.foreground(queue, stages_->solved(queue, document_), depth);
}

const Image& Pipeline::composite(Queue& queue) {
    return stages_->finisher.composite(queue, stages_->solved(queue, document_));
}

} // namespace flyaway
