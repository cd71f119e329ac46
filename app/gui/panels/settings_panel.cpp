#include "gui/panels/settings_panel.hpp"

#include <QScrollBar>
#include <QVBoxLayout>

#include "flyaway/settings_table.hpp"
#include "gui/panels/setting_sections.hpp"

namespace flyaway::gui {

SettingsPanel::SettingsPanel(Workspace& space) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setSpacing(0);
    column->setContentsMargins({});
    auto* sections = new SettingSections(SettingSections::For::Editor);
    column->addWidget(sections, 1);
    const auto showDocument = [&space, sections] { sections->setSettings(space.document().settings); };
    connect(&space, &Workspace::changed, this, showDocument);
    const auto showScreen = [&space, sections] {
        const auto& preview = space.previews().sources().settled;
        sections->leaveOut(preview && preview->hasScreen ? QStringList() : QStringList{"despill"});
    };
    for (const auto signal : {&Workspace::opened, &Workspace::previewsChanged})
        connect(&space, signal, this, showScreen);
    connect(sections, &SettingSections::edited, this,
            [this, &space, sections, showDocument](const QString& stepName, const QStringList& keys) {
                const Settings settings = sections->settings();
                if (keys.contains("backdrop") && settings.backdrop.kind == BackdropKind::Picture) {
                    showDocument();
                    emit backdropWanted();
                    return;
                }
                if (keys.empty() || settings == space.document().settings) return;
                using enum Setting::Group;
                const Setting::Group group = settingNamed(keys.front().toStdString()).group;
                if (group == Edge || group == Colours) emit resultEdited();
                if (group == Backdrop || group == Export) emit backdropEdited();
                space.editor().changeSettings(settings, stepName, stepName + keys.front());
            });
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(sections->minimumWidth() + verticalScrollBar()->sizeHint().width());
}

} // namespace flyaway::gui
