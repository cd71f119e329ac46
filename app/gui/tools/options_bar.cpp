#include "gui/tools/options_bar.hpp"

#include <QActionGroup>
#include <QCheckBox>
#include <QColorDialog>
#include <QMenu>
#include <QPushButton>

#include "flyaway/settings_table.hpp"
#include "gui/document/workspace.hpp"
#include "gui/text.hpp"
#include "gui/tools/tool_bars.hpp"
#include "pipeline/document_parts.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

struct Control {
    QWidget* widget = nullptr;
    std::function<void(const QVariant&)> show = [](const QVariant& /*value*/) {};
};

template <class Button>
Button* newButton(const QString& text) {
    auto* button = new Button(text);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

Control colourControl(const ToolField& field, const std::function<void(const QVariant&)>& set) {
    auto* button = newButton<QPushButton>({});
    QObject::connect(button, &QPushButton::clicked, button, [button, field, set] {
        const QColor chosen = QColorDialog::getColor(field.get().value<QColor>(), button->window(), field.name);
        if (chosen.isValid()) set(chosen);
    });
    button->setIconSize({32, 14});
    return {button, [button](const QVariant& value) {
                QPixmap swatch(button->iconSize());
                swatch.fill(value.value<QColor>());
                button->setIcon(swatch);
            }};
}

Control controlOf(const ToolField& field, const std::function<void(const QVariant&)>& set) {
    switch (field.kind) {
        case ToolField::Kind::Slider: {
            const auto [low, high, decimals, unit] = field.range;
            auto* number = new NumberField(field.name, low, high, decimals, unit, field.get().toDouble());
            QObject::connect(number, &NumberField::edited, number, [set](double value) { set(value); });
            return {number, [number](const QVariant& value) { number->setValue(value.toDouble()); }};
        }
        case ToolField::Kind::List: {
            auto* list = new QComboBox;
            list->addItems(field.choices);
            QObject::connect(list, &QComboBox::activated, list, [set](int index) { set(index); });
            return {list, [list](const QVariant& value) { list->setCurrentIndex(value.toInt()); }};
        }
        case ToolField::Kind::CheckBox: {
            auto* box = newButton<QCheckBox>(field.name);
            QObject::connect(box, &QCheckBox::clicked, box, [set](bool checked) { set(checked); });
            return {box, [box](const QVariant& value) { box->setChecked(value.toBool()); }};
        }
        case ToolField::Kind::Colour: return colourControl(field, set);
        case ToolField::Kind::Button: break;
    }
    auto* button = newButton<QPushButton>(field.name);
    QObject::connect(button, &QPushButton::clicked, button, [set] { set({}); });
    return {button};
}

} // namespace

OptionsBar::OptionsBar(Workspace& space, const ToolBox& tools) {
    fix(*this, "options", tr("Tool Options"));
    addSources(space);
    addSeparator();
    for (const auto& tool : tools.all()) {
        for (const ToolField& field : tool->fields()) addToolField(*tool, field, tools);
    }
}

void OptionsBar::addSources(Workspace& space) {
    const Setting& source = settingNamed("source");
    auto* sources = new QActionGroup(this);
    for (const auto& choice : source.choices) {
        QAction* action = addChoice(*sources, translated(choice.label), {});
        action->setObjectName(choice.name.c_str());
        connect(action, &QAction::triggered, this, [&space, &source, &choice] {
            Settings settings = space.document().settings;
            source.set(settings, choice.name);
            space.editor().changeSettings(settings, translated(choice.label));
        });
    }
    auto* button = newButton<QPushButton>({});
    button->setMenu(new QMenu(button));
    button->menu()->addActions(sources->actions());
    addField(*this, translated(source.label), button);
    const auto showSource = [&space, sources, button] {
        const Document& document = space.document();
        for (const Source each : allSources()) {
            QAction* action = sources->actions().at(static_cast<int>(each));
            action->setVisible(canStartFrom(each, document));
            if (each != document.settings.trimap.source) continue;
            action->setChecked(true);
            button->setText(action->text());
        }
    };
    connect(&space, &Workspace::changed, this, showSource);
    showSource();
}

void OptionsBar::addToolField(Tool& tool, const ToolField& field, const ToolBox& tools) {
    const Control control = controlOf(field, [&tool, set = field.set](const QVariant& value) {
        set(value);
        emit tool.changed();
    });
    const bool namesItself = field.kind == ToolField::Kind::CheckBox || field.kind == ToolField::Kind::Button;
    QAction* action = addField(*this, namesItself ? QString() : field.name, control.widget);
    control.widget->setAccessibleName(field.name);
    const auto showField = [&tool, &tools, field, control, action] {
        action->setVisible(&tools.current() == &tool);
        if (!action->isVisible()) return;
        control.show(field.get());
        if (field.enabled) control.widget->setEnabled(field.enabled());
    };
    connect(&tool, &Tool::changed, this, showField);
    connect(&tools, &ToolBox::chosen, this, showField);
    showField();
}

} // namespace flyaway::gui
