#include "gui/preparing_notice.hpp"

#include <QGuiApplication>
#include <QPainter>

#include "gui/document/workspace.hpp"

namespace flyaway::gui {

PreparingNotice::PreparingNotice(const Workspace& space, QWindow& canvas)
    : QRasterWindow(&canvas),
      lines_{tr("Preparing Flyaway for this computer…"), tr("This is needed only the first time.")} {
    setFlags(flags() | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
    const QFontMetrics metrics(QGuiApplication::font());
    resize(std::max(metrics.horizontalAdvance(lines_[0]) * 4 / 3, metrics.horizontalAdvance(lines_[1])) + 56,
           2 * metrics.height() + 36);
    delay_.setSingleShot(true);
    delay_.setInterval(250);
    connect(&delay_, &QTimer::timeout, this, [this] {
        place();
        setVisible(true);
    });
    connect(&canvas, &QWindow::widthChanged, this, &PreparingNotice::place);
    connect(&canvas, &QWindow::heightChanged, this, &PreparingNotice::place);
    connect(&space, &Workspace::progressed, this, [this, &space] {
        if (space.previews().isSolving()) {
            if (!delay_.isActive() && !isVisible()) delay_.start();
            return;
        }
        delay_.stop();
        hide();
        const auto& settled = space.previews().sources().settled;
        if (settled && settled->cutout.source()) deleteLater();
    });
}

void PreparingNotice::place() {
    setPosition((parent()->width() - width()) / 2, parent()->height() * 5 / 6 - height() / 2);
}

void PreparingNotice::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect whole({}, size());
    painter.fillRect(whole, QColor(24, 24, 24));
    painter.setPen(QColor(76, 143, 219));
    painter.drawRect(whole.adjusted(0, 0, -1, -1));
    painter.setPen(QColor(170, 170, 170));
    painter.drawText(whole.adjusted(0, 0, 0, -14), Qt::AlignHCenter | Qt::AlignBottom, lines_[1]);
    QFont bold = painter.font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(Qt::white);
    painter.drawText(whole.adjusted(0, 14, 0, 0), Qt::AlignHCenter | Qt::AlignTop, lines_[0]);
}

} // namespace flyaway::gui
