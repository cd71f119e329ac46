#include "matting/guide.hpp"

#include "matting/band.hpp"

namespace flyaway {
namespace {

constexpr int margin = 32; // GUIDE_MARGIN

} // namespace

Guide::Guide(Queue& queue, const Image& photo, const Image& labels)
    : size_(photo.size()),
      padded_{roundUp(size_.width, tileSide) + 2 * margin, roundUp(size_.height, tileSide) + 2 * margin},
      values_(queue.buffer(padded_.area() * sizeof(int32_t))) {
    queue.launch({"guide.cl", "guide_pack", 0.6F}, {padded_}, photo, labels.buffer, *this);
}

void Guide::bind(Queue::Arguments& arguments) const {
    arguments.add(values_);
    arguments.add(Int4{size_.width, size_.height, pitch(), 0});
}

} // namespace flyaway
