#include "gui/panels/status_bar.hpp"

#include <QProgressBar>
#include <QToolButton>

#include "gui/document/workspace.hpp"
#include "gui/help.hpp"
#include "gui/panels/banner.hpp"
#include "gui/theme.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

StatusBar::StatusBar(Workspace& space, const Canvas& canvas, Banner& banner) : banner_(banner), message_(plainLabel()) {
    setSizeGripEnabled(false);
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(message_, 1);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Progress"));
    bar->setFixedSize(150, fontMetrics().height() + 2);
    auto* cancel = new QToolButton;
    cancel->setIcon(icon("x-lg"));
    cancel->setIconSize({10, 10});
    cancel->setAccessibleName(tr("Cancel"));
    cancel->setToolTip(tr("Cancel (Esc)"));
    auto* readout = plainLabel();
    auto* zoom = plainLabel();
    auto* device = plainLabel({}, "quiet");
    const auto showDevice = [device](const Device* used) {
        device->setText(used->info().isCpu ? tr("CPU") : tr("GPU"));
        device->setAccessibleName(describe(*used));
        device->setToolTip(describe(*used).toHtmlEscaped());
    };
    showDevice(&space.engine.device());
    for (QWidget* part : std::initializer_list<QWidget*>{bar, cancel, readout, zoom, device}) addPermanentWidget(part);
    // The canvas would otherwise jump whenever the progress bar came and went.
    setFixedHeight(std::max(cancel->sizeHint().height(), fontMetrics().height()) + 8);
    bar->hide();
    cancel->hide();

    noticeTimer_.setSingleShot(true);
    connect(&noticeTimer_, &QTimer::timeout, this, [this] { notice({}); });
    // Work that ends at once should not flicker.
    progressDelay_.setSingleShot(true);
    connect(&progressDelay_, &QTimer::timeout, bar, &QWidget::show);
    connect(&progressDelay_, &QTimer::timeout, cancel, &QWidget::show);
    connect(cancel, &QToolButton::clicked, &space, &Workspace::cancel);
    connect(&space, &Workspace::progressed, this, [this, bar, cancel](const QString& name, double fraction) {
        bar->setFormat(name);
        bar->setValue(std::min(qRound(fraction * 100), 100));
        if (name.isEmpty()) {
            progressDelay_.stop();
            bar->hide();
            cancel->hide();
        } else if (bar->isHidden() && !progressDelay_.isActive()) {
            progressDelay_.start(300);
        }
    });
    connect(&space, &Workspace::solved, this, [this, &space](const QString& problem, bool expected) {
        const auto& shown = space.previews().sources().settled;
        asksForMarks_ = expected && !(shown && shown->cutout.source());
        problem_ = problem;
        problemIsExpected_ = expected;
        if (!expected && !problem.isEmpty()) notice_.clear();
        updateMessage();
    });
    connect(&canvas, &Canvas::drawsOn, this, showDevice);
    connect(&canvas, &Canvas::failed, this, &StatusBar::notice);
    connect(&canvas, &Canvas::viewChanged, this, [&space, &canvas, zoom] {
        zoom->setText(space.editor().isOpen() ? QString("%1%").arg(qRound(canvas.view().zoom * 100)) : "");
    });
    connect(&canvas, &Canvas::hovered, this, [&space, readout](Point pixel, float alpha) {
        if (pixel.x < 0) return readout->clear();
        const Picture& photo = space.document().photo.pixels;
        QString text = tr("X %1  Y %2     %3")
                           .arg(pixel.x)
                           .arg(pixel.y)
                           .arg(photo.format().colourChannels() == 3 ? tr("RGB") : tr("Grey"));
        for (int c = 0; c < photo.format().colourChannels(); ++c) {
            const float value = photo.value(pixel, c);
            text += " " + (photo.format().depth == Depth::U8 ? QString::number(qRound(value * 255))
                                                             : QString::number(value, 'f', 3));
        }
        readout->setText(alpha < 0 ? text : text + tr("     Opacity %1%").arg(qRound(alpha * 100)));
    });
}

void StatusBar::setHint(const QString& hint, bool selects) {
    hintSelects_ = selects;
    hint_ = hint;
    updateMessage();
}

void StatusBar::notice(const QString& text) {
    notice_ = text;
    if (!text.isEmpty()) noticeTimer_.start(4000 + 40 * static_cast<int>(text.size()));
    updateMessage();
}

QString StatusBar::message() const {
    if (!notice_.isEmpty()) return notice_;
    return problem_.isEmpty() || (asksForMarks_ && hintSelects_) ? hint_ : problem_;
}

void StatusBar::updateMessage() {
    const bool alarming = notice_.isEmpty() && !problem_.isEmpty() && !problemIsExpected_;
    if (const QString style = alarming ? "color: #f2a08c" : ""; message_->styleSheet() != style)
        message_->setStyleSheet(style);
    const QString whole = message().simplified();
    const QString shown = fontMetrics().elidedText(whole, Qt::ElideLeft, std::max(message_->width() - 12, 600));
    // The readouts and the progress bar come and go, and take up to this much.
    const bool fits = fontMetrics().horizontalAdvance(whole) < width() - 660;
    const bool onBanner = !fits && (alarming || !notice_.isEmpty());
    message_->setText(onBanner ? QString() : shown);
    banner_.say(Banner::Topic::Status, onBanner ? whole.left(1000) : QString());
    message_->setToolTip("<p>" + message().toHtmlEscaped() + "</p>");
}

void StatusBar::resizeEvent(QResizeEvent* event) {
    QStatusBar::resizeEvent(event);
    updateMessage();
}

} // namespace flyaway::gui
