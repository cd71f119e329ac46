#pragma once

#include "gui/export/saver.hpp"

namespace flyaway::gui {

/// Exports photos one after another, so that the user's own tasks get their turn between them, and tells how it went.
/// It deletes itself at the end.
class ExportAll : public QObject {
    Q_OBJECT

public:
    struct Item {
        QPointer<OpenPhoto> photo;
        std::vector<OutputFile> files;
        SettingsCopy settings;
    };

    ExportAll(Workspace& space, Saver& saver, std::vector<Item> items);

    bool isRunning() const { return running_; }
    /// After the photo that is under way.
    void stop() { started_ = items_.size(); }

private:
    void next();
    void finish();

    Workspace& space_;
    Saver& saver_;
    std::vector<Item> items_;
    size_t started_ = 0;
    int written_ = 0;
    bool running_ = true;
    QStringList failures_;
    Notices notices_;
};

} // namespace flyaway::gui
