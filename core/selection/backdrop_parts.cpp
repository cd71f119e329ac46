#include "selection/backdrop_parts.hpp"

namespace flyaway {
namespace {

bool touchesBorder(Rect bounds, Size size) {
    return bounds.left == 0 || bounds.top == 0 || bounds.right == size.width || bounds.bottom == size.height;
}

} // namespace

FloatMap bareWithin(const FloatMap& subject, const BackdropPlate& plate) {
    constexpr float ink = 0.2F;
    const Size size = subject.size();
    const FloatMap blank = FloatMap::of(size, [&](size_t i) { return subject.has(i) && plate.contrast[i] < ink / 4; });
    const Regions areas = partsOf(blank);
    const Regions islands = partsOf(allBut(blank), Connectivity::Eight);
    const std::vector<float> contrast = meansOver(islands, plate.contrast);
    std::vector<size_t> inked(areas.regions.size());
    for (const Regions::Run& run : islands.runs) {
        // What lies above an island's top row surrounds it.
        const Regions::Region& island = islands.regions[run.region];
        if (run.y != island.bounds.top || touchesBorder(island.bounds, size)) continue;
        const int around = areas.at({run.left, run.y - 1});
        if (around >= 0 && contrast[run.region] > ink) inked[around] += island.area;
    }
    const FloatMap labels = maskOf(areas, size, [&](int area) { return inked[area] * 200 > areas.regions[area].area; });
    return FloatMap::of(size, [&](size_t i) { return subject.has(i) && plate.matching.has(i) && !labels.has(i); });
}

FloatMap holesIn(const FloatMap& subject, const BackdropSurvey& survey) {
    const Regions parts = partsOf(allBut(subject));
    const std::vector<float> onRim = meansOver(parts, survey.rim);
    return maskOf(parts, subject.size(), [&](int part) {
        return onRim[part] == 0 && !touchesBorder(parts.regions[part].bounds, subject.size());
    });
}

FloatMap studioIn(Queue& queue, const FloatMap& subject, const BackdropSurvey& survey) {
    const Size size = subject.size();
    if (survey.screen == Screen::None) return FloatMap(size);
    const float percent = percentOf(size);
    const FloatMap room = dilated(queue, roomAround(thickParts(queue, survey.seeds, percent / 2, 0)), 2);
    const Regions parts = partsOf(FloatMap::of(size, [&](size_t i) { return subject.has(i) && !room.has(i); }));
    const int largest = parts.largest();
    // With next to nothing in front of the screen, what is beside it is the subject.
    if (largest < 0 || parts.regions[largest].area * 100 < size.area()) return FloatMap(size);

    const std::vector<float> besideRoom = meansOver(parts, dilated(queue, room, 2));
    const std::vector<float> thick = meansOver(parts, dilated(queue, subject, -1.5F * percent));
    const FloatMap stands = maskOf(parts, size, [&](int part) {
        const Regions::Region& found = parts.regions[part];
        const bool fromOutside = besideRoom[part] > 0 || touchesBorder(found.bounds, size);
        const bool isLong = static_cast<float>(found.bounds.size().longSide()) > 25 * percent;
        return part != largest && fromOutside && thick[part] < 0.05F && isLong;
    });
    return FloatMap::of(size, [&](size_t i) { return room.has(i) || stands.has(i); });
}

FloatMap specksIn(const FloatMap& subject) {
    const Regions parts = partsOf(subject, Connectivity::Eight);
    const size_t speck = parts.regions.empty() ? 0 : parts.regions[parts.largest()].area / 200;
    return maskOf(parts, subject.size(), [&](int part) { return parts.regions[part].area < speck; });
}

} // namespace flyaway
