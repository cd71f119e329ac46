#include "flyaway/finder.hpp"

namespace flyaway {

/// The object in the middle of the photo.
Outline Finder::subject(Queue& queue, const Image& photo, const EncodedPhoto& encoded) const {
    const Position middle{static_cast<float>(photo.size().width) / 2, static_cast<float>(photo.size().height) / 2};
    return outline(queue, encoded, {.points = {middle}});
}

} // namespace flyaway
