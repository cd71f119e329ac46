#pragma once

#include <QMimeData>
#include <QOpenGLWindow>
#include <QSinglePointEvent>

#include "editing/view.hpp"
#include "gui/canvas/canvas_layers.hpp"
#include "gui/tools/tool.hpp"

namespace flyaway::gui {

class FramePresenter;
class Workspace;

/// Shows the document, and turns the mouse and the tablet into navigation and into strokes of a tool.
/// It is a window of its own, because a GL widget would cost another copy of each frame.
class Canvas : public QOpenGLWindow {
    Q_OBJECT

public:
    explicit Canvas(Workspace& space);
    ~Canvas() override;

    const View& view() const { return view_; }
    /// Changes what is shown.
    void changeView(const std::function<void(View&)>& change);
    void setTool(Tool& tool);
    /// These return whether the tool had a use for the key.
    bool sendKey(ToolKey key, bool shift = false);
    bool handleKey(const QKeyEvent& event);
    /// While the space bar is held, dragging pans.
    void setPanning(bool panning);

    void fit();
    /// About the cursor if it is over the canvas, and otherwise about the middle.
    void zoomTo(float zoom);
    /// Where a place in the photo is, in the window's logical pixels.
    QPointF fromPhoto(Position place) const;

signals:
    void viewChanged();
    /// The pixel under the cursor, and its alpha or -1. Outside the photo the pixel is (-1, -1).
    void hovered(flyaway::Point pixel, float alpha);
    void dropped(const QMimeData* data);
    /// Frames now come from another device, or by another way.
    void drawsOn(const flyaway::Device* device);
    void failed(const QString& message);

protected:
    bool event(QEvent* event) override;
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Drag { None, Pan, Split, Paint };

    void handlePointer(const QSinglePointEvent& event, float pressure);
    void beginDrag(const QSinglePointEvent& event);
    void panBy(float dx, float dy);
    Rect shownFrame() const;
    void followFrame();
    bool isOnSplit() const;
    void updateCursor();
    void toolChanged();
    void setModifiers(Qt::KeyboardModifiers modifiers);
    void draw(FrameSources sources);
    void readPixelUnderCursor(const Preview& preview);
    void releaseGl();

    Workspace& space_;
    /// On the device of the previews.
    std::unique_ptr<Queue> queue_;
    bool drewShared_ = false;
    std::unique_ptr<FramePresenter> presenter_;
    View view_;
    bool fitted_ = true;
    /// The shownFrame() that the view was last set for.
    Rect frame_;
    Tool* tool_ = nullptr;
    /// As it was last seen.
    Pointer pointer_;
    /// In device pixels.
    std::optional<Position> cursor_;
    Drag drag_ = Drag::None;
    Qt::MouseButton dragButton_ = Qt::NoButton;
    bool panning_ = false;
    CanvasLayers layers_;
};

} // namespace flyaway::gui
