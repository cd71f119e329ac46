// The last part of a pipeline: cut-out -> layout -> composite
#pragma once

#include "pipeline/composite.hpp"
#include "pipeline/finisher.hpp"

namespace flyaway {

/// Its results are those that Pipeline describes.
class Stager {
public:
    const Layout& layout(Queue& queue, const Solved& solved, Finisher& finisher);
    const Image& composite(Queue& queue, const Solved& solved, Finisher& finisher);
    const Image& framedCutout(Queue& queue, const Solved& solved, Finisher& finisher);

private:
    struct AlphaKey {
        Identity matte;
        Identity photo;
        /// Of a shadow that is kept.
        Identity shadow;

        bool operator==(const AlphaKey&) const = default;
    };

    struct SceneKey {
        Identity cutout;
        Framing framing;
        OutlineSettings outline;
        /// These are for a composite.
        Rect canvas;
        Identity picture;
        BackdropSettings backdrop;

        bool operator==(const SceneKey&) const = default;
    };

    Scene sceneOf(Queue& queue, const Solved& solved, const Image& cutout) const;

    Stage<AlphaKey, Rect> bounds_;
    Stage<AlphaKey, LaidMap> contactShadow_;
    Layout layout_;
    Stage<SceneKey> composite_;
    Stage<SceneKey> framedCutout_;
};

} // namespace flyaway
