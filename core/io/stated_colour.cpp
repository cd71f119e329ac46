#include "io/stated_colour.hpp"

#include <cmath>
#include <vector>

#include "base/parallel.hpp"

namespace flyaway {
namespace {

struct CodedPrimaries {
    int code;
    const char* name;
    Chromaticities chromaticities;
};

constexpr auto codedPrimaries = std::to_array<CodedPrimaries>({
    {4, "BT.470 M", {0.67, 0.33, 0.21, 0.71, 0.14, 0.08, 0.310, 0.316}},
    {5, "BT.601 625", {0.64, 0.33, 0.29, 0.60, 0.15, 0.06, 0.3127, 0.329}},
    {6, "BT.601 525", {0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.329}},
    {7, "SMPTE 240M", {0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.329}},
    {8, "Film", {0.681, 0.319, 0.243, 0.692, 0.145, 0.049, 0.310, 0.316}},
    {9, "BT.2020", {0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329}},
    {10, "CIE XYZ", {1, 0, 0, 1, 0, 0, 1.0 / 3, 1.0 / 3}},
    {11, "DCI-P3", {0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351}},
    {12, "Display P3", {0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329}},
    {22, "EBU 3213", {0.63, 0.34, 0.295, 0.605, 0.155, 0.077, 0.3127, 0.329}},
});

constexpr int pqCode = 16;
constexpr int hlgCode = 18;
/// ITU-R BT.2408's white of paper, and the peak that it assumes for HLG, in cd/m².
constexpr double paperWhite = 203;
constexpr double hlgPeak = 1000;

ToneCurve curveOfCode(int transfer) {
    switch (transfer) {
        case 1:
        case 6:
        case 11:
        case 12:
        case 14:
        case 15: return {1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081};
        case 4: return {2.2};
        case 5: return {2.8};
        case 7: return {1 / 0.45, 1 / 1.1115, 0.1115 / 1.1115, 1 / 4.0, 0.0913};
        case 17: return {2.6};
        case 8:
        case pqCode:
        case hlgCode: return {};
        default: return srgbCurve;
    }
}

bool hasSrgbPrimaries(const Chromaticities& chromaticities) {
    return std::ranges::equal(chromaticities, srgbChromaticities,
                              [](double a, double b) { return std::abs(a - b) < 0.002; });
}

/// In cd/m².
double pqLight(double signal) {
    const double power = std::pow(signal, 32.0 / 2523);
    return 10000 * std::pow(std::max(power - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * power), 8192.0 / 1305);
}

/// The scene's light, from 0 to 1.
double hlgLight(double signal) {
    return signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/// HLG leaves it to the display to raise the luminance to the power of 1.2.
void showAsHlg(std::span<float> colour) {
    const float luminance =
        colour.size() < 3 ? colour[0] : 0.2627F * colour[0] + 0.678F * colour[1] + 0.0593F * colour[2];
    const float gain = static_cast<float>(hlgPeak / paperWhite) * std::pow(luminance, 0.2F);
    for (float& part : colour) part *= gain;
}

/// Looks up each colour sample in a table of `change`, which works from 0 to 1.
template <class From, class To, class Change>
Picture mapped(const Picture& stored, const Change& change, bool hlg) {
    constexpr int top = std::numeric_limits<From>::max();
    const auto sampleOf = [](double value) {
        return static_cast<To>(std::is_integral_v<To> ? std::round(value * top) : value);
    };
    std::vector<To> table(top + 1);
    for (int value = 0; value <= top; ++value) table[value] = sampleOf(change(static_cast<double>(value) / top));
    const Format format = stored.format().with(static_cast<Depth>(sizeof(To)));
    const auto colours = static_cast<size_t>(format.colourChannels());
    WritablePicture result(format);
    Progress progress;
    parallelFor(progress, format.size.height, [&](int y) {
        const auto from = stored.row<From>(y);
        const auto to = result.row<To>(y);
        for (size_t i = 0; i < from.size(); i += format.channels) {
            for (size_t c = 0; c < colours; ++c) to[i + c] = table[from[i + c]];
            if (format.hasAlpha()) to[i + colours] = sampleOf(static_cast<double>(from[i + colours]) / top);
            if constexpr (!std::is_integral_v<To>) {
                if (hlg) showAsHlg(to.subspan(i, colours));
            }
        }
    });
    return result;
}

template <class Sample>
Picture withUsualRangeOf(const Picture& stored, const StatedColour& colour) {
    const auto widened = [&](double value) {
        constexpr double steps = sizeof(Sample) == 1 ? 255 : 65535.0 / 256;
        return colour.narrow ? std::clamp((value * steps - 16) / 219, 0.0, 1.0) : value;
    };
    if (colour.range == StatedColour::Standard) return mapped<Sample, Sample>(stored, widened, false);
    const bool hlg = colour.range == StatedColour::Hlg;
    const auto light = [&](double value) {
        return hlg ? hlgLight(widened(value)) : pqLight(widened(value)) / paperWhite;
    };
    return mapped<Sample, float>(stored, light, hlg);
}

} // namespace

StatedColour adobeRgb() {
    return {.chromaticities = {0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.329},
            .curve = {563.0 / 256},
            .name = "Compatible with Adobe RGB (1998)"};
}

StatedColour colourOfCodes(int primaries, int transfer) {
    StatedColour colour{.curve = curveOfCode(transfer)};
    if (transfer == pqCode) colour.range = StatedColour::Pq;
    if (transfer == hlgCode) colour.range = StatedColour::Hlg;
    const auto* coded = std::ranges::find(codedPrimaries, primaries, &CodedPrimaries::code);
    if (coded != codedPrimaries.end()) {
        colour.chromaticities = coded->chromaticities;
        colour.name = coded->name;
    }
    return colour;
}

StatedColour colourOfGamma(const Chromaticities& chromaticities, double gamma) {
    // A power of 2.2 is how programs without a profile to hand say sRGB.
    const bool meansSrgb = hasSrgbPrimaries(chromaticities) && std::abs(gamma - 2.2) < 0.03;
    return {chromaticities, meansSrgb || gamma < 0.1 || gamma > 10 ? srgbCurve : ToneCurve{gamma}};
}

Picture withUsualRange(const Picture& stored, const StatedColour& colour) {
    const Depth depth = stored.format().depth;
    if (depth == Depth::F32 || (colour.range == StatedColour::Standard && !colour.narrow)) return stored;
    return depth == Depth::U8 ? withUsualRangeOf<uint8_t>(stored, colour) : withUsualRangeOf<uint16_t>(stored, colour);
}

std::string profileOf(const StatedColour& colour, const Format& format) {
    const Chromaticities& stated = colour.chromaticities;
    // Some programs write zeros where they know nothing.
    const double area =
        (stated[2] - stated[0]) * (stated[5] - stated[1]) - (stated[4] - stated[0]) * (stated[3] - stated[1]);
    const bool ownPrimaries =
        format.channels >= 3 && std::abs(area) > 0.01 && stated[7] > 0.1 && !hasSrgbPrimaries(stated);
    if (!ownPrimaries && colour.curve == (format.depth == Depth::F32 ? ToneCurve() : srgbCurve)) return {};
    const std::string name =
        (format.channels >= 3 ? colour.name : "Grey") + (colour.curve.gamma == 1 ? ", linear" : "");
    return makeProfile(name, ownPrimaries ? stated : srgbChromaticities, colour.curve, format.channels);
}

} // namespace flyaway
