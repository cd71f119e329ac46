// How a field of each type is read and written as a Setting::Value, for settings_table.cpp.
#pragma once

#include <charconv>
#include <format>

#include "flyaway/error.hpp"
#include "flyaway/settings_table.hpp"
#include "pipeline/edge.hpp"

namespace flyaway {

template <class Type>
Type expect(const Setting::Value& value, const std::string& what) {
    if (!std::holds_alternative<Type>(value)) throw Error("expected " + what);
    return std::get<Type>(value);
}

/// Fills in the kind and the accessors from the type of a field.
template <class Field>
Setting bind(Setting setting, Field& (*field)(Settings&)) {
    const auto read = [field](const Settings& settings) -> const Field& {
        return field(const_cast<Settings&>(settings));
    };
    if constexpr (std::is_same_v<Field, bool>) {
        setting.get = read;
        setting.set = [field](Settings& settings, const Setting::Value& value) {
            field(settings) = expect<bool>(value, "true or false");
        };
    } else if constexpr (std::is_same_v<Field, float>) {
        setting.kind = Setting::Kind::Number;
        // By way of its shortest text, so that 0.1F is stored as 0.1.
        setting.get = [read](const Settings& settings) {
            std::array<char, 32> text{};
            double number = 0;
            std::from_chars(text.data(), std::to_chars(text.begin(), text.end(), read(settings)).ptr, number);
            return number;
        };
        setting.set = [field, range = setting.range](Settings& settings, const Setting::Value& value) {
            const std::string allowed = std::format("a number from {:g} to {:g}", range.low, range.high);
            const double number = expect<double>(value, allowed);
            if (!(number >= range.low && number <= range.high)) throw Error("expected " + allowed);
            field(settings) = static_cast<float>(number);
        };
    } else if constexpr (std::is_enum_v<Field>) {
        setting.kind = Setting::Kind::Choice;
        setting.get = [read, choices = setting.choices](const Settings& settings) {
            return choices[static_cast<size_t>(read(settings))].name;
        };
        setting.set = [field, choices = setting.choices](Settings& settings, const Setting::Value& value) {
            std::string allowed;
            for (const auto& choice : choices) allowed += (allowed.empty() ? "one of " : ", ") + choice.name;
            const auto found = std::ranges::find(choices, expect<std::string>(value, allowed), &Setting::Choice::name);
            if (found == choices.end()) throw Error("expected " + allowed);
            field(settings) = static_cast<Field>(found - choices.begin());
        };
    } else if constexpr (std::is_same_v<Field, Colour>) {
        setting.kind = Setting::Kind::Colour;
        setting.get = [read](const Settings& settings) { return toString(read(settings)); };
        setting.set = [field](Settings& settings, const Setting::Value& value) {
            const auto colour = parseColour(expect<std::string>(value, "a colour"));
            if (!colour) throw Error("expected #rrggbb, white or black");
            field(settings) = *colour;
        };
    } else if constexpr (std::is_same_v<Field, Size>) {
        setting.kind = Setting::Kind::Size;
        setting.get = [read](const Settings& settings) {
            return read(settings) == Size{} ? "" : toString(read(settings));
        };
        setting.set = [field, read](Settings& settings, const Setting::Value& value) {
            const auto text = expect<std::string>(value, "a size");
            field(settings) = text.empty() ? read(Settings{}) : parseSize(text);
        };
    } else {
        setting.kind = Setting::Kind::Text;
        setting.get = read;
        setting.set = [field](Settings& settings, const Setting::Value& value) {
            checkEdgeExpression(expect<std::string>(value, "text"));
            field(settings) = std::get<std::string>(value);
        };
    }
    return setting;
}

} // namespace flyaway
