// Masks and measures of a photo's small working copy, held on the host, where regions and graphs are worked out.
#pragma once

#include <vector>

#include "flyaway/queue.hpp"
#include "imaging/regions.hpp"

namespace flyaway {

/// One float for each pixel, by its place in the rows. A mask is 1 or 0. Copies share the values,
/// which never change.
class FloatMap {
public:
    FloatMap() = default;
    explicit FloatMap(Picture picture) : picture_(std::move(picture)), values_(picture_.samples<float>()) {}
    /// All zero.
    explicit FloatMap(Size size);
    FloatMap(Queue& queue, const Image& image) : FloatMap(queue.download(image)) {}

    /// With `value(index)` at each pixel.
    template <class Value>
    static FloatMap of(Size size, const Value& value) {
        WritablePicture picture(Format{size});
        const auto values = picture.samples<float>();
        for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(value(i));
        return FloatMap(std::move(picture));
    }

    Size size() const { return picture_.size(); }
    const Picture& picture() const { return picture_; }
    float operator[](size_t index) const { return values_[index]; }
    bool has(size_t index) const { return values_[index] > 0.5F; }
    Point placeOf(size_t index) const;
    size_t count() const;

private:
    Picture picture_;
    std::span<const float> values_;
};

FloatMap allBut(const FloatMap& mask);

/// A hundredth of a picture's size, in pixels. Lengths that go with the subject, and not with the lens, count in it.
float percentOf(Size size);

/// Grown by a disc, or shrunk for a negative radius.
FloatMap dilated(Queue& queue, const FloatMap& map, float radius);
/// The parts of a mask that a disc fits into, grown by `margin`.
FloatMap thickParts(Queue& queue, const FloatMap& mask, float radius, float margin);
FloatMap blurred(Queue& queue, const FloatMap& map, float sigma);
/// Where a mask covers more than a share of the surroundings.
FloatMap crowdedWith(Queue& queue, const FloatMap& mask, float share);

/// The value that a share of those within the mask lies under, or 0 if the mask is empty.
float quantile(const FloatMap& values, const FloatMap& mask, float share);

/// The share of `whole` that `part` covers.
float shareIn(const FloatMap& whole, const FloatMap& part);

/// The connected parts of a mask.
Regions partsOf(const FloatMap& mask, Connectivity connectivity = Connectivity::Four);

/// Calls `visit(index, part)` for each pixel of each part.
template <class Visit>
void forEachPixel(const Regions& parts, Size size, const Visit& visit) {
    for (const Regions::Run& run : parts.runs) {
        const size_t row = static_cast<size_t>(run.y) * size.width;
        for (int x = run.left; x < run.right; ++x) visit(row + x, run.region);
    }
}

/// The mean of the values in each part.
std::vector<float> meansOver(const Regions& parts, const FloatMap& values);

/// The mask of the parts for which `chosen(part)` holds.
template <class Chosen>
FloatMap maskOf(const Regions& parts, Size size, const Chosen& chosen) {
    WritablePicture mask(Format{size});
    const auto values = mask.samples<float>();
    std::ranges::fill(values, 0.F);
    forEachPixel(parts, size, [&](size_t i, int part) { values[i] = chosen(part) ? 1 : 0; });
    return FloatMap(std::move(mask));
}

/// The parts of a mask that overlap another.
FloatMap partsTouching(const FloatMap& mask, const FloatMap& other);

} // namespace flyaway
