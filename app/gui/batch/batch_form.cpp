#include "gui/batch/batch_form.hpp"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

#include "flyaway/settings_table.hpp"
#include "gui/document/workspace.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

enum SettingsFrom { Defaults, OpenDocument, Preset };

} // namespace

BatchForm::BatchForm(const Workspace& space)
    : space_(space),
      photos_(new FolderField(tr("Photos"))),
      guideKind_(new QComboBox),
      guides_(new FolderField(tr("Guides"))),
      maskValue_(new QLineEdit),
      output_(new FolderField(tr("Output folder"))),
      outputs_(new OutputChooser),
      names_(new QLineEdit("{stem}_{output}")),
      settings_(new QComboBox) {
    auto* chooseFiles = new QPushButton(tr("Files…"));
    photos_->layout()->addWidget(chooseFiles);
    photos_->text->setPlaceholderText(tr("A folder of photos or projects, with its subfolders"));
    guides_->text->setPlaceholderText(tr("The photos' own folder"));
    for (const bool guided : {false, true}) {
        for (const Source source : allSources()) {
            const SourceKind& kind = kindOf(source);
            if (kind.batchFlag.empty() || kind.guide.has_value() != guided) continue;
            guideKind_->addItem(guided ? translated(kind.guide->batchLabel)
                                       : tr("None: %1 or projects").arg(translated(kind.label).toLower()),
                                static_cast<int>(source));
        }
    }
    guideKind_->setAccessibleName(tr("Kind of guide"));
    maskValue_->setAccessibleName(tr("Mask value"));
    maskValue_->setPlaceholderText(tr("Class, if several"));
    static_cast<QBoxLayout*>(guides_->layout())->insertWidget(0, guideKind_);
    guides_->layout()->addWidget(maskValue_);
    names_->setToolTip(tr("{stem} is the photo's name, {ext} its extension, and {output} the output's name"));
    settings_->addItems({tr("Defaults"), tr("Those of the open photo"), tr("A preset…")});
    settings_->setCurrentIndex(space.editor().isOpen() ? OpenDocument : Defaults);

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Photos"), photos_);
    form->addRow(tr("Guides"), guides_);
    form->addRow(tr("Output folder"), output_);
    form->addRow(tr("Outputs"), outputs_);
    form->addRow(tr("Names"), names_);
    form->addRow(tr("Settings"), settings_);

    const auto showGuides = [this] {
        const auto& guide = kindOf(source()).guide;
        for (QWidget* part : guides_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            part->setEnabled(part == guideKind_ || guide);
        maskValue_->setVisible(guide && guide->hasClasses);
    };
    guideKind_->setCurrentIndex(std::clamp(QSettings().value("batch/guides", 0).toInt(), 0, guideKind_->count() - 1));
    showGuides();
    connect(guideKind_, &QComboBox::currentIndexChanged, this, showGuides);
    connect(photos_->text, &QLineEdit::textChanged, this, [this] { chosenFiles_.clear(); });
    connect(chooseFiles, &QPushButton::clicked, this, [this] {
        const QStringList files = QFileDialog::getOpenFileNames(this, tr("Photos"), {}, pictureFilter(), nullptr,
                                                                QFileDialog::HideNameFilterDetails);
        if (files.empty()) return;
        photos_->text->setText(tr("%n chosen file(s)", nullptr, static_cast<int>(files.size())));
        chosenFiles_ = files;
        emit changed();
    });
    connect(settings_, &QComboBox::activated, this, [this](int index) {
        preset_ =
            index == Preset ? toPath(QFileDialog::getOpenFileName(this, tr("Preset"), {}, tr("Presets (*.json)"))) : "";
        if (index == Preset && preset_.empty()) settings_->setCurrentIndex(Defaults);
        settings_->setItemText(Preset, preset_.empty() ? tr("A preset…") : toQt(preset_.filename()));
        emit changed();
    });
    for (const QLineEdit* line : {photos_->text, guides_->text, output_->text, maskValue_, names_})
        connect(line, &QLineEdit::textChanged, this, &BatchForm::changed);
    connect(guideKind_, &QComboBox::currentIndexChanged, this, &BatchForm::changed);
    connect(outputs_, &OutputChooser::changed, this, &BatchForm::changed);
}

Source BatchForm::source() const {
    return static_cast<Source>(guideKind_->currentData().toInt());
}

bool BatchForm::isComplete() const {
    return !photos_->text->text().isEmpty() && !output_->text->text().isEmpty();
}

BatchRequest BatchForm::request() const {
    BatchRequest request{.outputFolder = toPath(output_->text->text()),
                         .outputs = outputs_->outputs(),
                         .nameTemplate = names_->text().toStdString()};
    for (const Output output : request.outputs) request.extensions[output] = outputs_->extension(output);
    for (const QString& input : chosenFiles_.empty() ? QStringList(photos_->text->text()) : chosenFiles_)
        request.inputs.push_back(toPath(input));
    if (kindOf(source()).guide) {
        const auto own = chosenFiles_.empty() ? request.inputs.front() : request.inputs.front().parent_path();
        request.guides = {.path = guides_->text->text().isEmpty() ? own : toPath(guides_->text->text()),
                          .kind = source(),
                          .maskValue = maskValue_->text().toStdString()};
    } else {
        request.unguided = source();
    }
    if (settings_->currentIndex() == OpenDocument && space_.editor().isOpen()) {
        request.settings = space_.document().settings;
        request.backdrop = space_.document().backdrop;
    }
    // Projects keep their own settings, but for how the files are written.
    for (const Setting& setting : settingsTable()) {
        if (settings_->currentIndex() != Defaults && setting.group == Setting::Group::Export)
            request.overrides.push_back(setting.key);
    }
    return request;
}

void BatchForm::remember() const {
    outputs_->remember();
    QSettings().setValue("batch/guides", guideKind_->currentIndex());
}

} // namespace flyaway::gui
