#include "cli/shared_options.hpp"

#include <sstream>

#include "flyaway/fallback.hpp"
#include "selection/sources.hpp"

namespace flyaway::cli {
namespace {

std::string valueNameOf(const Setting& setting) {
    std::ostringstream name;
    switch (setting.kind) {
        case Setting::Kind::Switch: break;
        case Setting::Kind::Number: name << setting.range.low << ".." << setting.range.high; break;
        case Setting::Kind::Colour: name << "#RRGGBB"; break;
        case Setting::Kind::Size: name << "WxH"; break;
        case Setting::Kind::Text: name << "TEXT"; break;
        case Setting::Kind::Choice:
            for (const auto& choice : setting.choices)
                name << (&choice == setting.choices.data() ? "" : "|") << choice.name;
    }
    return name.str();
}

std::string helpOf(const Setting& setting) {
    std::ostringstream usual;
    std::visit([&](const auto& value) { usual << std::boolalpha << value; }, setting.get({}));
    return setting.help + (usual.str().empty() ? "" : " [" + usual.str() + "]");
}

} // namespace

void RunOptions::addTo(std::vector<Option>& options) {
    options.push_back(switchOption("--force", "Replace existing outputs, though never an input", force));
    options.push_back(textOption("--device", "A number from `devices`, or part of a name", device, "DEVICE"));
    options.push_back(switchOption("--json", "Print the result as one JSON object", json));
}

void runOnDevice(const Device& device, const std::function<void(Queue&, Notices)>& work) {
    Queue first(device);
    Notices notices;
    withFallback(first, notices, [&](Queue& queue) { work(queue, notices); });
}

void SettingOptions::addTo(std::vector<Option>& options) {
    constexpr std::array groups{"Trimap", "Matte", "Edge", "Colours", "Backdrop", "Export"};
    options.push_back(textOption(
        "--preset", "Settings saved from the window. It changes only those that it names, and flags override it",
        preset));
    for (const Setting& setting : settingsTable()) {
        if (setting.key == "source") continue; // The guide decides it.
        const auto take = [this, &setting](const std::string& text) {
            Setting::Value value = text;
            if (setting.kind == Setting::Kind::Switch) value = text == "true";
            if (setting.kind == Setting::Kind::Number) value = parseNumber(text);
            Settings trial;
            setting.set(trial, value);
            given[setting.key] = value;
        };
        const std::string name =
            "--" + setting.key + (setting.kind == Setting::Kind::Switch ? ",!--no-" + setting.key : "");
        options.push_back({.name = name,
                           .help = helpOf(setting),
                           .take = take,
                           .valueName = valueNameOf(setting),
                           .group = groups.at(static_cast<size_t>(setting.group))});
    }
    options.push_back(
        textOption("--backdrop-picture", "A picture to put behind the subject, scaled to cover", backdrop));
    options.back().group = "Backdrop";
}

Preset SettingOptions::changesTo(const Settings& settings) const {
    return withChoices(preset.empty() ? Preset() : readPreset(preset), given, !backdrop.empty(), settings);
}

void SettingOptions::applyTo(Settings& settings) const {
    settings = withPreset(settings, changesTo(settings));
}

std::string sourceFlags() {
    std::string list;
    for (const Source source : allSources()) {
        if (!kindOf(source).flag.empty()) list.append(list.empty() ? "--" : ", --").append(kindOf(source).flag);
    }
    return list.replace(list.rfind(','), 1, " and");
}

void addSourceOptions(std::vector<Option>& options, GuideFile& guide, std::optional<Source>& unguided, bool forBatch) {
    const size_t first = options.size();
    for (const Source source : allSources()) {
        const SourceKind& kind = kindOf(source);
        const std::string_view flag = forBatch ? kind.batchFlag : kind.flag;
        if (flag.empty()) continue;
        const auto take = [&guide, &unguided, source](const std::string& path) {
            if (!guide.path.empty() || unguided) throw Error("only one kind of guide can be given");
            if (!kindOf(source).guide) {
                unguided = source;
                return;
            }
            if (path.empty()) throw Error("expected a name");
            guide.path = path;
            guide.kind = source;
        };
        options.push_back({"--" + std::string(flag), kind.help, take, !kind.guide ? "" : forBatch ? "DIR" : "FILE"});
    }
    options.push_back(
        textOption("--mask-value", "The subject's class in a mask of several", guide.maskValue, "N|#RRGGBB"));
    options.push_back(switchOption("--invert-mask", "The subject is what the mask does not mark", guide.invertMask));
    options.push_back(choiceOption("--guide-orientation",
                                   "What the guide follows when the photo has an orientation tag", guide.orientation,
                                   {{"detect", GuideOrientation::Detect},
                                    {"upright", GuideOrientation::Upright},
                                    {"stored", GuideOrientation::Stored}}));
    for (Option& option : std::span(options).subspan(first)) option.group = "Guide";
}

} // namespace flyaway::cli
