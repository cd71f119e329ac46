#include "gui/photos/filmstrip.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "gui/photos/thumbnailer.hpp"
#include "gui/qimage.hpp"
#include "gui/text.hpp"
#include "gui/theme.hpp"

namespace flyaway::gui {
namespace {

constexpr QSize pictureSize(96, 60);
constexpr int padding = 7;
constexpr int scrollBarHeight = 8;

QRect crossIn(const QRect& cell) {
    return {cell.right() - 21, cell.top() + 5, 16, 16};
}

class PhotoList : public QAbstractListModel {
public:
    PhotoList(const Workspace& space, QObject* parent) : QAbstractListModel(parent), space_(space) {
        connect(&space, &Workspace::photosChanged, this, [this] {
            beginResetModel();
            endResetModel();
        });
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(space_.photos().size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const OpenPhoto& photo = *space_.photos().at(index.row());
        if (role == Qt::DisplayRole) return photo.name();
        if (role == Qt::AccessibleDescriptionRole) return notesOn(photo).join(". ");
        if (role != Qt::ToolTipRole) return {};
        return "<p style='white-space: pre'>" + notesOn(photo).join('\n').toHtmlEscaped() + "</p>";
    }

private:
    static QStringList notesOn(const OpenPhoto& photo) {
        QStringList notes{photo.origin.file.empty() ? photo.name() : toQt(photo.origin.file)};
        if (const Size size = photo.format.size; size.area() > 0)
            notes << Filmstrip::tr("%1 × %2 px").arg(size.width).arg(size.height);
        for (const GuideFile& guide : photo.origin.guides) {
            if (!guide.path.empty()) notes << Filmstrip::tr("With %1").arg(toQt(guide.path.filename()));
        }
        if (photo.hasUnsavedWork()) notes << Filmstrip::tr("Changed, and not saved");
        if (!photo.problem.isEmpty()) notes << photo.problem;
        return notes;
    }

    const Workspace& space_;
};

class Cell : public QStyledItemDelegate {
public:
    Cell(const Workspace& space, QObject* parent) : QStyledItemDelegate(parent), space_(space) {}

    static QSize sizeWith(const QFontMetrics& font) {
        return pictureSize + QSize(2 * padding, 2 * padding + font.height() + 1);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return sizeWith(option.fontMetrics);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const OpenPhoto& photo = *space_.photos().at(index.row());
        const bool current = &photo == space_.current();
        const bool selected = current || option.state.testFlag(QStyle::State_Selected);
        const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(current ? QPen(QColor(76, 143, 219), 2) : QPen(Qt::NoPen));
        painter->setBrush(selected ? QColor(54, 70, 92) : hovered ? QColor(58, 58, 58) : QColor(Qt::transparent));
        painter->drawRoundedRect(option.rect.adjusted(2, 3, -2, -1), 4, 4);
        const QRect frame(option.rect.topLeft() + QPoint(padding, padding + 1), pictureSize);
        paintPicture(*painter, frame, photo);
        paintName(*painter, QRect(frame.left(), frame.bottom() + 3, frame.width(), option.fontMetrics.height()), photo,
                  selected, option.font);
        if (hovered) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(QColor(20, 20, 20, 215));
            painter->drawEllipse(crossIn(option.rect));
            icon("x-lg").paint(painter, crossIn(option.rect).adjusted(3, 3, -3, -3));
        }
        painter->restore();
    }

private:
    static void paintPicture(QPainter& painter, const QRect& frame, const OpenPhoto& photo) {
        if (photo.thumbnail.isNull()) {
            painter.fillRect(frame, QColor(46, 46, 46));
        } else {
            QRect place({}, photo.thumbnail.size().scaled(frame.size(), Qt::KeepAspectRatio));
            place.moveCenter(frame.center());
            painter.fillRect(place, checkerboard(5));
            painter.drawImage(place, photo.thumbnail);
        }
        if (photo.problem.isEmpty()) return;
        painter.fillRect(frame, QColor(46, 46, 46, 200));
        painter.setPen(QColor(242, 160, 140));
        painter.drawText(frame, Qt::AlignCenter, Filmstrip::tr("Unreadable"));
    }

    static void paintName(QPainter& painter, const QRect& line, const OpenPhoto& photo, bool selected,
                          const QFont& font) {
        const QFontMetrics metrics(font);
        const int dot = photo.hasUnsavedWork() ? 11 : 0;
        const QString whole = photo.name();
        const bool fits = metrics.horizontalAdvance(whole) < line.width() - dot;
        const QString name =
            metrics.elidedText(fits ? whole : toQt(toPath(whole).stem()), Qt::ElideMiddle, line.width() - dot);
        const int left = line.left() + (line.width() - dot - metrics.horizontalAdvance(name)) / 2;
        painter.setFont(font);
        painter.setPen(selected ? QColor(240, 240, 240) : QColor(165, 165, 165));
        painter.drawText(QPoint(left + dot, line.top() + metrics.ascent()), name);
        if (dot == 0) return;
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(240, 176, 64));
        painter.drawEllipse(QPointF(left + 3.5, line.center().y() + 1), 3.5, 3.5);
    }

    const Workspace& space_;
};

} // namespace

Filmstrip::Filmstrip(Workspace& space)
    : space_(space), thumbnailer_(new Thumbnailer(space, {2 * pictureSize.width(), 2 * pictureSize.height()}, this)) {
    setAccessibleName(tr("Open photos"));
    setModel(new PhotoList(space, this));
    setItemDelegate(new Cell(space, this));
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus); // Single keys choose tools. The menu has the strip's keys.
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setAttribute(Qt::WA_Hover);
    QFont smaller = font();
    smaller.setPointSizeF(0.9 * smaller.pointSizeF());
    setFont(smaller);
    setStyleSheet(
        QString("QListView { background: #202020; }"
                "QScrollBar { height: %1px; background: #202020; }"
                "QScrollBar::handle { background: #555555; border-radius: 3px; margin: 1px; min-width: 40px; }"
                "QScrollBar::handle:hover { background: #707070; }"
                "QScrollBar::add-line, QScrollBar::sub-line { width: 0; }"
                "QScrollBar::add-page, QScrollBar::sub-page { background: none; }")
            .arg(scrollBarHeight));
    setFixedHeight(Cell::sizeWith(fontMetrics()).height() + scrollBarHeight);

    connect(model(), &QAbstractItemModel::modelReset, this, [this] { followed_ = nullptr; });
    connect(&space, &Workspace::statesChanged, this, &Filmstrip::follow);
    connect(thumbnailer_, &Thumbnailer::made, viewport(), qOverload<>(&QWidget::update));
}

QList<OpenPhoto*> Filmstrip::selectedPhotos() const {
    QList<OpenPhoto*> selected;
    for (int row = 0; row < space_.photos().size(); ++row) {
        OpenPhoto* photo = space_.photos().at(row);
        if (photo == space_.current() || selectionModel()->isRowSelected(row)) selected << photo;
    }
    return selected;
}

void Filmstrip::follow() {
    viewport()->update();
    if (std::exchange(followed_, space_.current()) == space_.current()) return;
    const QModelIndex index = model()->index(static_cast<int>(space_.photos().indexOf(space_.current())), 0);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    for (const int step : {-1, 1, 0}) scrollTo(index.siblingAtRow(index.row() + step)); // With its neighbours.
}

void Filmstrip::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (!index.isValid()) return;
    OpenPhoto* photo = space_.photos().at(index.row());
    const bool plain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    if (event->button() == Qt::MiddleButton || (plain && crossIn(visualRect(index)).contains(event->pos()))) {
        emit closeWanted(photo);
        return;
    }
    const bool outsideSelection = event->button() == Qt::RightButton && !selectionModel()->isSelected(index);
    QListView::mousePressEvent(event);
    if (plain || outsideSelection) space_.show(*photo);
}

void Filmstrip::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

void Filmstrip::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    // Those in sight, and as many again after them.
    const int first = std::max(indexAt({0, padding}).row(), 0);
    thumbnailer_->want(space_.photos().mid(first, 2 * (width() / pictureSize.width() + 1)));
}

void Filmstrip::wheelEvent(QWheelEvent* event) {
    QScrollBar& bar = *horizontalScrollBar();
    bar.setValue(bar.value() - event->angleDelta().x() - event->angleDelta().y());
}

} // namespace flyaway::gui
