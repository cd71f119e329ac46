#include "flyaway/best_matte.hpp"

#include "matting/coarse_to_fine.hpp"
#include "matting/propagation.hpp"
#include "matting/refiner.hpp"

namespace flyaway {
namespace {

class BestMethod : public MatteMethod {
public:
    BestMethod(Queue& queue, const MatteOptions& options)
        : base_(queue, baseWeights(), options.linear),
          detail_(queue, detailWeights(), options.linear),
          linear_(options.linear) {}

    /// Propagation and the network's last layers reach 32 pixels, and all of it with the sharing of samples 192.
    /// That counts the squares of kernels/winograd.clh, within which rounding depends on every input.
    Traits traits() const override {
        return {linear_ ? 2 : 1, SharedSampling::beforeRefiner, {.margin = 2, .context = 12}};
    }

    Plane solve(Queue& queue, const Band& band, const Image& photo, const Image& labels, const Prior& prior,
                const Buffer& estimate, bool rough) const override {
        // Sampling widens the known regions in its own copy, and the network has to see which labels are certain.
        const LabelledPhoto labelled(queue, photo, labels, band.bounds());
        const Buffer refined = base_.refine(queue, band, labelled, prior, estimate);
        return {rough ? refined : propagate(queue, band, labelled, refined, labelled.isSoft() ? 6 : 10)};
    }

    Buffer correct(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                   const Buffer& estimate) const override {
        return propagate(queue, band, labelled, detail_.refine(queue, band, labelled, prior, estimate), 2);
    }

private:
    Refiner base_;
    Refiner detail_;
    bool linear_;
};

} // namespace

Image bestMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options) {
    return solveCoarseToFine(queue, photo, trimap, BestMethod(queue, options), options);
}

} // namespace flyaway
