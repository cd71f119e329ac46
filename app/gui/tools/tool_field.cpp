#include "gui/tools/tool_field.hpp"

#include <QColor>

namespace flyaway::gui {
namespace {

template <class Value>
ToolField fieldOf(ToolField::Kind kind, const QString& name, Value& value) {
    return {.kind = kind,
            .name = name,
            .get = [&value] { return QVariant(value); },
            .set = [&value](const QVariant& edited) { value = edited.value<Value>(); }};
}

} // namespace

ToolField sliderField(const QString& name, float& value, const ToolField::Range& range) {
    ToolField field = fieldOf(ToolField::Kind::Slider, name, value);
    field.range = range;
    return field;
}

ToolField listField(const QString& name, int& index, const QStringList& choices) {
    ToolField field = fieldOf(ToolField::Kind::List, name, index);
    field.choices = choices;
    return field;
}

ToolField checkField(const QString& name, bool& value) {
    return fieldOf(ToolField::Kind::CheckBox, name, value);
}

ToolField colourField(const QString& name, Colour& value) {
    return {.kind = ToolField::Kind::Colour,
            .name = name,
            .get = [&value] { return QVariant(QColor(value.red, value.green, value.blue)); },
            .set =
                [&value](const QVariant& edited) {
                    const auto colour = edited.value<QColor>();
                    value = {static_cast<uint8_t>(colour.red()), static_cast<uint8_t>(colour.green()),
                             static_cast<uint8_t>(colour.blue())};
                }};
}

ToolField buttonField(const QString& name, const std::function<void()>& act) {
    return {.kind = ToolField::Kind::Button,
            .name = name,
            .get = [] { return QVariant(); },
            .set = [act](const QVariant& /*none*/) { act(); }};
}

} // namespace flyaway::gui
