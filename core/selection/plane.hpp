// Masks and measures of a photo's small working copy, held on the host, where regions and graphs are worked out.
#pragma once

#include <vector>

#include "compute/queue.hpp"
#include "imaging/regions.hpp"

namespace flyaway {

/// One float for each pixel, by its place in the rows. A mask is 1 or 0. Copies share the values.
class Plane {
public:
    Plane() = default;
    explicit Plane(Size size);
    Plane(Queue& queue, const Image& image) : picture_(queue.download(image)), values_(picture_.samples<float>()) {}

    /// With `value(index)` at each pixel.
    template <class Value>
    static Plane of(Size size, const Value& value) {
        Plane plane(size);
        for (size_t i = 0; i < plane.values_.size(); ++i) plane[i] = static_cast<float>(value(i));
        return plane;
    }

    Size size() const { return picture_.size(); }
    const Picture& picture() const { return picture_; }
    float& operator[](size_t index) const { return values_[index]; }
    bool has(size_t index) const { return values_[index] > 0.5F; }
    Point placeOf(size_t index) const;
    size_t count() const;

private:
    Picture picture_;
    std::span<float> values_;
};

Plane allBut(const Plane& mask);

/// A hundredth of a picture's size, in pixels. Lengths that go with the subject, and not with the lens, count in it.
float percentOf(Size size);

/// Grown by a disc, or shrunk for a negative radius.
Plane dilated(Queue& queue, const Plane& plane, float radius);
/// The parts of a mask that a disc fits into, grown by `margin`.
Plane thickParts(Queue& queue, const Plane& mask, float radius, float margin);
Plane blurred(Queue& queue, const Plane& plane, float sigma);
/// Where a mask covers more than a share of the surroundings.
Plane crowdedWith(Queue& queue, const Plane& mask, float share);

/// The value that a share of those within the mask lies under, or 0 if the mask is empty.
float quantile(const Plane& values, const Plane& mask, float share);

/// The share of `whole` that `part` covers.
float shareIn(const Plane& whole, const Plane& part);

/// The connected parts of a mask.
Regions partsOf(const Plane& mask, Connectivity connectivity = Connectivity::Four);

/// Calls `visit(index, part)` for each pixel of each part.
template <class Visit>
void forEachPixel(const Regions& parts, Size size, const Visit& visit) {
    for (const Regions::Run& run : parts.runs) {
        const size_t row = static_cast<size_t>(run.y) * size.width;
        for (int x = run.left; x < run.right; ++x) visit(row + x, run.region);
    }
}

/// The mean of the values in each part.
std::vector<float> meansOver(const Regions& parts, const Plane& values);

/// The mask of the parts for which `chosen(part)` holds.
template <class Chosen>
Plane maskOf(const Regions& parts, Size size, const Chosen& chosen) {
    Plane mask(size);
    forEachPixel(parts, size, [&](size_t i, int part) { mask[i] = chosen(part) ? 1 : 0; });
    return mask;
}

/// The parts of a mask that overlap another.
Plane partsTouching(const Plane& mask, const Plane& other);

} // namespace flyaway
