#include "io/colour_profile.hpp"

#include <lcms2.h>

#include <cmath>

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

constexpr std::array colorantTags{cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};

std::string bytesOf(const Profile& profile, const std::string& name = {}) {
    if (!name.empty()) {
        const std::unique_ptr<cmsMLU, decltype(&cmsMLUfree)> text(cmsMLUalloc(nullptr, 1), cmsMLUfree);
        cmsMLUsetASCII(text.get(), "en", "US", name.c_str());
        cmsWriteTag(profile.get(), cmsSigProfileDescriptionTag, text.get());
    }
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::string bytes(size, '\0');
    if (size == 0 || cmsSaveProfileToMem(profile.get(), bytes.data(), &size) == FALSE) throw std::bad_alloc();
    // The header holds the time of making, which would make each export differ.
    constexpr size_t timeOffset = 24;
    constexpr std::string_view fixedTime("\x07\xd0\0\1\0\1\0\0\0\0\0\0", 12);
    return bytes.replace(timeOffset, fixedTime.size(), fixedTime);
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

bool isSrgbProfile(const std::string& profile) {
    if (profile.empty()) return true;
    const Profile opened = open(profile);
    if (!opened) return false;
    const Profile srgb = openOrSrgb({}, false);
    for (const auto tag : colorantTags) {
        const auto* own = static_cast<const cmsCIEXYZ*>(cmsReadTag(opened.get(), tag));
        const auto* usual = static_cast<const cmsCIEXYZ*>(cmsReadTag(srgb.get(), tag));
        if (own == nullptr || std::hypot(own->X - usual->X, own->Y - usual->Y, own->Z - usual->Z) > 0.003) return false;
    }
    const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(opened.get(), cmsSigGreenTRCTag));
    return curve != nullptr && std::abs(cmsEvalToneCurveFloat(curve, 0.5F) - 0.214F) < 0.002F;
}

std::string srgbProfile() {
    return bytesOf(openOrSrgb({}, false));
}

std::string makeProfile(const std::string& name, const Chromaticities& chromaticities, const ToneCurve& curve,
                        int channels) {
    const auto point = [&](size_t i) { return cmsCIExyY{chromaticities[2 * i], chromaticities[2 * i + 1], 1}; };
    const cmsCIExyYTRIPLE primaries{point(0), point(1), point(2)};
    const cmsCIExyY white = point(3);
    // Little CMS numbers its forms of curve. The plain power passes negative light on when it is 1.
    const std::array parameters{curve.gamma, curve.a, curve.b, curve.c, curve.d};
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> built(
        cmsBuildParametricToneCurve(nullptr, curve.d > 0 ? 4 : 1, parameters.data()), cmsFreeToneCurve);
    if (!built) throw std::bad_alloc();
    const std::array curves{built.get(), built.get(), built.get()};
    const Profile profile(channels < 3 ? cmsCreateGrayProfile(cmsD50_xyY(), built.get())
                                       : cmsCreateRGBProfile(&white, &primaries, curves.data()),
                          cmsCloseProfile);
    return profile ? bytesOf(profile, name) : std::string();
}

std::string withSrgbCurve(const std::string& linearProfile) {
    const Profile linear = open(linearProfile);
    if (cmsGetColorSpace(linear.get()) == cmsSigGrayData) return {};
    const Profile encoded = openOrSrgb({}, false);
    for (const auto tag : colorantTags) {
        if (const void* colorant = cmsReadTag(linear.get(), tag)) cmsWriteTag(encoded.get(), tag, colorant);
    }
    // Writing nothing removes a tag. Colorants are relative to D50, so these two only described sRGB.
    for (const auto tag : {cmsSigChromaticityTag, cmsSigChromaticAdaptationTag})
        cmsWriteTag(encoded.get(), tag, cmsReadTag(linear.get(), tag));
    return bytesOf(encoded, "RGB with the sRGB curve");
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
    WritablePicture result(format);
    parallelFor(progress, format.size.height, [&](int y) {
        cmsDoTransform(transform.get(), picture.row<std::byte>(y).data(), result.row<std::byte>(y).data(),
                       format.size.width);
    });
    return result;
}

} // namespace flyaway
