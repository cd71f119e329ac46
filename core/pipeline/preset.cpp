#include "flyaway/preset.hpp"

#include <nlohmann/json.hpp>

#include "flyaway/error.hpp"
#include "flyaway/pending_file.hpp"
#include "flyaway/photo.hpp"

namespace flyaway {
namespace {

Preset parsePreset(std::string_view text) {
    const auto object = nlohmann::json::parse(text, nullptr, false);
    if (!object.is_object()) throw Error("the settings are not a JSON object");
    Preset preset;
    Settings trial;
    for (const auto& [key, value] : object.items()) {
        const Setting& setting = settingNamed(key);
        if (value.is_boolean()) {
            preset[key] = value.get<bool>();
        } else if (value.is_number()) {
            preset[key] = value.get<double>();
        } else {
            preset[key] = value.is_string() ? value.get<std::string>() : "?";
        }
        try {
            setting.set(trial, preset[key]);
        } catch (const Error& failure) {
            throw Error("the setting \"" + key + "\" is wrong: " + failure.what());
        }
    }
    return preset;
}

} // namespace

std::string settingsToJson(const Settings& settings) {
    nlohmann::ordered_json object;
    for (const Setting& setting : settingsTable()) {
        std::visit([&](const auto& value) { object[setting.key] = value; }, setting.get(settings));
    }
    return object.dump();
}

Settings settingsFromJson(std::string_view text) {
    Settings settings;
    for (const auto& [key, value] : parsePreset(text)) settingNamed(key).set(settings, value);
    return settings;
}

Settings withPreset(Settings settings, const Preset& preset) {
    for (const auto& [key, value] : preset) {
        if (key != "source") settingNamed(key).set(settings, value);
    }
    return settings;
}

Preset withChoices(Preset changes, const Preset& given, bool withPicture, const Settings& settings) {
    // A choice that would otherwise do nothing switches on what it belongs to.
    if (given.contains("backdrop-colour")) changes["backdrop"] = "colour";
    if (withPicture) changes["backdrop"] = "picture";
    if (given.contains("backdrop-blur"))
        changes["backdrop"] = withPreset(settings, changes).backdrop.kind == BackdropKind::Lens ? "lens" : "blur";
    if (given.contains("despill")) changes["find-screen"] = true;
    if (given.contains("margin")) changes["crop"] = "subject";
    if (given.contains("canvas") || given.contains("fill")) changes["crop"] = "canvas";
    for (const auto& [key, value] : given) changes[key] = value;
    return changes;
}

Preset changesBetween(const Settings& from, const Settings& to) {
    Preset changes;
    for (const Setting& setting : settingsTable()) {
        if (setting.get(from) != setting.get(to)) changes[setting.key] = setting.get(to);
    }
    return changes;
}

Preset readPreset(const std::filesystem::path& path) {
    const Bytes text = readFile(path);
    try {
        return parsePreset(*text);
    } catch (const Error& failure) {
        throw Error(path, failure.what());
    }
}

void writePreset(const std::filesystem::path& path, const Settings& settings) {
    writeTextFile(path, nlohmann::ordered_json::parse(settingsToJson(settings)).dump(2) + "\n");
}

} // namespace flyaway
