#pragma once

#include <QWidget>

#include "flyaway/settings_table.hpp"

class QFormLayout;
class QLabel;

namespace flyaway::gui {

/// The widgets of some settings, made from their declarations.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(std::initializer_list<Setting::Group> groups);
    explicit SettingsForm(const std::function<bool(const Setting&)>& holds);

    const Settings& settings() const { return settings_; }
    void setSettings(const Settings& settings);
    /// Hides the settings of these keys, which would do nothing to the photo at hand.
    void leaveOut(const QStringList& keys);
    /// Whether any of its settings applies, given the others.
    bool applies() const;
    /// The keys of those that apply and are not at their defaults.
    QStringList changedKeys() const;
    /// What is wrong with the value that was last typed, or empty.
    QString problem() const;
    /// Puts all of its settings back to their defaults, and does not emit edited().
    void reset();

signals:
    /// The user has changed one. settings() has the result.
    void edited(const QString& label, const QString& key);

private:
    struct Row {
        const Setting* setting;
        QWidget* field;
        std::function<void(const Setting::Value&)> show;
    };

    bool isShown(const Row& row) const;
    void showRowsThatApply();
    Row makeRow(const Setting& setting);
    void take(const Setting& setting, const Setting::Value& value);

    Settings settings_;
    QStringList leftOut_;
    QFormLayout* form_;
    QLabel* problem_;
    std::vector<Row> rows_;
};

} // namespace flyaway::gui
