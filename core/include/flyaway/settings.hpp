// Every setting and its default. settings_table.cpp gives each its name, help and range.
#pragma once

#include <string>

#include "flyaway/colour.hpp"
#include "flyaway/geometry.hpp"
#include "flyaway/source.hpp"

namespace flyaway {

enum class Quality { Fast, Best };
enum class ShadowUse { Drop, Keep };
enum class BlendSpace { Encoded, Linear };
enum class BackdropKind { Colour, Picture, Blur, Lens };
enum class ExportDepth { Same, Eight, Sixteen, Float };
enum class Crop { None, Subject, Canvas };

struct TrimapSettings {
    Source source = Source::Strokes;
    float leastStrength = 0.1F;
    float bandWidth = 1;
    float tolerance = 0.07F;
    bool openGaps = true;

    bool operator==(const TrimapSettings&) const = default;
};

/// Lengths are in photo pixels.
struct EdgeSettings {
    float specks = 0;
    float holes = 0;
    float smooth = 0;
    float shift = 0;
    float feather = 0;
    float contrast = 1;
    float blackPoint = 0;
    float whitePoint = 1;
    bool invert = false;
    std::string expression;

    bool operator==(const EdgeSettings&) const = default;
};

struct ColourRepair {
    float decontaminate = 0;
    float despill = 1;
    /// Whether a screen is looked for with the sources that do not look by themselves.
    bool findScreen = false;

    bool operator==(const ColourRepair&) const = default;
};

/// Where something lies on the canvas, against where it would by itself. All are percentages: `x` of the canvas's
/// width, and `y` of its height.
struct Placement {
    float x = 0;
    float y = 0;
    float scale = 100;

    bool operator==(const Placement&) const = default;
};

/// A sticker's border.
struct OutlineSettings {
    /// In exported pixels.
    float width = 0;
    Colour colour{255, 255, 255};

    bool operator==(const OutlineSettings&) const = default;
};

struct BackdropSettings {
    BackdropKind kind = BackdropKind::Colour;
    Colour colour{255, 255, 255};
    float blur = 12;
    float shadow = 0;
    float shadowBlur = 15;
    float shadowX = 10;
    float shadowY = 15;
    float contactShadow = 0;
    Placement picture;

    bool operator==(const BackdropSettings&) const = default;
};

struct ExportSettings {
    ExportDepth depth = ExportDepth::Same;
    float quality = 100;
    bool toSrgb = false;
    /// Zero for the photo's own.
    Size size;
    Crop crop = Crop::None;
    float margin = 0;
    Size canvas{2000, 2000};
    float fill = 85;
    Placement subject;

    bool operator==(const ExportSettings&) const = default;
};

struct Settings {
    TrimapSettings trimap;
    ShadowUse castShadow = ShadowUse::Drop;
    Quality quality = Quality::Best;
    EdgeSettings edge;
    bool cleanColours = true;
    BlendSpace blend = BlendSpace::Encoded;
    BackdropSettings backdrop;
    ExportSettings output;
    ColourRepair repair;
    OutlineSettings outline;

    /// The settings that do the same to a copy of the photo at another scale.
    Settings scaled(float scale) const;

    bool operator==(const Settings&) const = default;
};

} // namespace flyaway
