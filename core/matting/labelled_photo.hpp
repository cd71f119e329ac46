#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// A photo and its trimap as the matting kernels read them: colour and label packed into 32 bits a pixel, inside a
/// margin that spares them bounds checks. A kernel takes it as LABELLED(name) of kernels/labelled_photo.clh.
class LabelledPhoto {
public:
    LabelledPhoto(Queue& queue, const Image& photo, const Image& labels)
        : LabelledPhoto(queue, photo, labels, Rect::of(photo.size())) {}
    /// Only for a region, which starts at the corner of a tile, and its margin.
    LabelledPhoto(Queue& queue, const Image& photo, const Image& labels, Rect region);

    Size size() const { return size_; }
    /// Values from one row to the next.
    int pitch() const { return padded_.width; }
    /// A photo of some size is taken to be softer than its pixels. The copies for wide bands are always smaller.
    bool isSoft() const { return size().area() > 625'000; }
    /// The size with the margin.
    Size padded() const { return padded_; }

    void bind(Queue::Arguments& arguments) const;

private:
    Size size_;
    Point corner_;
    Size padded_;
    Buffer values_;
};

} // namespace flyaway
