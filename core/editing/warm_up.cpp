#include "editing/warm_up.hpp"

#include <array>

#include "compute/program.hpp"
#include "flyaway/fallback.hpp"
#include "pipeline/programs.hpp"

namespace flyaway {
namespace {

/// In the order in which an editor comes to need them, after its first matte.
constexpr auto laterPrograms = std::to_array<std::string_view>(
    {"changes.cl",   "stroke_growth.cl",   "trimap_making.cl", "convolution.cl",    "flat_tiles.cl",   "morphology.cl",
     "composite.cl", "backdrop_survey.cl", "infill.cl",        "backdrop_plate.cl", "backdrop_key.cl", "cast_shadow.cl",
     "sticker.cl",   "recolour.cl",        "touch_ups.cl",     "path_edges.cl",     "linear.cl",       "attention.cl",
     "tokens.cl",    "sam_decoder.cl",     "outline.cl",       "spill.cl"});

} // namespace

bool needsWarmUp(const Device& device) {
    return !isCompiled(device, laterPrograms.back());
}

void warmUp(const Device& device) {
    Queue first(device);
    std::vector<std::string> untold; // The editor meets the same failure, and tells of it.
    const ProgramNeeds matte = programsFor(sourceNamed("trimap"), Quality::Best, true);
    withFallback(first, untold, [&](Queue& queue) {
        loadPrograms(queue, matte.certain);
        loadPrograms(queue, matte.likely);
        loadPrograms(queue, laterPrograms);
    });
}

} // namespace flyaway
