#include "matting/labelled_photo.hpp"

#include "imaging/band.hpp"

namespace flyaway {
namespace {

constexpr int margin = 32;

} // namespace

LabelledPhoto::LabelledPhoto(Queue& queue, const Image& photo, const Image& labels, Rect region)
    : size_(photo.size()),
      corner_(region.grown(margin).corner()),
      padded_{roundUp(region.width(), tileSide) + 2 * margin, roundUp(region.height(), tileSide) + 2 * margin},
      values_(queue.buffer(padded_.area() * sizeof(int32_t))) {
    queue.launch({"labelled_photo.cl", "labelled_pack", 0.6F}, {padded_}, photo, labels.buffer, corner_, *this);
}

void LabelledPhoto::bind(Queue::Arguments& arguments) const {
    arguments.add(values_);
    arguments.add(Int4{size_.width, size_.height, pitch(), -corner_.y * pitch() - corner_.x});
}

} // namespace flyaway
