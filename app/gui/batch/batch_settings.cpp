#include "gui/batch/batch_settings.hpp"

#include <QFileDialog>
#include <QMenu>
#include <QPointer>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

#include "gui/document/workspace.hpp"
#include "gui/panels/setting_sections.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

Preset valuesOf(const Settings& settings) {
    Preset values;
    for (const Setting& setting : settingsTable()) values[setting.key] = setting.get(settings);
    return values;
}

} // namespace

BatchSettings::BatchSettings(Workspace& space)
    : space_(space),
      sections_(new SettingSections(SettingSections::For::Batch)),
      backdropName_(plainLabel({}, "quiet")) {
    auto* fromPhoto = new QPushButton(tr("Take from Open Photo"));
    fromPhoto->setToolTip(tr("Use the settings and the backdrop of the photo in the editor"));
    auto* presets = new QPushButton(tr("Presets"));
    auto* menu = new QMenu(presets);
    menu->addAction(tr("Load…"), this, &BatchSettings::loadPreset);
    menu->addAction(tr("Save…"), this, &BatchSettings::savePreset);
    menu->addSeparator();
    menu->addAction(tr("Back to the Defaults"), this, [this] {
        overrides_.clear();
        change(withPreset(settings_, valuesOf({})));
    });
    presets->setMenu(menu);
    presets->setObjectName("menu");
    auto* scroll = new QScrollArea;
    scroll->setWidget(sections_);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    backdropName_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    backdropName_->setIndent(8);
    backdropName_->hide();

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(8, 0, 8, 2);
    buttons->addWidget(fromPhoto, 1);
    buttons->addWidget(presets);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(buttons);
    column->addWidget(scroll, 1);
    column->addWidget(backdropName_);
    setFixedWidth(sections_->minimumWidth() + scroll->verticalScrollBar()->sizeHint().width() + 20);

    const auto offerPhoto = [this, fromPhoto] { fromPhoto->setEnabled(space_.editor().isOpen()); };
    offerPhoto();
    connect(&space, &Workspace::opened, this, offerPhoto);
    connect(fromPhoto, &QPushButton::clicked, this, &BatchSettings::takeFromPhoto);
    connect(sections_, &SettingSections::edited, this, [this](const QString&, const QStringList& keys) { edit(keys); });
}

void BatchSettings::setSource(Source source) {
    settings_.trimap.source = source;
    sections_->setSettings(settings_);
}

void BatchSettings::addTo(BatchRequest& request) const {
    request.settings = withPreset({}, valuesOf(settings_));
    if (settings_.backdrop.kind == BackdropKind::Picture) request.backdrop = backdrop_;
    for (const Setting& setting : settingsTable()) {
        if (overrides_.contains(setting.key)) request.overrides.push_back(setting.key);
    }
}

QString BatchSettings::problem() const {
    return sections_->problem();
}

void BatchSettings::change(const Settings& settings) {
    settings_ = settings;
    sections_->setSettings(settings_);
    backdropName_->setText(tr("Backdrop picture: %1").arg(toQt(backdrop_.path.filename())));
    backdropName_->setVisible(settings_.backdrop.kind == BackdropKind::Picture && !backdrop_.path.empty());
    emit changed();
}

void BatchSettings::edit(const QStringList& keys) {
    const Settings edited = sections_->settings();
    if (keys.contains("backdrop") && edited.backdrop.kind == BackdropKind::Picture) {
        sections_->setSettings(settings_);
        return chooseBackdrop();
    }
    if (edited == settings_) return;
    for (const QString& each : keys) {
        const Setting& setting = settingNamed(each.toStdString());
        if (setting.get(edited) == setting.get({})) {
            overrides_.erase(setting.key);
        } else {
            overrides_.insert(setting.key);
        }
    }
    if (edited.backdrop != settings_.backdrop && edited.backdrop != BackdropSettings()) emit compositeEdited();
    change(edited);
}

void BatchSettings::take(const Preset& values) {
    for (const auto& [key, value] : values) {
        overrides_.erase(key);
        if (settingNamed(key).group == Setting::Group::Export) overrides_.insert(key);
    }
    Settings taken = withPreset(settings_, values);
    // A preset holds no picture.
    const bool lacksPicture = taken.backdrop.kind == BackdropKind::Picture && !backdrop_;
    if (lacksPicture) taken.backdrop.kind = settings_.backdrop.kind;
    change(taken);
    sections_->showChanges();
    if (lacksPicture) chooseBackdrop();
}

void BatchSettings::takeFromPhoto() {
    backdrop_ = space_.document().backdrop;
    settings_.backdrop = {};
    take(valuesOf(space_.document().settings));
}

void BatchSettings::loadPreset() {
    const auto path = toPath(QFileDialog::getOpenFileName(this, tr("Load Preset"), {}, tr("Presets (*.json)")));
    try {
        if (!path.empty()) take(readPreset(path));
    } catch (const Error& failure) {
        ask(this, QMessageBox::Warning, tr("The preset was not loaded."), failure.what());
    }
}

void BatchSettings::savePreset() {
    QFileDialog dialog(this, tr("Save Preset"), "preset.json", tr("Presets (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    try {
        if (dialog.exec() == QDialog::Accepted) writePreset(toPath(dialog.selectedFiles().front()), settings_);
    } catch (const Error& failure) {
        ask(this, QMessageBox::Warning, tr("The preset was not saved."), failure.what());
    }
}

void BatchSettings::chooseBackdrop() {
    const auto path = toPath(QFileDialog::getOpenFileName(this, tr("Backdrop"), {}, pictureFilter(), nullptr,
                                                          QFileDialog::HideNameFilterDetails));
    if (path.empty()) return;
    space_.engine.tasks().run(tr("Opening"), [self = QPointer(this), path](Queue&) {
        return [self, picture = readPhoto(path)] {
            if (!self) return;
            self->backdrop_ = picture;
            self->settings_.backdrop.kind = BackdropKind::Picture;
            self->overrides_.insert("backdrop");
            emit self->compositeEdited();
            self->change(self->settings_);
        };
    });
    space_.engine.tasks().wait(); // Or the batch could be started without it.
}

} // namespace flyaway::gui
