#pragma once

#include <QUndoStack>
#include <list>
#include <map>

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
    /// A `mergeKey` whose steps become one however slowly they come.
    QString newDragKey() const;

    /// A stroke paints on private copies of planes, which the document takes when the stroke ends.
    struct Stroke {
        Plane plane = nullptr;
        Picture before;
        WritablePicture canvas;
        /// The view of the canvas.
        Picture shown;
        /// The plane of the last snapshot(), and what has been painted since.
        Picture copied;
        Rect uncopied;
    };
    /// Has another thread make the memory that a stroke on that plane needs, which takes many frames on a large photo.
    void expectStroke(Plane plane);
    void expectNoStroke() { expected_ = {}; }
    /// Starts a stroke, or adds a plane to the one under way, or gives the plane that it has already.
    Stroke& beginStroke(Plane plane);
    bool isPainting() const { return !strokes_.empty(); }
    bool isPainting(Plane plane) const { return strokeOn(plane) != nullptr; }
    /// Whether the stroke has more than labels, and so shows in the result while it is painted.
    bool isTouchingUp() const { return strokes_.size() > (isPainting(&Document::labels) ? 1U : 0U); }
    void markPainted(Rect region);
    void endStroke(const QString& name);
    void cancelStroke();

    /// With the stroke so far.
    const Picture& shown(Plane plane) const;
    /// Whether shown() is what it was then, but for the regions that painted() has told of.
    bool showsMemoryOf(Plane plane, Identity shownBefore) const;
    /// The document with the touch-ups of the stroke so far, for a worker.
    Document snapshot();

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

    struct Expected {
        struct Memory {
            /// The document's plane, or a blank one if it had none.
            Picture plane;
            SparePlane spare;
        };

        Plane plane = nullptr;
        Identity madeFor;
        std::future<Memory> memory;
    };

    const Stroke* strokeOn(Plane plane) const;
    bool isExpected(Plane plane) const;

    Document document_;
    std::list<Stroke> strokes_;
    Rect bounds_;
    /// For the planes of the last stroke, by their names.
    std::map<std::string_view, SparePlane> spares_;
    Expected expected_;
    /// What each of those was shown as, and what it became.
    std::vector<std::pair<Identity, Identity>> lastStroke_;
    /// Those of the history's steps.
    std::vector<DocumentChange*> changes_;
    QUndoStack history_;
    int revision_ = 0;
};

} // namespace flyaway::gui
