#include "gui/panels/settings_form.hpp"

#include <QCheckBox>
#include <QColorDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

QString textOf(const Setting::Value& value) {
    return QString::fromStdString(std::get<std::string>(value));
}

} // namespace

SettingsForm::SettingsForm(std::initializer_list<Setting::Group> groups)
    : form_(new QFormLayout(this)), problem_(plainLabel({}, "problem")) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(5);
    for (const Setting& setting : settingsTable()) {
        // The source has buttons of its own above the canvas.
        if (std::ranges::count(groups, setting.group) == 0 || setting.key == "source") continue;
        QWidget* field = rows_.emplace_back(makeRow(setting)).field;
        field->setObjectName(setting.key.c_str());
        field->setAccessibleName(translated(setting.label));
        field->setToolTip(translated(setting.help));
        auto* label = plainLabel(setting.kind == Setting::Kind::Switch ? QString() : translated(setting.label));
        label->setMinimumWidth(fontMetrics().horizontalAdvance("Remove specks"));
        form_->addRow(label, field);
    }
    problem_->setWordWrap(true);
    form_->addRow(problem_);
    setSettings(settings_);
}

SettingsForm::Row SettingsForm::makeRow(const Setting& setting) {
    const auto edit = [this, &setting](const Setting::Value& value) { take(setting, value); };
    switch (setting.kind) {
        case Setting::Kind::Switch: {
            auto* box = new QCheckBox(translated(setting.label));
            connect(box, &QCheckBox::clicked, this, edit);
            return {&setting, box, [box](const auto& value) { box->setChecked(std::get<bool>(value)); }};
        }
        case Setting::Kind::Number: {
            auto* number = new NumberField(translated(setting.label), setting.range.low, setting.range.high,
                                           setting.range.decimals);
            connect(number, &NumberField::edited, this, edit);
            return {&setting, number, [number](const auto& value) { number->setValue(std::get<double>(value)); }};
        }
        case Setting::Kind::Choice: {
            auto* list = new QComboBox;
            for (const auto& choice : setting.choices) list->addItem(translated(choice.label), choice.name.c_str());
            connect(list, &QComboBox::activated, this,
                    [edit, &setting](int index) { edit(setting.choices[index].name); });
            return {&setting, list,
                    [list](const auto& value) { list->setCurrentIndex(list->findData(textOf(value))); }};
        }
        case Setting::Kind::Colour: {
            auto* button = new QPushButton;
            connect(button, &QPushButton::clicked, this, [this, edit, button] {
                if (const QColor colour = QColorDialog::getColor(button->text(), this); colour.isValid())
                    edit(colour.name().toStdString());
            });
            const auto show = [button](const auto& value) {
                // Each new icon would stay in Qt's pixmap cache.
                if (button->text() == textOf(value)) return;
                QPixmap swatch(button->iconSize());
                swatch.fill(textOf(value));
                button->setIcon(swatch);
                button->setText(textOf(value));
            };
            return {&setting, button, show};
        }
        case Setting::Kind::Size:
        case Setting::Kind::Text: break;
    }
    auto* line = new QLineEdit;
    line->setPlaceholderText(setting.kind == Setting::Kind::Size ? tr("The full size, or such as 2000x2000")
                                                                 : "pow(a, 0.8)");
    connect(line, &QLineEdit::editingFinished, this, [edit, line] { edit(line->text().trimmed().toStdString()); });
    return {&setting, line, [line](const auto& value) { line->setText(textOf(value)); }};
}

void SettingsForm::take(const Setting& setting, const Setting::Value& value) {
    try {
        Settings changed = settings_;
        setting.set(changed, value);
        setSettings(changed);
        emit edited(translated(setting.label), setting.key.c_str());
    } catch (const Error& failure) {
        problem_->setText(translated(setting.label) + ": " + failure.what());
        form_->setRowVisible(problem_, true);
    }
}

void SettingsForm::setSettings(const Settings& settings) {
    settings_ = settings;
    for (const Row& row : rows_) {
        row.show(row.setting->get(settings_));
        const bool applies = row.setting->applies(settings_);
        if (row.field->isVisibleTo(this) != applies) form_->setRowVisible(row.field, applies);
    }
    form_->setRowVisible(problem_, false);
}

} // namespace flyaway::gui
