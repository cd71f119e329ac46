#include "flyaway/fast_matte.hpp"

#include "matting/coarse_to_fine.hpp"
#include "matting/estimate.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {
namespace {

class FastMethod : public MatteMethod {
public:
    Image solve(Queue& queue, const Level& level, int mostTiles) const override {
        const SharedSampling sampling(queue, level.photo, level.trimap, SharedSampling::alone);
        const auto estimate = [&](const Band& band) { return sampling.estimate(queue, band); };
        return solveBands(queue, level.trimap, {mostTiles}, estimate, estimateAlphaPlane);
    }

    Buffer correct(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& /*prior*/,
                   const Buffer& estimate) const override {
        Buffer alpha = band.planes(queue, 1);
        queue.launch({"fast_matte.cl", "fast_project", 2}, band.grid(Band::Own), band, labelled, estimate, alpha);
        return alpha;
    }
};

} // namespace

Image fastMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options) {
    return solveCoarseToFine(queue, {photo, trimap}, FastMethod(), options);
}

} // namespace flyaway
