#include "io/premultiplied.hpp"

#include <limits>

namespace flyaway {
namespace {

/// `change` takes a colour as it is stored, and an alpha from 0 to 1.
template <class Sample, class Change>
void changeSamples(WritablePicture& picture, const Change& change) {
    constexpr bool whole = std::is_integral_v<Sample>;
    constexpr float top = whole ? std::numeric_limits<Sample>::max() : 1;
    const auto channels = static_cast<size_t>(picture.format().channels);
    const auto samples = picture.samples<Sample>();
    for (size_t i = 0; i < samples.size(); i += channels) {
        const float alpha = static_cast<float>(samples[i + channels - 1]) / top;
        if (alpha == 1) continue;
        for (Sample& colour : samples.subspan(i, channels - 1)) {
            const float changed = change(static_cast<float>(colour), alpha);
            colour = static_cast<Sample>(whole ? std::min(changed + 0.5F, top) : changed);
        }
    }
}

template <class Change>
void changeColours(WritablePicture& picture, const Change& change) {
    if (!picture.format().hasAlpha()) return;
    switch (picture.format().depth) {
        case Depth::U8: return changeSamples<uint8_t>(picture, change);
        case Depth::U16: return changeSamples<uint16_t>(picture, change);
        case Depth::F32: return changeSamples<float>(picture, change);
    }
}

} // namespace

void premultiply(WritablePicture& picture) {
    changeColours(picture, [](float colour, float alpha) { return colour * alpha; });
}

void unpremultiply(WritablePicture& picture) {
    changeColours(picture, [](float colour, float alpha) { return alpha > 0 ? colour / alpha : colour; });
}

} // namespace flyaway
