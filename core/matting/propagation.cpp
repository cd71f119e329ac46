#include "matting/propagation.hpp"

namespace flyaway {

Buffer propagate(Queue& queue, const Band& band, const LabelledPhoto& labelled, Buffer alpha, int steps) {
    constexpr std::string_view file = "propagation.cl";
    constexpr float leastWeight = 0.1F;
    const Buffer fixed = band.planes(queue, 15);
    const Buffer fits = band.planes(queue, 4);
    const Buffer change = band.planes(queue, 1);
    queue.launch({file, "propagation_prepare", 4}, band.grid(Band::Stored), band, band.count(Band::Active), labelled,
                 leastWeight, alpha, fixed, fits, change);

    // The eigenvalues that the steps are made for. Lower ones converge more slowly, but never diverge.
    constexpr float lowest = 0.04F;
    constexpr float highest = 1.02F;
    constexpr float middle = (highest + lowest) / 2;
    constexpr float halfWidth = (highest - lowest) / 2;
    float ratio = halfWidth / middle;
    Float2 pace{0, 1 / middle};
    for (int step = 1; step <= steps; ++step) {
        const Grid grid = band.grid(Band::Active);
        queue.launch({file, "propagation_fit", 2}, grid, band, Int2{labelled.size().width, labelled.size().height},
                     fixed, alpha, fits);
        queue.launch({file, "propagation_step", 2}, grid, band, pace, step == steps ? 1 : 0, fixed, fits, change,
                     alpha);
        const float next = 1 / (2 * middle / halfWidth - ratio);
        pace = {next * ratio, 2 * next / halfWidth};
        ratio = next;
    }
    return alpha;
}

} // namespace flyaway
