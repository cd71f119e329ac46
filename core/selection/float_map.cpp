#include "selection/float_map.hpp"

#include <cmath>

#include "imaging/blur.hpp"
#include "imaging/morphology.hpp"

namespace flyaway {

FloatMap::FloatMap(Size size) : FloatMap(of(size, [](size_t) { return 0; })) {}

Point FloatMap::placeOf(size_t index) const {
    const auto at = static_cast<int>(index);
    return {at % size().width, at / size().width};
}

size_t FloatMap::count() const {
    return std::ranges::count_if(values_, [](float value) { return value > 0.5F; });
}

FloatMap allBut(const FloatMap& mask) {
    return FloatMap::of(mask.size(), [&](size_t i) { return !mask.has(i); });
}

float percentOf(Size size) {
    return std::sqrt(static_cast<float>(size.area())) / 100;
}

FloatMap dilated(Queue& queue, const FloatMap& map, float radius) {
    return {queue, dilate(queue, queue.upload(map.picture()), radius)};
}

FloatMap thickParts(Queue& queue, const FloatMap& mask, float radius, float margin) {
    return {queue, dilate(queue, dilate(queue, queue.upload(mask.picture()), -radius), radius + margin)};
}

FloatMap blurred(Queue& queue, const FloatMap& map, float sigma) {
    return {queue, wideBlur(queue, queue.upload(map.picture()), sigma, false)};
}

FloatMap crowdedWith(Queue& queue, const FloatMap& mask, float share) {
    const FloatMap density = blurred(queue, mask, std::max(1.5F * percentOf(mask.size()), 6.F));
    return FloatMap::of(mask.size(), [&](size_t i) { return density[i] > share; });
}

float quantile(const FloatMap& values, const FloatMap& mask, float share) {
    const size_t area = values.size().area();
    const size_t step = area > 50'000 ? 7 : 1;
    std::vector<float> chosen;
    for (size_t i = 0; i < area; i += step) {
        if (mask.has(i)) chosen.push_back(values[i]);
    }
    if (chosen.empty()) return 0;
    const auto place = chosen.begin() + std::lround(share * static_cast<float>(chosen.size() - 1));
    std::ranges::nth_element(chosen, place);
    return *place;
}

float shareIn(const FloatMap& whole, const FloatMap& part) {
    const size_t common = FloatMap::of(whole.size(), [&](size_t i) { return whole.has(i) && part.has(i); }).count();
    return static_cast<float>(common) / static_cast<float>(std::max<size_t>(whole.count(), 1));
}

Regions partsOf(const FloatMap& mask, Connectivity connectivity) {
    WritablePicture marks({mask.size(), 1, Depth::U8});
    std::ranges::transform(mask.picture().samples<float>(), marks.samples<uint8_t>().begin(),
                           [](float value) { return value > 0.5F; });
    return findRegions(std::move(marks), 1, connectivity);
}

std::vector<float> meansOver(const Regions& parts, const FloatMap& values) {
    std::vector<float> means(parts.regions.size());
    forEachPixel(parts, values.size(), [&](size_t i, int part) { means[part] += values[i]; });
    for (size_t part = 0; part < means.size(); ++part) means[part] /= static_cast<float>(parts.regions[part].area);
    return means;
}

FloatMap partsTouching(const FloatMap& mask, const FloatMap& other) {
    const Regions parts = partsOf(mask, Connectivity::Eight);
    const std::vector<float> overlap = meansOver(parts, other);
    return maskOf(parts, mask.size(), [&](int part) { return overlap[part] > 0; });
}

} // namespace flyaway
