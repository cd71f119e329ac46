#pragma once

#include "gui/export/saver.hpp"

class QMimeData;

namespace flyaway::gui {

/// Opening and importing, with their dialogs. The work itself runs as the engine's tasks.
class Opener : public QObject {
    Q_OBJECT

public:
    /// `saver` is asked before a document is replaced.
    Opener(Workspace& space, Saver& saver) : space_(space), saver_(saver) {}

    void chooseAndOpen();
    void open(const std::filesystem::path& path, const std::optional<GuideFile>& guide = {});
    void openSample();
    /// A drop or a paste. A second file, or one whose name says so, is taken as a guide.
    void openData(const QMimeData* data);
    /// One result of a batch. Saving then updates its outputs.
    void openFromBatch(const std::shared_ptr<Journal>& journal, const JournalEntry& entry);
    void offerRecovery();

    void chooseAndImport(Source kind);
    void import(const GuideFile& guide);
    void chooseBackdrop();
    void loadPreset();

private:
    void load(const Origin& origin, const std::function<Document(Queue&, Notices&)>& read,
              const std::function<void()>& then = {}, const std::optional<RecoveryCopy>& leftover = {});
    void offerExportedWork();

    Workspace& space_;
    Saver& saver_;
};

} // namespace flyaway::gui
