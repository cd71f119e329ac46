#include "io/colour_profile.hpp"

#include <lcms2.h>

#include "base/parallel.hpp"

namespace flyaway {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

Profile open(const std::string& bytes) {
    if (bytes.empty()) return {nullptr, cmsCloseProfile}; // Little CMS would report it among libvips' errors.
    return {cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())), cmsCloseProfile};
}

Profile openOrSrgb(const std::string& bytes, bool grey) {
    if (!bytes.empty()) return open(bytes);
    Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    if (!grey) return srgb;
    const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(srgb.get(), cmsSigGreenTRCTag));
    return {cmsCreateGrayProfile(cmsD50_xyY(), curve), cmsCloseProfile};
}

} // namespace

bool profileSuits(const std::string& profile, int channels) {
    const Profile opened = open(profile);
    return opened && cmsGetColorSpace(opened.get()) == (channels < 3 ? cmsSigGrayData : cmsSigRgbData);
}

bool isLinearProfile(const std::string& profile) {
    const Profile opened = open(profile);
    for (const auto tag : {cmsSigGreenTRCTag, cmsSigGrayTRCTag}) {
        const auto* curve = opened ? static_cast<const cmsToneCurve*>(cmsReadTag(opened.get(), tag)) : nullptr;
        if (curve != nullptr) return cmsEvalToneCurveFloat(curve, 0.5F) > 0.47F;
    }
    return false;
}

std::string srgbProfile() {
    const Profile srgb = openOrSrgb({}, false);
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(srgb.get(), nullptr, &size);
    std::string bytes(size, '\0');
    cmsSaveProfileToMem(srgb.get(), bytes.data(), &size);
    // The header holds the time of making, which would make each export differ.
    constexpr size_t timeOffset = 24;
    constexpr std::string_view fixedTime("\x07\xd0\0\1\0\1\0\0\0\0\0\0", 12);
    return bytes.replace(timeOffset, fixedTime.size(), fixedTime);
}

Picture convertProfile(Progress& progress, const Picture& picture, const std::string& from, const std::string& to) {
    if (from == to) return picture;
    const Format& format = picture.format();
    const bool grey = format.channels < 3;
    const auto layout =
        static_cast<cmsUInt32Number>(COLORSPACE_SH(grey ? PT_GRAY : PT_RGB) | CHANNELS_SH(format.colourChannels()) |
                                     EXTRA_SH(format.hasAlpha() ? 1 : 0) | BYTES_SH(static_cast<int>(format.depth)) |
                                     FLOAT_SH(format.depth == Depth::F32 ? 1 : 0));
    const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
        cmsCreateTransform(openOrSrgb(from, grey).get(), layout, openOrSrgb(to, grey).get(), layout,
                           INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_COPY_ALPHA | cmsFLAGS_NOCACHE),
        cmsDeleteTransform);
    if (!transform) throw Error("The photo's colour profile cannot be converted.");
    Picture result(format);
    parallelFor(progress, format.size.height, [&](int y, int) {
        cmsDoTransform(transform.get(), picture.row<std::byte>(y).data(), result.row<std::byte>(y).data(),
                       format.size.width);
    });
    return result;
}

} // namespace flyaway
