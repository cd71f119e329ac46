#pragma once

#include <QWidget>
#include <set>

#include "flyaway/preset.hpp"
#include "flyaway/request.hpp"

class QLabel;

namespace flyaway::gui {

class SettingSections;
class Workspace;

/// Every setting of a batch, set by hand or taken from the open photo or a preset.
class BatchSettings : public QWidget {
    Q_OBJECT

public:
    explicit BatchSettings(Workspace& space);

    /// Shows the settings that apply to it.
    void setSource(Source source);
    /// Fills in the settings, the backdrop picture, and what projects take.
    void addTo(BatchRequest& request) const;
    /// What is wrong with something that was typed, or empty.
    QString problem() const;

signals:
    void changed();
    /// The user has set something that only a composite shows.
    void compositeEdited();

private:
    void edit(const QStringList& keys);
    /// As a preset's or the open photo's. Projects take only the export settings among them.
    void take(const Preset& values);
    void takeFromPhoto();
    void loadPreset();
    void savePreset();
    void chooseBackdrop();
    void change(const Settings& settings);

    Workspace& space_;
    SettingSections* sections_;
    QLabel* backdropName_;
    Settings settings_;
    Photo backdrop_;
    /// The keys of the settings that hold for projects too.
    std::set<std::string> overrides_;
};

} // namespace flyaway::gui
