#pragma once

#include <QStringList>
#include <QVariant>
#include <functional>

#include "flyaway/colour.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

/// One of a tool's options, as the options bar shows it. The functions below make them.
struct ToolField {
    enum class Kind { Slider, List, CheckBox, Colour, Button };

    struct Range {
        double low = 0;
        double high = 1;
        int decimals = 2;
        NumberField::Unit unit = NumberField::Unit::Share;
    };

    Kind kind;
    QString name;
    /// A number, an index, a bool or a QColor. A button only has `set` called.
    std::function<QVariant()> get;
    std::function<void(const QVariant&)> set;
    Range range;
    QStringList choices;
    /// It is greyed out while this is given and says no.
    std::function<bool()> enabled;
};

// These refer to a member of the tool.
ToolField sliderField(const QString& name, float& value, const ToolField::Range& range = {});
ToolField listField(const QString& name, int& index, const QStringList& choices);
ToolField checkField(const QString& name, bool& value);
ToolField colourField(const QString& name, Colour& value);
ToolField buttonField(const QString& name, const std::function<void()>& act);

} // namespace flyaway::gui
