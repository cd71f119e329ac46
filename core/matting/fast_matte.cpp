#include "flyaway/fast_matte.hpp"

#include "matting/coarse_to_fine.hpp"
#include "matting/estimate.hpp"

namespace flyaway {
namespace {

class FastMethod : public MatteMethod {
public:
    Traits traits() const override { return {.sampling = SharedSampling::alone}; }

    Plane solve(Queue& /*queue*/, const Band& /*band*/, const Image& /*photo*/, const Image& /*labels*/,
                const Prior& /*prior*/, const Buffer& estimate, bool /*rough*/) const override {
        return {estimate, estimateAlphaPlane};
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
    MatteOptions withoutPrior = options;
    withoutPrior.prior = {};
    return solveCoarseToFine(queue, photo, trimap, FastMethod(), withoutPrior);
}

} // namespace flyaway
