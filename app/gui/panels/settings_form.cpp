#include "gui/panels/settings_form.hpp"

#include <QCheckBox>
#include <QColorDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "gui/slider.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

QString textOf(const Setting::Value& value) {
    return QString::fromStdString(std::get<std::string>(value));
}

NumberField::Unit unitOf(const Setting::Range& range) {
    using enum NumberField::Unit;
    if (range.dimension == 2) return Area;
    if (range.dimension == 1 || range.unit == Setting::Unit::ExportedPixels) return Pixels;
    return range.unit == Setting::Unit::Percent ? Percent : range.high <= 1 ? Share : Factor;
}

} // namespace

SettingsForm::SettingsForm(std::initializer_list<Setting::Group> groups)
    : SettingsForm([groups](const Setting& setting) { return std::ranges::contains(groups, setting.group); }) {}

SettingsForm::SettingsForm(const std::function<bool(const Setting&)>& holds)
    : form_(new QFormLayout(this)), problem_(plainLabel({}, "problem")) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(3);
    // One width for every label, so that forms above each other line up.
    int labelWidth = 0;
    for (const Setting& setting : settingsTable()) {
        if (setting.kind != Setting::Kind::Switch)
            labelWidth = std::max(labelWidth, fontMetrics().horizontalAdvance(translated(setting.label)));
    }
    for (const Setting& setting : settingsTable()) {
        // The source has buttons of its own above the canvas.
        if (!holds(setting) || setting.key == "source") continue;
        QWidget* field = rows_.emplace_back(makeRow(setting)).field;
        field->setObjectName(setting.key.c_str());
        field->setAccessibleName(translated(setting.label));
        // As markup, it is wrapped.
        const QString reset = setting.kind == Setting::Kind::Number ? tr("Double-click the slider to reset it.") : "";
        field->setToolTip(QString("<p>%1. %2</p>").arg(translated(setting.help).toHtmlEscaped(), reset));
        auto* label = plainLabel(setting.kind == Setting::Kind::Switch ? QString() : translated(setting.label));
        label->setMinimumWidth(labelWidth + 2);
        label->setToolTip(field->toolTip());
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
            auto* number =
                new NumberField(translated(setting.label), setting.range.low, setting.range.high,
                                setting.range.decimals, unitOf(setting.range), std::get<double>(setting.get({})));
            connect(number, &NumberField::edited, this, edit);
            return {&setting, number, [number](const auto& value) { number->setValue(std::get<double>(value)); }};
        }
        case Setting::Kind::Choice: {
            auto* list = new QComboBox;
            ignoreWheelUnlessFocused(*list);
            for (const auto& choice : setting.choices) list->addItem(translated(choice.label), choice.name.c_str());
            connect(list, &QComboBox::activated, this,
                    [edit, &setting](int index) { edit(setting.choices[index].name); });
            return {&setting, list,
                    [list](const auto& value) { list->setCurrentIndex(list->findData(textOf(value))); }};
        }
        case Setting::Kind::Colour: {
            auto* button = new QPushButton;
            button->setAutoDefault(false);
            button->setProperty("swatch", true);
            button->setIconSize({28, 14});
            connect(button, &QPushButton::clicked, this, [this, edit, button] {
                if (const QColor colour = QColorDialog::getColor(button->text().trimmed(), this, tr("Colour"));
                    colour.isValid())
                    edit(colour.name().toStdString());
            });
            const auto show = [button](const auto& value) {
                // Each new icon would stay in Qt's pixmap cache.
                if (button->text().trimmed() == textOf(value)) return;
                QPixmap swatch(button->iconSize());
                swatch.fill(textOf(value));
                button->setIcon(swatch);
                button->setText(" " + textOf(value));
            };
            return {&setting, button, show};
        }
        case Setting::Kind::Size:
        case Setting::Kind::Text: break;
    }
    auto* line = new QLineEdit;
    line->setPlaceholderText(setting.kind == Setting::Kind::Size ? tr("such as 2000x2000")
                                                                 : tr("such as %1").arg("pow(a, 0.8)"));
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

bool SettingsForm::isShown(const Row& row) const {
    return row.setting->applies(settings_) && !leftOut_.contains(row.field->objectName());
}

void SettingsForm::showRowsThatApply() {
    for (const Row& row : rows_) {
        if (row.field->isVisibleTo(this) != isShown(row)) form_->setRowVisible(row.field, isShown(row));
    }
}

void SettingsForm::leaveOut(const QStringList& keys) {
    if (std::exchange(leftOut_, keys) != keys) showRowsThatApply();
}

bool SettingsForm::applies() const {
    return std::ranges::any_of(rows_, [this](const Row& row) { return isShown(row); });
}

QStringList SettingsForm::changedKeys() const {
    QStringList keys;
    for (const Row& row : rows_) {
        if (row.setting->applies(settings_) && row.setting->get(settings_) != row.setting->get({}))
            keys << row.setting->key.c_str();
    }
    return keys;
}

QString SettingsForm::problem() const {
    return problem_->text();
}

void SettingsForm::reset() {
    Settings usual = settings_;
    for (const Row& row : rows_) row.setting->set(usual, row.setting->get({}));
    setSettings(usual);
}

void SettingsForm::setSettings(const Settings& settings) {
    settings_ = settings;
    for (const Row& row : rows_) row.show(row.setting->get(settings_));
    showRowsThatApply();
    problem_->clear();
    form_->setRowVisible(problem_, false);
}

} // namespace flyaway::gui
