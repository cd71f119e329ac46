#include "gui/tools/tool_bars.hpp"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QMenu>
#include <QSettings>
#include <cmath>

#include "flyaway/settings_table.hpp"
#include "gui/document/workspace.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "pipeline/document_parts.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

void fix(QToolBar& bar, const char* name, const QString& title) {
    bar.setObjectName(name);
    bar.setWindowTitle(title);
    bar.setMovable(false);
    bar.toggleViewAction()->setVisible(false);
}

/// Returns the action that shows and hides the field with its label.
QAction* addField(QToolBar& bar, const QString& label, QWidget* field) {
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins(8, 0, 4, 0);
    row->addWidget(plainLabel(label, "quiet"));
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

} // namespace

ToolBox::ToolBox(Canvas& canvas) : canvas_(canvas), tools_(makeTools()), actions_(new QActionGroup(this)) {
    fix(*this, "tools", tr("Tools"));
    setIconSize({20, 20});
    for (const auto& tool : tools_) {
        if (current_ != nullptr && current_->info.group != tool->info.group) addSeparator();
        current_ = tool.get();
        QAction* action = addChoice(*actions_, tool->info.name, tool->info.shortcut);
        action->setIcon(tool->info.icon);
        action->setObjectName(tool->info.id);
        addAction(action);
        connect(action, &QAction::triggered, this, [this, tool = tool.get()] {
            canvas_.setTool(*(current_ = tool));
            emit chosen();
        });
    }
    actions_->actions().front()->trigger();
}

void ToolBox::fill(QMenu& menu) {
    menu.addActions(actions_->actions());
    menu.addSeparator();
    menu.addAction(tr("Swap Brush"), Qt::Key_X, this, [this] {
        if (current_->info.opposite != current_->info.id)
            return findChild<QAction*>(current_->info.opposite)->trigger();
        canvas_.changeToolOptions([](ToolOptions& options) {
            options.label = options.label == Label::Foreground ? Label::Background : Label::Foreground;
        });
    });
    const auto resize = [this](float factor) {
        canvas_.changeToolOptions([factor](ToolOptions& options) {
            options.size = std::round(options.size * factor + (factor > 1 ? 0.5F : -0.5F));
        });
    };
    menu.addAction(tr("Smaller Brush"), Qt::Key_BracketLeft, this, [resize] { resize(0.8F); });
    menu.addAction(tr("Larger Brush"), Qt::Key_BracketRight, this, [resize] { resize(1.25F); });
}

OptionsBar::OptionsBar(Workspace& space, Canvas& canvas, const ToolBox& tools) {
    fix(*this, "options", tr("Tool Options"));
    const Setting& source = settingNamed("source");
    auto* sources = new QActionGroup(this);
    addField(*this, translated(source.label), new QWidget);
    for (const auto& choice : source.choices) {
        QAction* action = addChoice(*sources, translated(choice.label), {});
        action->setObjectName(choice.name.c_str());
        addAction(action);
        connect(action, &QAction::triggered, this, [&space, &source, &choice] {
            Settings settings = space.document().settings;
            source.set(settings, choice.name);
            space.editor().changeSettings(settings, translated(choice.label));
        });
    }
    const auto showSource = [&space, sources] {
        const Document& document = space.document();
        for (const Source each : allSources()) {
            QAction* action = sources->actions().at(static_cast<int>(each));
            if (each == document.settings.trimap.source) action->setChecked(true);
            action->setVisible(canStartFrom(each, document));
        }
    };
    connect(&space, &Workspace::changed, this, showSource);
    showSource();
    addSeparator();

    QStringList added;
    for (const auto& tool : tools.all()) {
        for (const ToolField& field : tool->fields()) {
            if (!added.contains(field.name)) addToolField(field, canvas, tools);
            added << field.name;
        }
    }
    // A brush that suits one photo is far too small or large for another.
    connect(&space, &Workspace::opened, this, [&space, &canvas] {
        canvas.changeToolOptions([&](ToolOptions& options) {
            options.size = std::round(static_cast<float>(space.document().size().longSide()) / 45);
        });
    });
}

void OptionsBar::addToolField(const ToolField& field, Canvas& canvas, const ToolBox& tools) {
    const auto set = [&canvas, field](double value) {
        canvas.changeToolOptions([&](ToolOptions& options) { field.set(options, value); });
    };
    QWidget* widget = nullptr;
    std::function<void(double)> showValue;
    if (field.choices.empty()) {
        auto* number = new NumberField(field.name, field.low, field.high, field.decimals);
        connect(number, &NumberField::edited, this, set);
        showValue = [number](double value) { number->setValue(value); };
        widget = number;
    } else {
        auto* list = new QComboBox;
        list->addItems(field.choices);
        connect(list, &QComboBox::activated, this, set);
        showValue = [list](double value) { list->setCurrentIndex(qRound(value)); };
        widget = list;
    }
    const auto showField = [field, showValue, action = addField(*this, field.name, widget), &canvas, &tools] {
        showValue(field.get(canvas.toolOptions()));
        action->setVisible(std::ranges::count(tools.current().fields(), field.name, &ToolField::name) > 0);
    };
    connect(&canvas, &Canvas::toolOptionsChanged, this, showField);
    showField();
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
