#pragma once

#include <QImage>
#include <QPointer>

#include "gui/document/autosave.hpp"
#include "gui/document/editor.hpp"
#include "gui/document/origin.hpp"
#include "gui/document/preview_scheduler.hpp"
#include "gui/document/selector.hpp"
#include "gui/document/settings_copy.hpp"

namespace flyaway::gui {

/// Gives a document, on a worker's thread.
using ReadDocument = std::function<Document(Queue&, Notices&)>;

/// All that belongs to one open photo. Several can live side by side on one engine.
/// It is a QObject so that a task which outlasts it can tell, through a QPointer.
///
/// The shown one is awake: its editor has the pixels. Any other may be asleep, and then nobody uses its editor. It is
/// either unread, with only the way to read it, or on a shelf, with its history.
class OpenPhoto : public QObject {
    /// These are first, since the autosave reads them to its end.
    ReadDocument source_;
    std::shared_ptr<const Shelf> shelf_;
    /// What it was given while asleep. Each becomes a step of its history.
    std::vector<std::pair<QString, SettingsCopy>> waiting_;
    int copiesTaken_ = 0;
    bool waitingIsSaved_ = false;
    /// Whether there is nothing to it but its files.
    bool asOnDisk_ = false;
    bool readsLeftover_ = false;

public:
    /// `source`, if any, gives the document again from the origin's files.
    OpenPhoto(Engine& engine, Document document, Origin from, ReadDocument source = {});
    /// An unread one.
    OpenPhoto(Engine& engine, Origin from, ReadDocument source);
    /// The unsaved work that a crash left, unread. `source` is for a leftover that has only settings.
    OpenPhoto(Engine& engine, Origin from, const RecoveryCopy& leftover, ReadDocument source);

    /// The project's, or else the photo's.
    QString name() const;
    /// The photo's own, as far as it is known, without an extension.
    std::filesystem::path stem() const;
    /// That, in the folder of its file.
    std::filesystem::path suggestedStem() const;

    /// As the editor's, but also while it is asleep.
    int revision() const { return editor.revision() + copiesTaken_; }
    bool hasUnsavedWork() const { return waiting_.empty() ? editor.hasUnsavedWork() : !waitingIsSaved_; }
    void markSaved(int savedRevision);
    bool isUntouched() const { return revision() == 0 && !hasUnsavedWork(); }
    /// One undoable step, also while it is asleep.
    void take(const SettingsCopy& copy, const QString& stepName);

    /// Of the document as it is now. Without `whole`, that is before what it was given while asleep.
    ReadDocument reader(bool whole = true) const;
    /// Writes what a crash would need to bring it back as it is now.
    std::function<void(Queue&, RecoveryCopy&)> recoveryWriter() const;
    /// Whether its recovery copy is all that there is of it.
    bool readsLeftover() const { return readsLeftover_; }
    /// Whether the work of an earlier export has still to be offered, if there is some.
    bool mayOfferExportedWork() const;

    bool isAwake() const { return editor.isOpen(); }
    const std::shared_ptr<const Shelf>& shelf() const { return shelf_; }
    /// With what reader(false) gave an unread one, or with what lies on its shelf.
    void wake(Document document);
    void wake(const Pixels& pixels);
    /// Whether it can sleep without a shelf.
    bool canBeReadAgain() const { return asOnDisk_ && revision() == 0; }
    /// `shelf` has the pixels that the editor holds now.
    void sleep(std::shared_ptr<const Shelf> shelf);

    /// Where the user left the view: the photo's pixel in the middle, and the zoom.
    struct Place {
        Position middle;
        float zoom = 1;
        Size photo;
    };

    Origin origin;
    /// None if it was fitted.
    std::optional<Place> place;
    /// False until the views have dealt with it for the first time.
    bool wasShown = false;
    /// The user's answer to the offer.
    std::optional<bool> restoresExportedWork;
    /// Why it could not be read, the last time that was tried.
    QString problem;
    /// The photo's, once that has been read.
    Format format;
    QImage thumbnail;
    Editor editor;
    PreviewScheduler previews;
    Selector selector;
    Autosave autosave;

private:
    void takeWaiting();
};

QList<OpenPhoto*> stillOpen(const QList<QPointer<OpenPhoto>>& photos);

} // namespace flyaway::gui
