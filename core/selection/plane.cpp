#include "selection/plane.hpp"

#include <cmath>

#include "imaging/blur.hpp"
#include "imaging/morphology.hpp"

namespace flyaway {

Plane::Plane(Size size) : picture_(Format{size}), values_(picture_.samples<float>()) {
    std::ranges::fill(values_, 0.F);
}

Point Plane::placeOf(size_t index) const {
    const auto at = static_cast<int>(index);
    return {at % size().width, at / size().width};
}

size_t Plane::count() const {
    return std::ranges::count_if(values_, [](float value) { return value > 0.5F; });
}

Plane allBut(const Plane& mask) {
    return Plane::of(mask.size(), [&](size_t i) { return !mask.has(i); });
}

float percentOf(Size size) {
    return std::sqrt(static_cast<float>(size.area())) / 100;
}

Plane dilated(Queue& queue, const Plane& plane, float radius) {
    return {queue, dilate(queue, queue.upload(plane.picture()), radius)};
}

Plane thickParts(Queue& queue, const Plane& mask, float radius, float margin) {
    return {queue, dilate(queue, dilate(queue, queue.upload(mask.picture()), -radius), radius + margin)};
}

Plane blurred(Queue& queue, const Plane& plane, float sigma) {
    return {queue, wideBlur(queue, queue.upload(plane.picture()), sigma, false)};
}

Plane crowdedWith(Queue& queue, const Plane& mask, float share) {
    const Plane density = blurred(queue, mask, std::max(1.5F * percentOf(mask.size()), 6.F));
    return Plane::of(mask.size(), [&](size_t i) { return density[i] > share; });
}

float quantile(const Plane& values, const Plane& mask, float share) {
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

float shareIn(const Plane& whole, const Plane& part) {
    const size_t common = Plane::of(whole.size(), [&](size_t i) { return whole.has(i) && part.has(i); }).count();
    return static_cast<float>(common) / static_cast<float>(std::max<size_t>(whole.count(), 1));
}

Regions partsOf(const Plane& mask, Connectivity connectivity) {
    const Picture marks({mask.size(), 1, Depth::U8});
    std::ranges::transform(mask.picture().samples<float>(), marks.samples<uint8_t>().begin(),
                           [](float value) { return value > 0.5F; });
    return findRegions(marks, 1, connectivity);
}

std::vector<float> meansOver(const Regions& parts, const Plane& values) {
    std::vector<float> means(parts.regions.size());
    forEachPixel(parts, values.size(), [&](size_t i, int part) { means[part] += values[i]; });
    for (size_t part = 0; part < means.size(); ++part) means[part] /= static_cast<float>(parts.regions[part].area);
    return means;
}

Plane partsTouching(const Plane& mask, const Plane& other) {
    const Regions parts = partsOf(mask, Connectivity::Eight);
    const std::vector<float> overlap = meansOver(parts, other);
    return maskOf(parts, mask.size(), [&](int part) { return overlap[part] > 0; });
}

} // namespace flyaway
