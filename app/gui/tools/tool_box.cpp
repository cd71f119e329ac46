#include "gui/tools/tool_box.hpp"

#include <QActionGroup>
#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>
#include <cmath>

#include "gui/document/workspace.hpp"
#include "gui/tools/tool_bars.hpp"

namespace flyaway::gui {
namespace {

class FamilyButton : public QToolButton {
protected:
    void mousePressEvent(QMouseEvent* event) override {
        if (isChecked() || event->button() == Qt::RightButton) return showMenu();
        QToolButton::mousePressEvent(event);
    }

    /// A tool button would pass it on to the window, whose menu lists the panels.
    void contextMenuEvent(QContextMenuEvent* event) override { event->accept(); }
};

} // namespace

ToolBox::ToolBox(Workspace& space, Canvas& canvas) : tools_(makeTools(space)), actions_(new QActionGroup(this)) {
    fix(*this, "tools", tr("Tools"));
    setIconSize({20, 20});
    QList<QAction*> family;
    for (size_t i = 0; i < tools_.size(); ++i) {
        const Tool::Info& info = tools_[i]->info;
        QAction* action = addChoice(*actions_, info.name, info.shortcut);
        action->setIcon(info.icon);
        action->setObjectName(info.id);
        connect(action, &QAction::triggered, this, [this, &canvas, tool = tools_[i].get()] {
            canvas.setTool(*(current_ = tool));
            emit chosen();
        });
        family << action;
        const Tool::Info* next = i + 1 < tools_.size() ? &tools_[i + 1]->info : nullptr;
        if (next == nullptr || info.family.isEmpty() || next->family != info.family)
            addFamily(std::exchange(family, {}));
        if (next != nullptr && next->group != info.group) addSeparator();
    }
    choose("foreground");
    connect(&space, &Workspace::opened, this, [this, &space] {
        if (!space.editor().isOpen() || space.photo().wasShown) return;
        const auto fitness = [&](const auto& tool) { return tool->fitness(space.document()); };
        choose((*std::ranges::max_element(tools_, {}, fitness))->info.id);
    });
}

void ToolBox::addFamily(const QList<QAction*>& members) {
    if (members.size() == 1) return addAction(members.front());
    auto* button = new FamilyButton;
    auto* menu = new QMenu(button);
    menu->addActions(members);
    button->setMenu(menu);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setIconSize(iconSize());
    button->setDefaultAction(members.front());
    for (QAction* member : members)
        connect(member, &QAction::triggered, button, [button, member] { button->setDefaultAction(member); });
    addWidget(button);
}

Tool& ToolBox::choose(const QString& id) {
    actions_->findChild<QAction*>(id)->trigger();
    return *current_;
}

void ToolBox::fill(QMenu& menu) {
    menu.addActions(actions_->actions());
    menu.addSeparator();
    menu.addAction(tr("Swap Brush"), Qt::Key_X, this, [this] {
        if (const QString& opposite = current_->info.opposite; !opposite.isEmpty() && opposite != current_->info.id) {
            choose(opposite);
        } else {
            current_->swap();
            emit current_->changed();
        }
    });
    const auto resize = [this](float factor) {
        current_->setSize(std::round(current_->size() * factor + (factor > 1 ? 0.5F : -0.5F)));
    };
    menu.addAction(tr("Smaller Brush"), Qt::Key_BracketLeft, this, [resize] { resize(0.8F); });
    menu.addAction(tr("Larger Brush"), Qt::Key_BracketRight, this, [resize] { resize(1.25F); });
}

} // namespace flyaway::gui
