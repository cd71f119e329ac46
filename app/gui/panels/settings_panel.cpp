#include "gui/panels/settings_panel.hpp"

#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

#include "gui/panels/settings_form.hpp"
#include "gui/theme.hpp"

namespace flyaway::gui {
namespace {

void addSection(QVBoxLayout& column, const QString& key, const QString& title, QWidget* content) {
    auto* header = new QToolButton;
    header->setObjectName("section");
    header->setText(title);
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setIconSize({11, 11});
    header->setCheckable(true);
    header->setFocusPolicy(Qt::TabFocus);
    column.addWidget(header);
    column.addWidget(content);
    const auto unfold = [header, content, key](bool open) {
        header->setChecked(open);
        header->setIcon(icon(open ? "chevron-down" : "chevron-right"));
        content->setVisible(open);
    };
    unfold(QSettings().value("sections/" + key, true).toBool());
    QObject::connect(header, &QToolButton::clicked, content, [unfold, key](bool open) {
        unfold(open);
        QSettings().setValue("sections/" + key, open);
    });
}

} // namespace

SettingsPanel::SettingsPanel(Workspace& space) {
    using enum Setting::Group;
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setSpacing(2);
    column->setContentsMargins(10, 2, 10, 8);
    const auto add = [&](const QString& key, const QString& title, SettingsForm* form, void (SettingsPanel::*shows)()) {
        addSection(*column, key, title, form);
        connect(&space, &Workspace::changed, form, [&space, form] { form->setSettings(space.document().settings); });
        connect(form, &SettingsForm::edited, this,
                [this, &space, form, shows](const QString& label, const QString& changed) {
                    if (changed == "backdrop" && form->settings().backdrop.kind == BackdropKind::Picture) {
                        form->setSettings(space.document().settings);
                        emit backdropWanted();
                        return;
                    }
                    if (form->settings() == space.document().settings) return;
                    if (shows != nullptr) (this->*shows)();
                    space.editor().changeSettings(form->settings(), label, changed);
                });
    };
    add("matte", tr("Matte"), new SettingsForm({Trimap, Matte}), nullptr);
    add("edge", tr("Edge"), new SettingsForm({Edge}), &SettingsPanel::resultEdited);
    add("colours", tr("Colours"), new SettingsForm({Colours}), &SettingsPanel::resultEdited);
    add("backdrop", tr("Backdrop"), new SettingsForm({Backdrop}), &SettingsPanel::backdropEdited);
    column->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(std::max(content->minimumSizeHint().width() + 20, 300));
}

} // namespace flyaway::gui
