#pragma once

#include <optional>

#include "gui/tools/tool.hpp"

namespace flyaway::gui {

/// A box, or a lasso that is dragged or clicked out corner by corner.
class Enclosure : public Tool {
    Q_OBJECT

public:
    enum class Shape { Box, Lasso };

    Enclosure(Workspace& space, Info about, Shape shape) : Tool(space, std::move(about)), shape_(shape) {}

    Drawing drawing() const override;
    void deactivate() override;
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    void hover(const Pointer& pointer) override { pointer_ = pointer; }
    void leave() override { pointer_.reset(); }
    bool key(ToolKey key, bool shift) override;

protected:
    /// Is given the finished outline. Here, what is unpainted outside it becomes background.
    virtual void enclose(const std::vector<Position>& outline);

private:
    bool wouldClose(const Pointer& pointer) const { return outline_.size() > 2 && pointer.touches(outline_.front()); }
    void finish();

    Shape shape_;
    std::vector<Position> outline_;
    /// The outline's length before each press, for taking the last back.
    std::vector<size_t> presses_;
    /// Whether the pointer has left the place of the last press.
    bool dragged_ = false;
    std::optional<Pointer> pointer_;
};

} // namespace flyaway::gui
