#include "gui/tools/tool_bars.hpp"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QMenu>
#include <QSettings>

#include "gui/widgets.hpp"

namespace flyaway::gui {

void fix(QToolBar& bar, const char* name, const QString& title) {
    bar.setObjectName(name);
    bar.setWindowTitle(title);
    bar.setMovable(false);
    bar.toggleViewAction()->setVisible(false);
}

QAction* addField(QToolBar& bar, const QString& label, QWidget* field) {
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins(8, 0, 4, 0);
    if (!label.isEmpty()) row->addWidget(plainLabel(label, "quiet"));
    row->addWidget(field);
    field->setAccessibleName(label);
    if (qobject_cast<NumberField*>(field) != nullptr) field->setFixedWidth(190);
    if (qobject_cast<QComboBox*>(field) != nullptr) field->setFocusPolicy(Qt::TabFocus);
    pair->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return bar.addWidget(pair);
}

QAction* addChoice(QActionGroup& group, const QString& name, const QKeySequence& key) {
    QAction* action = group.addAction(name);
    action->setCheckable(true);
    action->setShortcut(key);
    action->setToolTip(key.isEmpty() ? name : name + " (" + key.toString(QKeySequence::NativeText) + ")");
    return action;
}

ViewBar::ViewBar(Canvas& canvas) : canvas_(canvas), modes_(new QActionGroup(this)) {
    fix(*this, "views", tr("Views"));
    const std::initializer_list<std::pair<QString, QString>> modes{
        {tr("Photo"), tr("The photo as it was opened")},
        {tr("Overlay"), tr("What is marked as subject, as background and as edge")},
        {tr("Trimap"), tr("White is kept, black is removed, and grey is the edge to be worked out")},
        {tr("Matte"), tr("The finished mask, in black and white")},
        {tr("Cut-out"), tr("The subject on a background of your choice")},
        {tr("Split"), tr("Before and after. Drag the line")},
        {tr("Soft areas"), tr("Amber wherever the subject is partly transparent")},
        {tr("Onion skin"), tr("The cut-out, with what was removed showing faintly")},
        {tr("Tint"), tr("The photo with only its background tinted, to judge the edge")}};
    for (const auto& [name, help] : modes) {
        const auto number = static_cast<int>(modes_->actions().size());
        QAction* action = addChoice(*modes_, name, Qt::Key_1 + number);
        action->setToolTip(help + QString(" (%1)").arg(number + 1));
        addAction(action);
        connect(action, &QAction::triggered, this, [&canvas, number] {
            canvas.changeView([number](View& view) { view.mode = static_cast<ViewMode>(number); });
        });
    }
    addSeparator();
    auto* opacity = new NumberField(tr("Opacity"), 0, 1, 2, NumberField::Unit::Share, View().overlayOpacity);
    auto* veil = new NumberField(tr("Amount"), 0, 1, 2, NumberField::Unit::Share, View().veil);
    auto* background = new QComboBox;
    background->addItems({tr("Checkerboard"), tr("Black"), tr("White"), tr("Backdrop")});
    const std::array fields{addField(*this, tr("Opacity"), opacity), addField(*this, tr("On"), background),
                            addField(*this, tr("Amount"), veil)};
    veil->setFixedWidth(130);
    connect(veil, &NumberField::edited, this, [&canvas](double value) {
        canvas.changeView([value](View& view) { view.veil = static_cast<float>(value); });
        QSettings().setValue("view/veil", value);
    });
    connect(opacity, &NumberField::edited, this, [&canvas](double value) {
        canvas.changeView([value](View& view) { view.overlayOpacity = static_cast<float>(value); });
        QSettings().setValue("view/opacity", value);
    });
    connect(background, &QComboBox::activated, this, [&canvas](int index) {
        canvas.changeView([index](View& view) {
            view.background = static_cast<ViewBackground>(index);
            if (view.background == ViewBackground::Backdrop && view.mode == ViewMode::Onion)
                view.mode = ViewMode::Cutout;
        });
        QSettings().setValue("view/background", index);
    });
    connect(&canvas, &Canvas::viewChanged, this, [=, this] {
        const View& view = canvas_.view();
        modes_->actions().at(static_cast<int>(view.mode))->setChecked(true);
        opacity->setValue(view.overlayOpacity);
        veil->setValue(view.veil);
        // The onion skin lies on the photo, which a backdrop's picture need not match.
        const bool onion = view.mode == ViewMode::Onion;
        background->setCurrentIndex(
            onion && view.background == ViewBackground::Backdrop ? 0 : static_cast<int>(view.background));
        fields[0]->setVisible(view.mode == ViewMode::Overlay);
        fields[1]->setVisible(view.mode == ViewMode::Cutout || view.mode == ViewMode::Split || onion);
        fields[2]->setVisible(view.mode == ViewMode::Tint || onion);
    });
    setMinimumHeight(sizeHint().height());
    const QSettings stored;
    canvas.changeView([&](View& view) {
        view.overlayOpacity = std::clamp(stored.value("view/opacity", view.overlayOpacity).toFloat(), 0.F, 1.F);
        view.veil = std::clamp(stored.value("view/veil", view.veil).toFloat(), 0.F, 1.F);
        view.background = static_cast<ViewBackground>(std::clamp(stored.value("view/background").toInt(), 0, 3));
        view.colourBlind = stored.value("view/colourBlind").toBool();
    });
}

void ViewBar::fill(QMenu& menu) {
    menu.addActions(modes_->actions());
    menu.addAction(tr("Next Background"), Qt::Key_K, this, [this] {
        canvas_.changeView([](View& view) {
            if (view.mode == ViewMode::Cutout || view.mode == ViewMode::Split) {
                view.background = static_cast<ViewBackground>((static_cast<int>(view.background) + 1) % 4);
            } else if (view.mode == ViewMode::Onion) {
                view.background = static_cast<ViewBackground>((static_cast<int>(view.background) + 1) % 3);
            } else {
                view.mode = ViewMode::Cutout;
            }
        });
    });
    QAction* palette = menu.addAction(tr("Colour-Blind Overlay"), this, [this](bool chosen) {
        canvas_.changeView([chosen](View& view) { view.colourBlind = chosen; });
        QSettings().setValue("view/colourBlind", chosen);
    });
    palette->setCheckable(true);
    palette->setChecked(canvas_.view().colourBlind);
    menu.addSeparator();
    menu.addAction(tr("Zoom In"), this, [this] { canvas_.zoomTo(canvas_.view().zoom * 1.5F); })
        ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal, Qt::Key_Plus});
    menu.addAction(tr("Zoom Out"), this, [this] { canvas_.zoomTo(canvas_.view().zoom / 1.5F); })
        ->setShortcuts({QKeySequence::ZoomOut, Qt::Key_Minus});
    menu.addAction(tr("Fit"), Qt::CTRL | Qt::Key_0, &canvas_, &Canvas::fit);
    menu.addAction(tr("Actual Pixels"), Qt::CTRL | Qt::Key_1, this, [this] { canvas_.zoomTo(1); });
}

} // namespace flyaway::gui
