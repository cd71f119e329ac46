#pragma once

#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "flyaway/settings.hpp"

namespace flyaway {

/// The one declaration of a setting, from which its widget, its flag and its field in a project are made.
struct Setting {
    enum class Group { Trimap, Matte, Edge, Colours, Backdrop, Export };
    enum class Kind { Switch, Number, Choice, Text, Colour, Size };
    /// A switch is a bool and a number a double. A choice is its name, and a colour or a size is text.
    using Value = std::variant<bool, double, std::string>;

    /// What a number without a dimension is. The window shows a factor that goes up to 1 as a percentage.
    enum class Unit { Factor, Percent, ExportedPixels };

    struct Range {
        double low = 0;
        double high = 1;
        int decimals = 2;
        /// 1 for a length in photo pixels, and 2 for an area.
        int dimension = 0;
        Unit unit = Unit::Factor;
    };

    struct Choice {
        std::string name;
        const char* label;
    };

    /// The flag without its dashes, and the field's name.
    std::string key;
    Group group = Group::Matte;
    /// English, for the window to translate in the context "flyaway".
    const char* label = "";
    const char* help = "";
    Kind kind = Kind::Switch;
    Range range;
    std::vector<Choice> choices;
    std::function<Value(const Settings&)> get;
    /// Throws an Error that says what is allowed.
    std::function<void(Settings&, const Value&)> set;
    /// Whether it has any effect, given the others.
    std::function<bool(const Settings&)> applies = [](const Settings&) { return true; };
};

std::span<const Setting> settingsTable();
const Setting& settingNamed(std::string_view key);

/// From WxH, within the limits on pictures. Throws an Error.
Size parseSize(const std::string& text);

} // namespace flyaway
