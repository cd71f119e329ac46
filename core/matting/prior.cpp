#include "flyaway/prior.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

Float2 scaleOf(const Image& image, Size size) {
    return {static_cast<float>(image.size().width) / static_cast<float>(size.width),
            static_cast<float>(image.size().height) / static_cast<float>(size.height)};
}

} // namespace

Prior::Prior(Queue& queue, Size size, const Image& mask, const Image& painted)
    : mask_{convert(queue, mask, 1, mask.format.depth), scaleOf(mask, size)},
      painted_{painted, scaleOf(painted, size)} {
    shrinkMask([&](const Image& large) { return halve(queue, large, Filter::Bilinear); });
}

Prior Prior::halved(const Halver& halveMask) const {
    Prior result = *this;
    result.mask_.scaleBy(2);
    result.painted_.scaleBy(2);
    result.shrinkMask(halveMask);
    return result;
}

void Prior::shrinkMask(const Halver& halveMask) {
    for (; std::min(mask_.scale[0], mask_.scale[1]) >= 2; mask_.scaleBy(0.5F)) mask_.image = halveMask(mask_.image);
}

void Prior::bind(Queue::Arguments& arguments) const {
    arguments.add(mask_.image);
    arguments.add(painted_.image);
    arguments.add(Float4{mask_.scale[0], mask_.scale[1], painted_.scale[0], painted_.scale[1]});
}

} // namespace flyaway
