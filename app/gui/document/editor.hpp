#pragma once

#include <QUndoStack>

#include "editing/shelf.hpp"
#include "editing/spare_plane.hpp"
#include "flyaway/document.hpp"

namespace flyaway {
class DocumentChange;
}

namespace flyaway::gui {

/// One document and its history. Every change goes through here, and views listen.
class Editor : public QObject {
    Q_OBJECT

public:
    using Plane = Picture Document::*;

    explicit Editor(Document document);

    bool isOpen() const { return static_cast<bool>(document_.photo); }
    const Document& document() const { return document_; }
    QUndoStack& history() { return history_; }

    /// Counts changes, undoing included.
    int revision() const { return revision_; }
    bool hasUnsavedWork() const { return !history_.isClean(); }
    /// Says that a revision can be opened again from disk. If the document has changed since, it stays unsaved.
    void markSaved(int revision);

    /// One undoable step, which may change anything but the photo.
    /// Steps with the same `mergeKey`, in quick succession, become one.
    void change(const Document& changed, const QString& name, const QString& mergeKey = {});
    void changeSettings(const Settings& settings, const QString& name, const QString& mergeKey = {});

    /// A stroke paints on a private copy of a plane, which the document takes when the stroke ends.
    struct Stroke {
        Plane plane = nullptr;
        Picture before;
        WritablePicture canvas;
        /// The view of the canvas.
        Picture shown;
        Rect bounds;
    };
    Stroke& beginStroke(Plane plane);
    Stroke& stroke() { return stroke_; }
    const Stroke& stroke() const { return stroke_; }
    void markPainted(Rect region);
    void endStroke(const QString& name);
    void cancelStroke();

    /// With the stroke so far.
    const Picture& shownLabels() const { return stroke_.plane == &Document::labels ? stroke_.shown : document_.labels; }
    /// Whether shownLabels() is what it was then, but for the regions that painted() has told of.
    bool showsMemoryOf(Identity shownBefore) const;

    /// Every place where the document and the history have pixels. They stay as they are until the next change.
    Holdings holdings();
    uint64_t heldBytes();
    /// Nothing may be changed until the holdings have been filled again, or the document replaced.
    void releasePixels();
    /// Only while the history is empty.
    void replace(Document document) { document_ = std::move(document); }

signals:
    void changed();
    /// The stroke has gone on, or has been dropped.
    void painted(flyaway::Rect region);

private:
    class Step;

    Document document_;
    Stroke stroke_;
    SparePlane spare_;
    /// What the last stroke was shown as, and what it became.
    std::pair<Identity, Identity> lastStroke_;
    /// Those of the history's steps.
    std::vector<DocumentChange*> changes_;
    QUndoStack history_;
    int revision_ = 0;
};

} // namespace flyaway::gui
