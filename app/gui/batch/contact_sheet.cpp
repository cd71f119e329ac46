#include "gui/batch/contact_sheet.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "gui/batch/review_model.hpp"
#include "gui/text.hpp"
#include "gui/theme.hpp"

namespace flyaway::gui {
namespace {

constexpr int padding = 6;

} // namespace

class ContactSheet::Card : public QStyledItemDelegate {
public:
    explicit Card(ContactSheet& sheet) : QStyledItemDelegate(&sheet), sheet_(sheet) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {sheet_.side_ + 2 * padding, sheet_.side_ + 3 * padding + 2 * option.fontMetrics.height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        // Only the rim shows selection, since a colour around the picture would sway the eye.
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->setPen(selected ? QPen(QColor(76, 143, 219), 2) : QPen(Qt::NoPen));
        painter->setBrush(selected ? QColor(64, 64, 64) : QColor(46, 46, 46));
        painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 5, 5);
        painter->setRenderHint(QPainter::Antialiasing, false);
        paintPicture(*painter, index);

        const int line = option.fontMetrics.height();
        QRect text(option.rect.left() + padding + 2, option.rect.top() + sheet_.side_ + 2 * padding, sheet_.side_ - 4,
                   line);
        const QString figure = index.data(ReviewModel::Figure).toString();
        painter->setPen(QColor(156, 156, 156));
        painter->drawText(text.translated(0, line),
                          option.fontMetrics.elidedText(figure, Qt::ElideRight, text.width()));
        painter->setPen(option.palette.text().color());
        if (const QVariant verdict = index.data(ReviewModel::Accepted); verdict.isValid()) {
            painter->setPen(verdict.toBool() ? QColor(130, 215, 140) : QColor(242, 140, 125));
            icon(verdict.toBool() ? "check-circle-fill" : "x-circle-fill", painter->pen().color())
                .paint(painter, QRect(text.topLeft(), QSize(line - 1, line - 1)));
            text.setLeft(text.left() + line + 4);
        }
        painter->drawText(text, option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, text.width()));
        painter->restore();
    }

private:
    void paintPicture(QPainter& painter, const QModelIndex& index) const {
        const QRect place = sheet_.placeOfPicture(index);
        if (place.isEmpty()) return;
        painter.setBrushOrigin(place.topLeft());
        painter.fillRect(place, sheet_.background_);
        painter.drawPixmap(place, sheet_.pictureOf(index));
        if (index != sheet_.currentIndex() || sheet_.part_.isEmpty()) return;
        const QRect frame =
            QTransform(place.width(), 0, 0, place.height(), place.left(), place.top()).mapRect(sheet_.part_).toRect();
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QColor(0, 0, 0, 160));
        painter.drawRect(frame.adjusted(-1, -1, 0, 0));
        painter.setPen(Qt::white);
        painter.drawRect(frame.adjusted(0, 0, -1, -1));
    }

    const ContactSheet& sheet_;
};

ContactSheet::ContactSheet(const Device& device) : device_(device) {
    setAccessibleName(tr("Results"));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSpacing(3);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setItemDelegate(new Card(*this));
    connect(this, &QListView::doubleClicked, this, &ContactSheet::currentOpened);
}

void ContactSheet::setPictureSide(int side) {
    side_ = side;
    thumbnails_ = std::make_unique<Thumbnails>(device_, QSize(side, side), devicePixelRatio());
    connect(thumbnails_.get(), &Thumbnails::ready, viewport(), qOverload<>(&QWidget::update));
    verticalScrollBar()->setSingleStep(side / 6);
    doItemsLayout();
    scrollTo(currentIndex());
}

void ContactSheet::setBackground(const QBrush& background) {
    background_ = background;
    viewport()->update();
}

void ContactSheet::markPart(const QRectF& part) {
    part_ = part;
    update(currentIndex());
}

QPixmap ContactSheet::pictureOf(const QModelIndex& index) const {
    return thumbnails_->bare(toPath(index.data(ReviewModel::PicturePath).toString()));
}

QRect ContactSheet::placeOfPicture(const QModelIndex& index) const {
    const QSize size = pictureOf(index).deviceIndependentSize().toSize();
    return {visualRect(index).topLeft() +
                QPoint(padding + (side_ - size.width()) / 2, padding + (side_ - size.height()) / 2),
            size};
}

void ContactSheet::keyPressEvent(QKeyEvent* event) {
    // Not a shortcut, which the Enter that closes a list of choices would set off too.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QListView::keyPressEvent(event);
    emit currentOpened();
}

void ContactSheet::mousePressEvent(QMouseEvent* event) {
    // Before the list scrolls to show the whole card.
    const QModelIndex index = indexAt(event->pos());
    const QRect place = index.isValid() ? placeOfPicture(index) : QRect();
    QListView::mousePressEvent(event);
    aiming_ = place.contains(event->pos()) && event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    if (aiming_) aimAt(event->position() - place.topLeft());
}

void ContactSheet::mouseMoveEvent(QMouseEvent* event) {
    if (!aiming_ || !event->buttons().testFlag(Qt::LeftButton)) return QListView::mouseMoveEvent(event);
    aimAt(event->position() - placeOfPicture(currentIndex()).topLeft());
}

void ContactSheet::aimAt(QPointF at) {
    const QSize size = placeOfPicture(currentIndex()).size();
    if (!size.isEmpty()) emit aimed({at.x() / size.width(), at.y() / size.height()});
}

} // namespace flyaway::gui
