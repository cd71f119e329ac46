#pragma once

#include "batch/journal.hpp"
#include "gui/document/autosave.hpp"
#include "gui/document/preview_scheduler.hpp"

namespace flyaway::gui {

/// Where a document came from.
struct Origin {
    /// The photo's or the project's file, if it has one.
    std::filesystem::path file;
    bool isProject = false;
    std::vector<GuideFile> guides;
    std::shared_ptr<Journal> journal;
    JournalEntry entry;

    /// Whether the work has no file of its own to be saved in, and its photo can be opened again.
    bool isPhotoFile() const { return !file.empty() && !isProject && !journal; }
};

/// All that belongs to one open photo. Several can live side by side on one engine.
/// It is a QObject so that a task which outlasts it can tell, through a QPointer.
class OpenPhoto : public QObject {
public:
    /// `leftover` is the recovery copy that the document was restored from, which makes it unsaved work.
    OpenPhoto(Engine& engine, Document document, Origin from, const std::optional<RecoveryCopy>& leftover = {})
        : origin(std::move(from)),
          editor(std::move(document)),
          previews(engine),
          autosave(editor, leftover.value_or(RecoveryCopy())) {
        if (leftover) editor.history().resetClean();
    }

    Origin origin;
    Editor editor;
    PreviewScheduler previews;
    Autosave autosave;
};

} // namespace flyaway::gui
