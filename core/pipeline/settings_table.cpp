#include "flyaway/settings_table.hpp"

#include <charconv>
#include <cmath>

#include "base/translatable.hpp"
#include "io/limits.hpp"
#include "pipeline/screen_search.hpp"
#include "pipeline/setting_binding.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

using enum Setting::Group;
using enum Setting::Unit;

Setting when(bool (*applies)(const Settings&), Setting setting) {
    setting.applies = applies;
    return setting;
}

/// It applies with the sources that list it.
Setting ofSources(Setting setting) {
    setting.applies = [key = setting.key](const Settings& s) { return kindOf(s.trimap.source).uses(key); };
    return setting;
}

std::vector<Setting::Choice> sourceChoices() {
    std::vector<Setting::Choice> choices;
    for (const Source source : allSources())
        choices.push_back({std::string(kindOf(source).name), kindOf(source).label});
    return choices;
}

bool solves(const Settings& s) {
    return kindOf(s.trimap.source).givenMatte == nullptr;
}
bool onColour(const Settings& s) {
    return s.backdrop.kind == BackdropKind::Colour || s.backdrop.kind == BackdropKind::Picture;
}
bool onBlur(const Settings& s) {
    return s.backdrop.kind == BackdropKind::Blur || s.backdrop.kind == BackdropKind::Lens;
}
bool hasShadow(const Settings& s) {
    return s.backdrop.shadow > 0;
}
bool onPicture(const Settings& s) {
    return s.backdrop.kind == BackdropKind::Picture;
}
bool hasOutline(const Settings& s) {
    return s.outline.width > 0;
}
bool despills(const Settings& s) {
    return s.cleanColours && looksForScreen(s);
}
bool toSubject(const Settings& s) {
    return s.output.crop == Crop::Subject;
}
bool toCanvas(const Settings& s) {
    return s.output.crop == Crop::Canvas;
}
bool offCanvas(const Settings& s) {
    return !toCanvas(s);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): a member cannot stand in them
#define FIELD(member) +[](Settings& s) -> auto& { return s.member; }

std::vector<Setting> makeTable() {
    const auto ranged = [](Setting setting, Setting::Range range) {
        setting.range = range;
        return setting;
    };
    const auto number = [&](Setting setting, float& (*field)(Settings&), Setting::Range range) {
        return bind(ranged(std::move(setting), range), field);
    };
    const auto choice = [](Setting setting, auto field, std::vector<Setting::Choice> choices) {
        setting.choices = std::move(choices);
        return bind(std::move(setting), field);
    };
    return {
        choice({"source", Trimap, tr("Start from"), tr("What tells the subject from the background")},
               FIELD(trimap.source), sourceChoices()),
        ofSources(number(
            {"strength", Trimap, tr("Caution"),
             tr("More caution trusts strokes less far from where they were painted, and treats the rest as edge")},
            FIELD(trimap.leastStrength), {0, 1})),
        ofSources(number({"band", Trimap, tr("Edge width"),
                          tr("How wide a strip along the outline is searched for hair and soft edges")},
                         FIELD(trimap.bandWidth), {0.2, 4})),
        ofSources(number({"tolerance", Trimap, tr("Tolerance"),
                          tr("How far a colour may be from the plain backdrop's and still be removed")},
                         FIELD(trimap.tolerance), {0.01, 0.4})),
        ofSources(bind({"gaps", Trimap, tr("Clear enclosed gaps"),
                        tr("Also remove the plain backdrop where it shows through the subject, as inside a handle")},
                       FIELD(trimap.openGaps))),
        ofSources(choice({"cast-shadow", Trimap, tr("Original shadow"),
                          tr("Remove the shadow that was photographed on the plain backdrop, or keep it, see-through")},
                         FIELD(castShadow), {{"drop", tr("Remove")}, {"keep", tr("Keep")}})),
        when(solves, choice({"quality", Matte, tr("Quality"),
                             tr("Fast is a quick draft. Best finds finer hair and cleaner outlines")},
                            FIELD(quality), {{"fast", tr("Fast")}, {"best", tr("Best")}})),

        number({"remove-specks", Edge, tr("Remove specks"), tr("Remove stray specks of up to this many pixels")},
               FIELD(edge.specks), {0, 100'000, 0, 2}),
        number({"fill-holes", Edge, tr("Fill holes"), tr("Fill holes of up to this many pixels")}, FIELD(edge.holes),
               {0, 100'000, 0, 2}),
        number({"smooth", Edge, tr("Smooth"), tr("Round off the outline over this many pixels")}, FIELD(edge.smooth),
               {0, 100, 1, 1}),
        number({"shift", Edge, tr("Shift edge"), tr("Move the edge out by this many pixels, or in if negative")},
               FIELD(edge.shift), {-200, 200, 1, 1}),
        number({"feather", Edge, tr("Feather"), tr("Soften the edge, as a Gaussian blur of this many pixels does")},
               FIELD(edge.feather), {0, 250, 1, 1}),
        number({"contrast", Edge, tr("Contrast"), tr("Make soft edges crisper by this factor")}, FIELD(edge.contrast),
               {1, 20}),
        number({"black-point", Edge, tr("Black point"),
                tr("Whatever is fainter than this becomes fully transparent. It clears haze")},
               FIELD(edge.blackPoint), {0, 1}),
        number({"white-point", Edge, tr("White point"), tr("Whatever is more opaque than this becomes fully solid")},
               FIELD(edge.whitePoint), {0, 1}),
        bind({"invert", Edge, tr("Invert"), tr("Swap subject and background")}, FIELD(edge.invert)),
        bind({"expression", Edge, tr("Expression"), tr("A formula of the matte a and the photo, such as pow(a, 0.8)")},
             FIELD(edge.expression)),

        bind({"clean-colours", Colours, tr("Clean colours"),
              tr("Take the old background's colour out of hair and soft edges")},
             FIELD(cleanColours)),
        number({"decontaminate", Colours, tr("Decontaminate"),
                tr("Give hair and soft edges the colour of the solid subject nearby, against fringes")},
               FIELD(repair.decontaminate), {0, 1}),
        ofSources(
            bind({"find-screen", Colours, tr("Green or blue screen"),
                  tr("The photo was shot on a green or blue screen, which is to be keyed and its spill taken off")},
                 FIELD(repair.findScreen))),
        when(despills, number({"despill", Colours, tr("Despill"),
                               tr("How much of a green or blue screen's colour is taken off the subject")},
                              FIELD(repair.despill), {0, 1})),
        choice(
            {"blend", Colours, tr("Blending"),
             tr("Make soft edges look right in Photoshop and browsers, or in compositors that work in linear light")},
            FIELD(blend), {{"encoded", tr("Like Photoshop")}, {"linear", tr("Linear light")}}),

        choice({"backdrop", Backdrop, tr("Backdrop"), tr("What lies behind the subject in a composite")},
               FIELD(backdrop.kind),
               {{"colour", tr("Solid colour")},
                {"picture", tr("Picture")},
                {"blur", tr("Blurred photo")},
                {"lens", tr("Lens blur")}}),
        when(onColour, bind({"backdrop-colour", Backdrop, tr("Colour"), tr("The backdrop's colour, in sRGB")},
                            FIELD(backdrop.colour))),
        when(onBlur, number({"backdrop-blur", Backdrop, tr("Blur"),
                             tr("How far the photo's own background is blurred, in pixels")},
                            FIELD(backdrop.blur), {0.5, 500, 1, 1})),
        when(onPicture, number({"backdrop-scale", Backdrop, tr("Picture size"),
                                tr("The backdrop picture's size, in percent of the size that covers the canvas")},
                               FIELD(backdrop.picture.scale), {10, 1000, 1, 0, Percent})),
        when(onPicture, number({"backdrop-x", Backdrop, tr("Picture right"),
                                tr("Move the backdrop picture right by this percentage of the canvas's width")},
                               FIELD(backdrop.picture.x), {-500, 500, 1, 0, Percent})),
        when(onPicture, number({"backdrop-y", Backdrop, tr("Picture down"),
                                tr("Move the backdrop picture down by this percentage of the canvas's height")},
                               FIELD(backdrop.picture.y), {-500, 500, 1, 0, Percent})),
        number({"contact-shadow", Backdrop, tr("Contact shadow"),
                tr("The strength of the shadow where the subject meets the ground, in a composite")},
               FIELD(backdrop.contactShadow), {0, 1}),
        number({"shadow", Backdrop, tr("Drop shadow"), tr("The opacity of a drop shadow in a composite")},
               FIELD(backdrop.shadow), {0, 1}),
        when(hasShadow,
             number({"shadow-blur", Backdrop, tr("Softness"), tr("How far the drop shadow is blurred, in pixels")},
                    FIELD(backdrop.shadowBlur), {0, 500, 1, 1})),
        when(hasShadow,
             number({"shadow-x", Backdrop, tr("Offset right"), tr("How far the drop shadow falls to the right")},
                    FIELD(backdrop.shadowX), {-1000, 1000, 0, 1})),
        when(hasShadow, number({"shadow-y", Backdrop, tr("Offset down"), tr("How far the drop shadow falls down")},
                               FIELD(backdrop.shadowY), {-1000, 1000, 0, 1})),
        number({"outline", Backdrop, tr("Sticker outline"),
                tr("The width of a solid border around the cut-out, in exported pixels")},
               FIELD(outline.width), {0, 500, 1, 0, ExportedPixels}),
        when(hasOutline, bind({"outline-colour", Backdrop, tr("Outline colour"), tr("The outline's colour, in sRGB")},
                              FIELD(outline.colour))),

        choice({"depth", Export, tr("Bit depth"), tr("Bits per channel. 32 is floating point")}, FIELD(output.depth),
               {{"same", tr("Same as the photo")},
                {"8", tr("8 bits")},
                {"16", tr("16 bits")},
                {"32", tr("32-bit float")}}),
        number({"file-quality", Export, tr("File quality"),
                tr("Below 100, WebP and JPEG XL are lossy. JPEG takes 100 as 95")},
               FIELD(output.quality), {1, 100, 0, 0, Percent}),
        bind({"srgb", Export, tr("Convert to sRGB"),
              tr("Convert colours to sRGB in place of keeping the photo's profile")},
             FIELD(output.toSrgb)),
        choice({"crop", Export, tr("Crop"), tr("Crop to the subject, or centre it on a canvas")}, FIELD(output.crop),
               {{"none", tr("None")}, {"subject", tr("To the subject")}, {"canvas", tr("Centre on a canvas")}}),
        when(toSubject, number({"margin", Export, tr("Margin"), tr("Pixels left around a cropped subject")},
                               FIELD(output.margin), {0, 2000, 0, 1})),
        when(toCanvas,
             bind({"canvas", Export, tr("Canvas size"), tr("The canvas in pixels, as WxH")}, FIELD(output.canvas))),
        when(toCanvas,
             number({"fill", Export, tr("Subject fills"), tr("The percentage of the canvas that the subject spans")},
                    FIELD(output.fill), {10, 100, 0, 0, Percent})),
        when(offCanvas,
             bind({"size", Export, tr("Fit within"), tr("Scale to fit within WxH pixels, keeping the shape")},
                  FIELD(output.size))),
        number({"subject-scale", Export, tr("Scale subject"), tr("Scale the subject on the canvas, in percent")},
               FIELD(output.subject.scale), {10, 1000, 1, 0, Percent}),
        number({"subject-x", Export, tr("Move right"),
                tr("Move the subject right by this percentage of the canvas's width")},
               FIELD(output.subject.x), {-500, 500, 1, 0, Percent}),
        number({"subject-y", Export, tr("Move down"),
                tr("Move the subject down by this percentage of the canvas's height")},
               FIELD(output.subject.y), {-500, 500, 1, 0, Percent}),
    };
}

} // namespace

std::span<const Setting> settingsTable() {
    static const std::vector<Setting> table = makeTable();
    return table;
}

const Setting& settingNamed(std::string_view key) {
    const auto found = std::ranges::find(settingsTable(), key, &Setting::key);
    if (found == settingsTable().end()) throw Error("there is no setting \"" + std::string(key) + "\"");
    return *found;
}

Settings Settings::scaled(float scale) const {
    Settings result = *this;
    for (const Setting& setting : settingsTable()) {
        const auto& [low, high, decimals, dimension, unit] = setting.range;
        if (dimension > 0)
            setting.set(result,
                        std::clamp(std::get<double>(setting.get(*this)) * std::pow(scale, dimension), low, high));
    }
    return result;
}

Size parseSize(const std::string& text) {
    int64_t width = 0;
    int64_t height = 0;
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, width).ptr;
    if (cross == end || (*cross != 'x' && *cross != 'X') || std::from_chars(cross + 1, end, height).ptr != end) {
        throw Error("expected a size such as 2000x1500");
    }
    checkPictureSize(width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

} // namespace flyaway
