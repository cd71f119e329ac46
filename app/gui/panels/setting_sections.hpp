#pragma once

#include <QWidget>

#include "flyaway/settings.hpp"

namespace flyaway::gui {

/// The table's settings, in sections that fold. A section with a changed setting has a button that resets it.
class SettingSections : public QWidget {
    Q_OBJECT

public:
    /// A batch also has the settings of files, which the editor leaves to its export dialog.
    enum class For { Editor, Batch };

    explicit SettingSections(For use);

    const Settings& settings() const { return settings_; }
    void setSettings(const Settings& settings);
    /// As SettingsForm's.
    void leaveOut(const QStringList& keys);
    /// What is wrong with a value that was typed, or empty.
    QString problem() const;
    /// Unfolds the sections that have a changed setting.
    void showChanges();

signals:
    /// The user has changed one setting, or has reset several. settings() has the result.
    void edited(const QString& stepName, const QStringList& keys);

private:
    class Section;

    Settings settings_;
    std::vector<Section*> sections_;
};

} // namespace flyaway::gui
