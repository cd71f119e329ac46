#pragma once

#include "gui/export/saver.hpp"

class QMimeData;

namespace flyaway::gui {

/// Opening and importing, with their dialogs. The work itself runs as the engine's tasks.
class Opener : public QObject {
    Q_OBJECT

public:
    explicit Opener(Workspace& space) : space_(space) {}

    void chooseAndOpen();
    void chooseAndOpenFolder();
    /// Each of these adds to the open photos. A file that is being worked on already is only shown.
    void open(const std::filesystem::path& path, const std::optional<GuideFile>& guide = {});
    /// Files and folders, with the guides that lie beside the photos. Only the first photo is read.
    void openAll(const std::vector<std::filesystem::path>& paths);
    void openSample();
    /// A drop or a paste. A file whose name says so is taken as a guide.
    void openData(const QMimeData* data);
    /// One result of a batch. Saving then updates its outputs.
    void openFromBatch(const std::shared_ptr<Journal>& journal, const JournalEntry& entry);
    void offerRecovery();

    void chooseAndImport(Source kind);
    void import(const GuideFile& guide);
    void chooseBackdrop();
    void loadPreset();

private:
    void load(const Origin& origin, const ReadDocument& read, const std::function<void()>& then = {});
    void offerExportedWork();
    /// Shows the open photo that it is true of, if there is one.
    bool showIf(const std::function<bool(const OpenPhoto&)>& isIt);

    Workspace& space_;
};

} // namespace flyaway::gui
