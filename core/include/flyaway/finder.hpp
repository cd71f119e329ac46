// The subject finder. It needs two published models, which nothing else does.
//
//     const Finder finder(folder);
//     const EncodedPhoto encoded = finder.encode(queue, photo);
//     const Outline outline = finder.outline(queue, encoded, {.points = {{320, 200}}});
//     const Image mask = maskOf(queue, outline, photo.size());
#pragma once

#include <optional>

#include "flyaway/queue.hpp"

namespace flyaway {

/// Points at one object, in the photo's pixels.
struct Prompt {
    std::optional<Rect> box;
    /// On the object, and off it.
    std::vector<Position> points;
    std::vector<Position> notPoints;
    /// A lone click may mean a part or the whole. 0 is the whole, and each step up to `steps - 1` is a smaller part.
    int step = 0;

    static constexpr int steps = 3;

    bool operator==(const Prompt&) const = default;
};

/// What the finder has seen in a photo. It lies on the device, and copies share it.
struct EncodedPhoto {
    struct Features;

    Size size;
    std::shared_ptr<const Features> features;
};

/// An object, as the finder sees it.
struct Outline {
    /// One float channel of a few hundred pixels a side, stretched over the photo. Positive on the object.
    Picture logits;
    /// From 0 to 1: how likely it is that the outline is wrong.
    float doubt = 0;
};

/// The photo has nothing that stands out as its subject.
class NoSubject : public Error {
public:
    using Error::Error;
};

/// Each model is read when a device first needs it, and is kept there for all finders and threads. An Error names a
/// model's file that is missing or damaged.
class Finder {
public:
    /// The folder holds `sam2.1-hiera-tiny/model.safetensors` and `dinov2-small/model.safetensors`.
    explicit Finder(std::filesystem::path models) : models_(std::move(models)) {}

    /// The slow step. `photo` has encoded values, as Pipeline::encodedPhoto() gives them.
    EncodedPhoto encode(Queue& queue, const Image& photo) const;
    /// Quick enough to follow a cursor.
    Outline outline(Queue& queue, const EncodedPhoto& encoded, const Prompt& prompt) const;
    /// The main subject, with no prompt. Throws NoSubject, with the reason, if there is no clear one.
    Outline subject(Queue& queue, const Image& photo, const EncodedPhoto& encoded) const;

private:
    std::filesystem::path models_;
};

/// The outline as a mask of 8 bits, white on the object.
Image maskOf(Queue& queue, const Outline& outline, Size size);

} // namespace flyaway
