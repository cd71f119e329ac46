#pragma once

#include "editing/path_editing.hpp"
#include "gui/tools/tool.hpp"

namespace flyaway::gui {

/// Draws and edits the document's paths. A drag changes a copy of them, which the document takes on release.
class Pen : public Tool {
    Q_OBJECT

public:
    explicit Pen(Workspace& space);

    std::vector<ToolField> fields() override;
    Drawing drawing() const override;
    QCursor cursor() const override;
    int fitness(const Document& document) const override;

    void activate() override;
    void deactivate() override;
    void documentChanged() override;
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    void hover(const Pointer& pointer) override;
    void leave() override { hover_.reset(); }
    bool key(ToolKey key, bool shift) override;
    /// Flips the current path.
    void swap() override;

private:
    enum class Action { Add, Insert, Close, Pull, MoveNode, MoveHandle, MovePath };

    struct Drag {
        Action action;
        PathPart part;
        Position start;
        /// As it was just after the press.
        Path path;
        QString stepName;
        bool moved = false;
    };

    struct Hover {
        std::optional<PathPart> part;
        /// Where a new node would go.
        Position place;
    };

    std::optional<PathPart> partUnder(const Pointer& pointer) const;
    bool closes(const std::optional<PathPart>& part) const;
    Position placeFor(const Pointer& pointer) const;
    void addNode(const Pointer& pointer);
    void grab(PathPart part, const Pointer& pointer);
    /// Bends the curve that ends at a node onto the edge, unless it has handles.
    void followEdge(Path& path, size_t end) const;
    void remove(const PathPart& part);
    void removePath();
    void endPath();
    void changePath(const QString& stepName, const std::function<void(Path&)>& change, bool merges = false);
    void commit(const QString& stepName, const QString& mergeKey = {});

    Paths paths_;
    std::optional<size_t> current_;
    /// Of the current path.
    std::optional<size_t> node_;
    /// Whether a click adds a node to the end of the current path.
    bool extending_ = false;
    std::optional<Drag> drag_;
    std::optional<Hover> hover_;
    bool snaps_ = false;
    /// For new paths.
    float feather_ = 0;
};

} // namespace flyaway::gui
