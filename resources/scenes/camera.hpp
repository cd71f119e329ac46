#pragma once

#include "flyaway/picture.hpp"
#include "scenes/layer.hpp"

namespace flyaway::scenes {

/// How light becomes pixels. The default is a perfect camera.
struct Camera {
    /// Whether the subject is mixed in light, as by a lens, or on encoded values, as by an editor.
    bool mixesLight = true;
    Rgba gain{1, 1, 1, 1};
    float flare = 0;
    float gamma = 2.2F;
    /// The strength of an S-shaped tone curve.
    float contrast = 0;
    float saturation = 1;
    /// Deviations of the noise in encoded brightness and colour, and the size of its grain.
    float noise = 0;
    float colourNoise = 0;
    float grain = 0;
    /// Chromatic aberration, in pixels.
    Position fringe;
    float sharpening = 0;
    /// 0 for no JPEG.
    int jpegQuality = 0;
};

Camera randomCamera(Random& random, float scale);

/// The 8-bit photo of a subject in front of a background.
Picture photograph(Random& random, const Camera& camera, const Layer& subject, const Layer& background);

/// The subject's own colours as the camera would encode them, in floats.
Picture subjectColours(const Camera& camera, const Layer& subject);

} // namespace flyaway::scenes
