#include "editing/warm_up.hpp"

#include <array>

#include "compute/program.hpp"
#include "flyaway/fallback.hpp"

namespace flyaway {
namespace {

/// In the order in which an editor comes to need them, from the middle of its first solve on.
constexpr std::array laterPrograms{"refiner.cl",        "network.cl",        "foreground.cl",    "propagation.cl",
                                   "coarse_to_fine.cl", "narrowing.cl",      "stroke_growth.cl", "trimap_making.cl",
                                   "convolution.cl",    "morphology.cl",     "composite.cl",     "backdrop_survey.cl",
                                   "infill.cl",         "backdrop_plate.cl", "backdrop_key.cl",  "cast_shadow.cl",
                                   "sticker.cl",        "recolour.cl",       "spill.cl"};

} // namespace

bool needsWarmUp(const Device& device) {
    return !isCompiled(device, laterPrograms.back());
}

void warmUp(const Device& device) {
    Queue first(device);
    std::vector<std::string> untold; // The editor meets the same failure, and tells of it.
    withFallback(first, untold, [](Queue& queue) {
        for (const char* file : laterPrograms) compile(queue, file);
    });
}

} // namespace flyaway
