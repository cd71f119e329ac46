#include "gui/canvas/canvas.hpp"

#include <QKeyEvent>
#include <QLoggingCategory>
#include <QOpenGLContext>
#include <QTabletEvent>
#include <cmath>

#include "gui/canvas/frame_presenter.hpp"
#include "gui/document/workspace.hpp"

namespace flyaway::gui {
namespace {

/// With QT_LOGGING_RULES=flyaway.debug=true, says what each frame shows. Launch times are measured by it.
Q_LOGGING_CATEGORY(frames, "flyaway", QtInfoMsg)

} // namespace

Canvas::Canvas(Workspace& space) : space_(space) {
    const auto centre = [this] {
        return Position{static_cast<float>(view_.size.width) / 2, static_cast<float>(view_.size.height) / 2};
    };
    connect(&space, &Workspace::leaving, this, [this, centre] {
        space_.photo().place = {view_.toPhoto(centre()), view_.zoom, space_.document().size()};
        if (fitted_) space_.photo().place.reset();
    });
    connect(&space, &Workspace::opened, this, [this, centre] {
        const auto& place = space_.photo().place;
        if (!place || !space_.editor().isOpen() || place->photo != space_.document().size()) return fit();
        frame_ = shownFrame();
        view_.zoom = place->zoom;
        view_.origin = {place->middle.x - centre().x / view_.zoom, place->middle.y - centre().y / view_.zoom};
        panBy(0, 0);
    });
    connect(&space, &Workspace::opened, this, [this] {
        drag_ = Drag::None;
        tool_->deactivate();
        tool_->activate();
    });
    connect(&space, &Workspace::changed, this, [this] {
        tool_->documentChanged();
        emit tool_->changed();
    });
    connect(&space, &Workspace::previewsChanged, this, [this] {
        followFrame();
        update();
    });
    connect(&space, &Workspace::painted, this, [this](Rect region) {
        layers_.notePainted(space_.editor(), region);
        update();
    });
}

Canvas::~Canvas() {
    releaseGl();
}

void Canvas::releaseGl() {
    if (!presenter_) return;
    disconnect(context(), nullptr, this, nullptr);
    makeCurrent();
    presenter_.reset();
    doneCurrent();
}

void Canvas::initializeGL() {
    if (!isValid()) return;
    presenter_ = std::make_unique<FramePresenter>();
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseGl);
}

void Canvas::resizeGL(int width, int height) {
    const Position middle =
        view_.toPhoto({static_cast<float>(view_.size.width) / 2, static_cast<float>(view_.size.height) / 2});
    view_.pixelRatio = static_cast<float>(devicePixelRatio());
    view_.size = {std::max(qRound(width * devicePixelRatio()), 1), std::max(qRound(height * devicePixelRatio()), 1)};
    view_.origin = {middle.x - static_cast<float>(view_.size.width) / 2 / view_.zoom,
                    middle.y - static_cast<float>(view_.size.height) / 2 / view_.zoom};
    if (view_.zoom == 1) view_.origin = {std::round(view_.origin.x), std::round(view_.origin.y)};
    if (fitted_) fit();
}

void Canvas::draw(FrameSources sources) {
    const Device& device = *sources.settled->device;
    const bool moved = !queue_ || &queue_->device() != &device;
    if (moved) {
        queue_ = std::make_unique<Queue>(device);
        layers_ = {};
    }
    const Editor& editor = space_.editor();
    View view = view_;
    // Paint has to show while it goes on, whatever the view.
    if (editor.isPainting(&Document::labels) && !editor.isTouchingUp() && view.mode != ViewMode::Trimap)
        view.mode = ViewMode::Overlay;
    sources.painted = layers_.labels(*queue_, editor);
    sources.overlay = layers_.overlay(*queue_, editor, tool_->drawing(), view);
    presenter_->present(*queue_, sources, view, defaultFramebufferObject());
    qCDebug(frames) << (sources.settled->cutout.source() ? "matte" : "photo");
    if (std::exchange(drewShared_, device.sharesWithGl()) != device.sharesWithGl() || moved) emit drawsOn(&device);
}

void Canvas::readPixelUnderCursor(const Preview& preview) {
    const Position place = view_.toPhoto(view_.brushCentre);
    const Point pixel{static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
    const Image& cutout = preview.cutout.source();
    if (!cursor_ || !Rect::of(space_.document().size()).contains(pixel)) {
        emit hovered({-1, -1}, -1);
    } else {
        emit hovered(pixel, cutout && drag_ == Drag::None
                                ? queue_->downloadPixel(cutout, pixel).value({}, cutout.format.channels - 1)
                                : -1);
    }
}

void Canvas::paintGL() {
    if (!presenter_) return;
    if (view_.pixelRatio != static_cast<float>(devicePixelRatio()) || view_.size.area() == 0)
        resizeGL(width(), height());
    const FrameSources sources = space_.previews().sources();
    if (!sources.settled) return presenter_->clear();
    const bool outlined = cursor_ && !panning_ && drag_ != Drag::Pan;
    view_.brushCentre = cursor_.value_or(Position{});
    view_.brushRadius = outlined ? tool_->size() / 2 * view_.zoom : 0;
    try {
        draw(sources);
        readPixelUnderCursor(*sources.settled);
    } catch (const std::exception& failure) {
        presenter_->clear();
        const auto* ofDevice = dynamic_cast<const DeviceFailure*>(&failure);
        if (ofDevice == nullptr || !space_.previews().leaveDevice(*ofDevice))
            emit failed(QString::fromStdString(messageOf(failure)));
    }
}

void Canvas::changeView(const std::function<void(View&)>& change) {
    change(view_);
    followFrame();
    update();
    emit viewChanged();
}

void Canvas::setTool(Tool& tool) {
    if (tool_ == &tool) return;
    if (std::exchange(drag_, Drag::None) == Drag::Paint) tool_->release(pointer_);
    if (tool_ != nullptr) {
        disconnect(tool_, nullptr, this, nullptr);
        tool_->deactivate();
    }
    tool_ = &tool;
    connect(tool_, &Tool::changed, this, &Canvas::toolChanged);
    tool.activate();
    if (cursor_ && space_.editor().isOpen()) {
        pointer_.at = view_.toPhoto(*cursor_); // The view or the photo may have changed under a resting pointer.
        tool.hover(pointer_);
    }
    toolChanged();
}

void Canvas::toolChanged() {
    updateCursor();
    update();
}

bool Canvas::sendKey(ToolKey key, bool shift) {
    if (!space_.editor().isOpen() || !tool_->key(key, shift)) return false;
    emit tool_->changed();
    return true;
}

void Canvas::setModifiers(Qt::KeyboardModifiers modifiers) {
    pointer_.shift = modifiers.testFlag(Qt::ShiftModifier);
    pointer_.alt = modifiers.testFlag(Qt::AltModifier);
    pointer_.control = modifiers.testFlag(Qt::ControlModifier);
}

bool Canvas::handleKey(const QKeyEvent& event) {
    static const std::map<int, ToolKey> keys{{Qt::Key_Return, ToolKey::Enter},  {Qt::Key_Enter, ToolKey::Enter},
                                             {Qt::Key_Delete, ToolKey::Delete}, {Qt::Key_Backspace, ToolKey::Delete},
                                             {Qt::Key_Left, ToolKey::Left},     {Qt::Key_Right, ToolKey::Right},
                                             {Qt::Key_Up, ToolKey::Up},         {Qt::Key_Down, ToolKey::Down}};
    static const std::map<int, Qt::KeyboardModifier> modifiers{
        {Qt::Key_Shift, Qt::ShiftModifier}, {Qt::Key_Alt, Qt::AltModifier}, {Qt::Key_Control, Qt::ControlModifier}};
    const bool down = event.type() == QEvent::KeyPress;
    if (keys.contains(event.key()))
        return down && sendKey(keys.at(event.key()), event.modifiers().testFlag(Qt::ShiftModifier));
    if (modifiers.contains(event.key()) && cursor_ && drag_ == Drag::None && space_.editor().isOpen()) {
        setModifiers(event.modifiers().setFlag(modifiers.at(event.key()), down));
        tool_->hover(pointer_);
        toolChanged();
    }
    return false;
}

void Canvas::setPanning(bool panning) {
    panning_ = panning;
    updateCursor();
    update();
}

bool Canvas::isOnSplit() const {
    return view_.mode == ViewMode::Split && cursor_ &&
           std::abs(cursor_->x - view_.split * static_cast<float>(view_.size.width)) < 8 * view_.pixelRatio;
}

void Canvas::updateCursor() {
    const QCursor wanted = drag_ == Drag::Pan ? Qt::ClosedHandCursor
                           : panning_         ? Qt::OpenHandCursor
                           : isOnSplit()      ? Qt::SplitHCursor
                                              : tool_->cursor();
    if (cursor() != wanted) setCursor(wanted);
}

void Canvas::fit() {
    if (!space_.editor().isOpen() || view_.size.area() == 0) return;
    frame_ = shownFrame();
    const auto [width, height] = frame_.size();
    const Position room{static_cast<float>(view_.size.width), static_cast<float>(view_.size.height)};
    changeView([&, across = static_cast<float>(width), down = static_cast<float>(height)](View& view) {
        view.zoom = std::min({0.96F * room.x / across, 0.96F * room.y / down, 64.F});
        view.origin = {static_cast<float>(frame_.left) + (across - room.x / view.zoom) / 2,
                       static_cast<float>(frame_.top) + (down - room.y / view.zoom) / 2};
    });
    fitted_ = true;
}

Rect Canvas::shownFrame() const {
    const FrameSources& sources = space_.previews().sources();
    return sources.settled ? sources.frameIn(view_) : Rect::of(space_.document().size());
}

/// The view is of the photo, so moving the subject moves the frame. It is the frame that has to seem to stay.
void Canvas::followFrame() {
    const bool placing = tool_ != nullptr && tool_->info.group == Tool::Group::Scene;
    if (shownFrame() == frame_ || (drag_ == Drag::Paint && !placing)) return;
    const Rect before = std::exchange(frame_, shownFrame());
    if (fitted_) return fit();
    if (!placing || before.empty()) return;
    changeView([&](View& view) {
        const float growth = static_cast<float>(frame_.width()) / static_cast<float>(before.width());
        view.zoom /= growth;
        view.origin = {static_cast<float>(frame_.left) + (view.origin.x - static_cast<float>(before.left)) * growth,
                       static_cast<float>(frame_.top) + (view.origin.y - static_cast<float>(before.top)) * growth};
    });
}

void Canvas::zoomTo(float zoom) {
    if (!space_.editor().isOpen()) return;
    const Position anchor =
        cursor_.value_or(Position{static_cast<float>(view_.size.width) / 2, static_cast<float>(view_.size.height) / 2});
    const Position place = view_.toPhoto(anchor);
    const Size whole = frame_.united(Rect::of(space_.document().size())).size();
    view_.zoom = std::clamp(zoom, std::min(100.F / static_cast<float>(whole.longSide()), 1.F), 64.F);
    view_.origin = {place.x - anchor.x / view_.zoom, place.y - anchor.y / view_.zoom};
    panBy(0, 0);
}

void Canvas::panBy(float dx, float dy) {
    fitted_ = false;
    changeView([&](View& view) {
        // Some of the photo always stays in sight, and at 100% its pixels fall exactly on the screen's.
        const auto moved = [&](float origin, float by, int canvas, int start, int end) {
            const float span = static_cast<float>(canvas) / view.zoom;
            const float kept = std::min(span / 10, static_cast<float>(end - start));
            const float place = std::clamp(origin - by / view.zoom, static_cast<float>(start) + kept - span,
                                           static_cast<float>(end) - kept);
            return view.zoom == 1 ? std::round(place) : place;
        };
        const Rect whole = frame_.united(Rect::of(space_.document().size()));
        view.origin = {moved(view.origin.x, dx, view.size.width, whole.left, whole.right),
                       moved(view.origin.y, dy, view.size.height, whole.top, whole.bottom)};
    });
}

QPointF Canvas::fromPhoto(Position place) const {
    return QPointF(place.x - view_.origin.x, place.y - view_.origin.y) * view_.zoom / view_.pixelRatio;
}

void Canvas::wheelEvent(QWheelEvent* event) {
    const QPointF at = event->position() * devicePixelRatio();
    cursor_ = {static_cast<float>(at.x()), static_cast<float>(at.y())};
    zoomTo(view_.zoom * std::exp2(static_cast<float>(event->angleDelta().y()) / 360));
}

void Canvas::beginDrag(const QSinglePointEvent& event) {
    dragButton_ = event.button();
    if (panning_ || dragButton_ == Qt::MiddleButton) {
        drag_ = Drag::Pan;
    } else if (isOnSplit()) {
        drag_ = Drag::Split;
    } else if (dragButton_ == Qt::LeftButton || dragButton_ == Qt::RightButton) {
        drag_ = Drag::Paint;
        if (tool_->info.group == Tool::Group::Scene && view_.staging() == Staging::None)
            changeView([](View& view) { view.mode = ViewMode::Cutout; });
    }
}

void Canvas::handlePointer(const QSinglePointEvent& event, float pressure) {
    if (!space_.editor().isOpen()) return;
    const QPointF device = event.position() * devicePixelRatio();
    const Position at{static_cast<float>(device.x()), static_cast<float>(device.y())};
    const Position last = std::exchange(cursor_, at).value_or(at);
    const bool begins = event.isBeginEvent() && drag_ == Drag::None;
    const bool ends = drag_ != Drag::None && !event.buttons().testFlag(dragButton_);
    if (begins) beginDrag(event);

    pointer_ = {view_.toPhoto(at), pressure, drag_ == Drag::Paint && dragButton_ == Qt::RightButton,
                view_.zoom / view_.pixelRatio};
    pointer_.frame = frame_;
    setModifiers(event.modifiers());
    if (drag_ == Drag::Pan && !begins)
        panBy(std::round(at.x) - std::round(last.x), std::round(at.y) - std::round(last.y));
    if (drag_ == Drag::Split) view_.split = std::clamp(at.x / static_cast<float>(view_.size.width), 0.02F, 0.98F);
    if (drag_ == Drag::Paint && begins) {
        tool_->press(pointer_);
    } else if (drag_ == Drag::Paint && at != last) {
        tool_->move(pointer_);
    }
    if (ends && std::exchange(drag_, Drag::None) == Drag::Paint) tool_->release(pointer_);
    if (drag_ == Drag::None) tool_->hover(pointer_);
    emit tool_->changed();
}

bool Canvas::event(QEvent* event) {
    switch (event->type()) {
        case QEvent::MouseButtonPress:
        case QEvent::MouseMove:
        case QEvent::MouseButtonRelease: handlePointer(*static_cast<QMouseEvent*>(event), 1); break;
        case QEvent::TabletPress:
        case QEvent::TabletMove:
        case QEvent::TabletRelease:
            handlePointer(*static_cast<QTabletEvent*>(event),
                          static_cast<float>(static_cast<QTabletEvent*>(event)->pressure()));
            break;
        case QEvent::Enter: // On Wayland no move need follow, as when a dialog closes under the pointer.
            if (drag_ == Drag::None) handlePointer(*static_cast<QEnterEvent*>(event), 1);
            break;
        case QEvent::Leave:
            if (drag_ != Drag::None) break;
            cursor_.reset();
            tool_->leave();
            update();
            break;
        case QEvent::MouseButtonDblClick:
            if (drag_ == Drag::Paint) tool_->doubleClick(pointer_);
            emit tool_->changed();
            break;
        case QEvent::KeyPress:
        case QEvent::KeyRelease: return handleKey(*static_cast<QKeyEvent*>(event)) || QOpenGLWindow::event(event);
        case QEvent::DragEnter:
        case QEvent::DragMove: static_cast<QDropEvent*>(event)->setDropAction(Qt::CopyAction); break;
        case QEvent::Drop: emit dropped(static_cast<QDropEvent*>(event)->mimeData()); break;
        default: return QOpenGLWindow::event(event);
    }
    event->accept(); // Or a tablet's event would come again as the mouse's.
    return true;
}

} // namespace flyaway::gui
