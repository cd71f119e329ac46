// The pen's closed paths, with nothing solved but what is painted as edge.
#include "base/translatable.hpp"
#include "imaging/coverage.hpp"
#include "imaging/regions.hpp"
#include "selection/path.hpp"
#include "selection/path_sides.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    const PathSides found = sidesOf(queue, document, {});
    if (!found.alone) throw MissingLabels(Label::Foreground);
    const auto labelOf = [](bool kept) { return kept ? Label::Foreground : Label::Background; };
    WritablePicture labels = makeLabels(document.size(), labelOf(found.keepsOutside()));
    const Paths paths = pathsOf(document);
    for (const PathSides::Side& side : found.sides) {
        if (!paths[side.path].closed) continue;
        Coverage(paths[side.path].flattened(INFINITY), labels.size())
            .forEachRunInside([&](int y, int left, int right, float share) {
                if (share >= 0.5F)
                    std::memset(&labels.row<Label>(y)[left], static_cast<int>(labelOf(side.subject)), right - left);
            });
    }
    for (int y = 0; y < labels.size().height; ++y) {
        const auto painted = document.labels.row<uint8_t>(y);
        for (size_t x = 0, end = 0; x < painted.size(); x = end) {
            end = endOfRun(painted, x);
            if (static_cast<Label>(painted[x]) != Label::Unpainted)
                std::memset(&labels.row<Label>(y)[x], painted[x], end - x);
        }
    }
    return {queue.upload(std::move(labels))};
}

} // namespace

SourceKind pathsSource() {
    return {.name = "paths",
            .label = tr("Pen paths"),
            .help = "The closed paths of a project",
            .parts = {"labels", "paths"},
            .settings = {"find-screen"},
            .select = makeSelection};
}

} // namespace flyaway
