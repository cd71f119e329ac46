#include "gui/document/settings_copy.hpp"

#include "pipeline/document_parts.hpp"

namespace flyaway::gui {

SettingsCopy SettingsCopy::of(const Document& document, const std::function<bool(const Setting&)>& takes) {
    SettingsCopy copy;
    for (const Setting& setting : settingsTable()) {
        if (takes(setting)) copy.values[setting.key] = setting.get(document.settings);
    }
    if (copy.values.contains("backdrop") && document.settings.backdrop.kind == BackdropKind::Picture)
        copy.backdrop = document.backdrop;
    return copy;
}

Document SettingsCopy::appliedTo(Document document) const {
    document.settings = withPreset(document.settings, values);
    if (const auto named = values.find("source"); named != values.end()) {
        const Source source = sourceNamed(std::get<std::string>(named->second));
        if (canStartFrom(source, document)) document.settings.trimap.source = source;
    }
    if (backdrop) document.backdrop = backdrop;
    return document;
}

void SettingsCopy::add(const SettingsCopy& later) {
    for (const auto& [key, value] : later.values) values[key] = value;
    if (later.backdrop) backdrop = later.backdrop;
}

} // namespace flyaway::gui
