#include "flyaway/best_matte.hpp"

#include "matting/coarse_to_fine.hpp"
#include "matting/propagation.hpp"
#include "matting/refiner.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {
namespace {

class BestMethod : public MatteMethod {
public:
    BestMethod(Queue& queue, const MatteOptions& options)
        : base_(queue, baseWeights(), options.linear), detail_(queue, detailWeights(), options.linear) {}

    Image solve(Queue& queue, const Level& level, int mostTiles) const override {
        constexpr int networkReach = 6;
        // Sampling widens the known regions in its own copy, and the network has to see which labels are certain.
        const LabelledPhoto labelled(queue, level.photo, level.trimap.labels());
        const SharedSampling sampling(queue, level.photo, level.trimap, SharedSampling::beforeRefiner);
        return solveBands(queue, level.trimap, {mostTiles, networkReach}, [&](const Band& band) {
            const Buffer estimate = sampling.estimate(queue, band);
            return propagate(queue, band, labelled, base_.refine(queue, band, labelled, level.prior, estimate), 12);
        });
    }

    Buffer correct(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                   const Buffer& estimate) const override {
        return propagate(queue, band, labelled, detail_.refine(queue, band, labelled, prior, estimate), 3);
    }

private:
    Refiner base_;
    Refiner detail_;
};

} // namespace

Image bestMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options) {
    return solveCoarseToFine(queue, {photo, trimap, options.prior}, BestMethod(queue, options), options);
}

} // namespace flyaway
