#include "pipeline/preset.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/pending_file.hpp"
#include "io/photo.hpp"
#include "pipeline/settings_table.hpp"

namespace flyaway {

std::string settingsToJson(const Settings& settings) {
    nlohmann::ordered_json object;
    for (const Setting& setting : settingsTable()) {
        std::visit([&](const auto& value) { object[setting.key] = value; }, setting.get(settings));
    }
    return object.dump();
}

Settings settingsFromJson(std::string_view text) {
    const auto object = nlohmann::json::parse(text, nullptr, false);
    if (!object.is_object()) throw Error("the settings are not a JSON object");
    Settings settings;
    for (const auto& [key, value] : object.items()) {
        const Setting& setting = settingNamed(key);
        try {
            if (value.is_boolean()) {
                setting.set(settings, value.get<bool>());
            } else if (value.is_number()) {
                setting.set(settings, value.get<double>());
            } else {
                setting.set(settings, value.is_string() ? value.get<std::string>() : "?");
            }
        } catch (const Error& failure) {
            throw Error("the setting \"" + key + "\" is wrong: " + failure.what());
        }
    }
    return settings;
}

Settings readPreset(const std::filesystem::path& path) {
    const Bytes text = readFile(path);
    try {
        return settingsFromJson(*text);
    } catch (const Error& failure) {
        throw Error(path, failure.what());
    }
}

void writePreset(const std::filesystem::path& path, const Settings& settings) {
    writeTextFile(path, nlohmann::ordered_json::parse(settingsToJson(settings)).dump(2) + "\n");
}

} // namespace flyaway
