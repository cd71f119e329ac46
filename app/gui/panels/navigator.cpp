#include "gui/panels/navigator.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include <QVBoxLayout>
#include <cmath>

#include "gui/canvas/canvas.hpp"
#include "gui/document/workspace.hpp"
#include "gui/slider.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

constexpr float stepsForDoubling = 12;

class Map : public QWidget {
public:
    Map(Workspace& space, Canvas& canvas) : space_(space), canvas_(canvas) {
        setAccessibleName(Navigator::tr("Map of the photo"));
        setToolTip(Navigator::tr("Click or drag to move about the photo"));
        setCursor(Qt::OpenHandCursor);
        setFixedHeight(140);
        connect(&space, &Workspace::opened, this, [this] { photo_ = {}; });
        connect(&space, &Workspace::previewsChanged, this, qOverload<>(&QWidget::update));
        connect(&canvas, &Canvas::viewChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        if (!space_.editor().isOpen()) return;
        const QRectF place = placeOfPhoto();
        drawPhotoAt((place.size() * devicePixelRatio()).toSize());
        painter.drawImage(place, photo_);
        const Rect seen = canvas_.view().visibleRegion(space_.document().size());
        const QRectF frame(place.topLeft() + QPointF(seen.left, seen.top) * scale(),
                           QSizeF(seen.width(), seen.height()) * scale());
        painter.setClipRegion(QRegion(place.toAlignedRect()) - frame.toRect());
        painter.fillRect(place, QColor(0, 0, 0, 120));
        painter.setClipping(false);
        painter.setPen(Qt::white);
        painter.drawRect(frame.toRect().adjusted(-1, -1, 0, 0));
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!space_.editor().isOpen()) return;
        const QPointF at = (event->position() - placeOfPhoto().topLeft()) / scale();
        const Size photo = space_.document().size();
        canvas_.changeView([&](View& view) {
            // Whole pixels, so that at 100% they fall on the screen's.
            const auto originOf = [&](double middle, int canvas, int length) {
                return static_cast<float>(std::round(std::clamp<double>(middle, 0, length) - canvas / 2.0 / view.zoom));
            };
            view.origin = {originOf(at.x(), view.size.width, photo.width),
                           originOf(at.y(), view.size.height, photo.height)};
        });
    }

private:
    double scale() const {
        const Size photo = space_.document().size();
        return std::min((width() - 8.0) / photo.width, (height() - 8.0) / photo.height);
    }

    QRectF placeOfPhoto() const {
        const QSizeF size = QSizeF(space_.document().size().width, space_.document().size().height) * scale();
        return {QPointF(std::round((width() - size.width()) / 2), std::round((height() - size.height()) / 2)), size};
    }

    void drawPhotoAt(QSize size) {
        FrameSources sources{space_.previews().sources().settled};
        if (photo_.size() == size || size.isEmpty() || !sources.settled) return;
        // The view of the photo takes only the size of the labels.
        sources.painted.format = space_.document().labels.format();
        const View view{.size = {size.width(), size.height()},
                        .zoom = static_cast<float>(scale() * devicePixelRatio()),
                        .mode = ViewMode::Photo};
        try {
            Queue queue(*sources.settled->device);
            const Picture drawn = drawView(queue, sources, view);
            photo_ = QImage(drawn.samples<uint8_t>().data(), size.width(), size.height(), QImage::Format_RGBA8888)
                         .transformed(QTransform::fromScale(1, -1));
        } catch (const std::exception&) {
            // The canvas fails alike, and deals with it.
        }
    }

    Workspace& space_;
    Canvas& canvas_;
    QImage photo_;
};

} // namespace

Navigator::Navigator(Workspace& space, Canvas& canvas) {
    auto* map = new Map(space, canvas);
    auto* zoom = new Slider;
    zoom->setAccessibleName(tr("Zoom"));
    zoom->setRange(0, static_cast<int>(10 * stepsForDoubling));
    constexpr float leastZoom = 1.F / 32;
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 2, 6, 2);
    row->setSpacing(4);
    row->addWidget(plainLabel(tr("Zoom"), "quiet"));
    row->addWidget(zoom, 1);
    const auto addButton = [&](const QString& text, const QString& help, const auto& act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(help);
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, act);
    };
    const auto showPixels = [&canvas] { canvas.zoomTo(1); };
    addButton(tr("Fit"), tr("Show the whole photo (Ctrl+0)"), [&canvas] { canvas.fit(); });
    addButton(tr("100%"), tr("Show actual pixels (Ctrl+1)"), showPixels);
    // The row is last, so that it stays under the pointer when the map appears.
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(map);
    column->addLayout(row);
    map->hide();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(zoom, &Slider::doubleClicked, this, showPixels);
    connect(zoom, &QSlider::valueChanged, this, [&canvas](int steps) {
        canvas.zoomTo(leastZoom * std::exp2(static_cast<float>(steps) / stepsForDoubling));
    });
    const auto follow = [this, &space, &canvas, map, zoom] {
        const QSignalBlocker quiet(zoom);
        zoom->setValue(qRound(std::log2(canvas.view().zoom / leastZoom) * stepsForDoubling));
        const FrameSources& sources = space.previews().sources();
        const Rect shown = sources.settled ? sources.frameIn(canvas.view()) : Rect::of(space.document().size());
        map->setVisible(space.editor().isOpen() && canvas.view().visibleRegion(shown) != shown);
        setFixedHeight(sizeHint().height());
    };
    connect(&canvas, &Canvas::viewChanged, this, follow);
    connect(&space, &Workspace::opened, this, follow);
    follow();
}

} // namespace flyaway::gui
