#include "gui/export/export_dialog.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>

#include "gui/export/export_preview.hpp"
#include "gui/panels/settings_form.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

QLabel* heading(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setStyleSheet("font-weight: bold");
    return label;
}

} // namespace

ExportDialog::ExportDialog(Workspace& space, std::vector<fs::path> stems)
    : QDialog(space.window),
      stems_(std::move(stems)),
      photoFolder_(space.suggestedStem().parent_path()),
      outputs_(new OutputChooser(1)),
      folder_(new FolderField(tr("Folder"))),
      name_(new QLineEdit(toQt(space.photo().stem()))),
      form_(new SettingsForm({Setting::Group::Export})),
      sharesFraming_(new QCheckBox(tr("Give every photo this crop and size"))),
      tabs_(new QTabBar),
      preview_(new ExportPreview(space, space.photo(),
                                 stems_.empty() ? nullptr : std::make_shared<FoundSubject>(space.engine.models))),
      summary_(plainLabel({}, "quiet")),
      problem_(plainLabel({}, "problem")) {
    setWindowTitle(stems_.empty() ? tr("Export %1").arg(space.photo().name()) : tr("Export All"));
    folder_->text->setText(toQt(exportFolder(photoFolder_)));
    name_->setAccessibleName(tr("Name"));
    form_->setSettings(settingsToExport(space.document()));
    if (space.document().settings.backdrop != BackdropSettings()) outputs_->wantComposite();
    sharesFraming_->setToolTip(tr("Otherwise each photo keeps its own"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    export_ = buttons->addButton(stems_.empty() ? tr("Export") : tr("Export %1 Photos").arg(stems_.size()),
                                 QDialogButtonBox::AcceptRole);
    export_->setObjectName("primary");

    tabs_->setAccessibleName(tr("Previewed output"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    auto* left = new QVBoxLayout;
    left->setSpacing(0);
    left->addWidget(tabs_);
    left->addWidget(preview_, 1);
    auto* messages = new QVBoxLayout;
    for (QLabel* label : {summary_, problem_}) {
        label->setWordWrap(true);
        messages->addWidget(label);
    }
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 12, 14, 12);
    grid->setHorizontalSpacing(16);
    grid->addLayout(left, 0, 0);
    grid->addLayout(makeControls(), 0, 1);
    grid->addLayout(messages, 1, 0);
    grid->addWidget(buttons, 1, 1, Qt::AlignBottom);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(0, 1);
    resizeWithinScreen(*this, {1040, 620});
    export_->setDefault(true); // It only lasts for a button that is in the dialog already.
    export_->setFocus();

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(outputs_, &OutputChooser::changed, this, &ExportDialog::showOutputs);
    connect(tabs_, &QTabBar::currentChanged, this, &ExportDialog::showPreview);
    connect(form_, &SettingsForm::edited, this, [this](const QString&, const QString& key) {
        if (!isAboutFiles(settingNamed(key.toStdString()))) sharesFraming_->setChecked(true);
        showPreview();
    });
    for (const QLineEdit* line : {name_, folder_->text})
        connect(line, &QLineEdit::textChanged, this, &ExportDialog::check);
    showOutputs();
}

QLayout* ExportDialog::makeControls() {
    auto* upper = new QWidget;
    auto* column = new QVBoxLayout(upper);
    column->setContentsMargins(0, 0, 4, 0);
    column->addWidget(heading(tr("Outputs")));
    column->addWidget(outputs_);
    column->addSpacing(6);
    column->addWidget(heading(tr("File and size")));
    column->addWidget(form_);
    column->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidget(upper);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setMinimumWidth(std::max(380, upper->minimumSizeHint().width() + 20));

    auto* place = new QFormLayout;
    place->setSpacing(6);
    place->setContentsMargins(0, 0, 4, 8);
    place->addRow(sharesFraming_);
    place->addRow(tr("Folder"), folder_);
    place->addRow(tr("Name"), name_);
    auto* controls = new QVBoxLayout;
    controls->addWidget(scroll, 1);
    controls->addLayout(place);
    place->setRowVisible(stems_.empty() ? static_cast<QWidget*>(sharesFraming_) : name_, false);
    return controls;
}

SettingsCopy ExportDialog::settings() const {
    return SettingsCopy::of({.settings = form_->settings()},
                            [](const Setting& setting) { return setting.group == Setting::Group::Export; });
}

SettingsCopy ExportDialog::sharedSettings() const {
    return sharesFraming_->isChecked() ? settings() : SettingsCopy::of({.settings = form_->settings()}, isAboutFiles);
}

std::vector<OutputFile> ExportDialog::files(size_t photo) const {
    const fs::path stem = toPath(folder_->text->text()) / (stems_.empty() ? toPath(name_->text()) : stems_.at(photo));
    std::vector<OutputFile> chosen;
    for (const Output output : outputs_->outputs())
        chosen.push_back(
            {output, fs::path(stem) += "_" + std::string(kindOf(output).name) + outputs_->extension(output)});
    return chosen;
}

void ExportDialog::showOutputs() {
    const std::vector<OutputFile> before = std::exchange(tabbed_, files());
    const Output shown = before.empty() ? Output::Composite : before.at(tabs_->currentIndex()).output;
    // What the user has just chosen comes first, then what was shown, and then the cut-out.
    const auto rank = [&](const OutputFile& file) {
        const auto same = std::ranges::find(before, file.output, &OutputFile::output);
        const bool isNew = !before.empty() && (same == before.end() || same->path.extension() != file.path.extension());
        return std::tuple(isNew, file.output == shown, file.output == Output::Cutout);
    };
    QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0) tabs_->removeTab(0);
    for (const OutputFile& file : tabbed_) tabs_->addTab(translated(kindOf(file.output).label));
    tabs_->setCurrentIndex(static_cast<int>(std::ranges::max_element(tabbed_, {}, rank) - tabbed_.begin()));
    quiet.unblock();
    showPreview();
}

void ExportDialog::showPreview() {
    check();
    if (tabs_->count() > 0) preview_->request(files().at(tabs_->currentIndex()), form_->settings());
}

bool ExportDialog::check() {
    QStringList names;
    QString warning;
    for (const auto& [output, path] : files()) {
        names << toQt(path.filename());
        if (!kindOf(output).extension.empty())
            warning += " " + tr("%1 keeps the whole photo, background included.").arg(names.back());
    }
    const QString writes = stems_.empty() ? tr("Writes %1.") : tr("Writes %1, and the same for each other photo.");
    summary_->setText(names.empty() ? tr("Choose at least one output.") : writes.arg(names.join(", ")) + warning);
    problem_->clear();
    try {
        checkOutputTypes(files(), form_->settings().output);
        if (!QFile::exists(folder_->text->text())) problem_->setText(tr("The folder does not exist."));
    } catch (const Error& failure) {
        problem_->setText(failure.what());
    }
    problem_->setVisible(!problem_->text().isEmpty());
    summary_->setVisible(problem_->text().isEmpty());
    export_->setEnabled(!names.empty() && problem_->text().isEmpty());
    return export_->isEnabled();
}

void ExportDialog::accept() {
    export_->setFocus(); // A size that is still being typed counts.
    if (!check()) return;
    QStringList existing;
    for (size_t photo = 0; photo < std::max<size_t>(stems_.size(), 1); ++photo) {
        for (const OutputFile& file : files(photo)) {
            if (QFile::exists(toQt(file.path))) existing << toQt(file.path.filename());
        }
    }
    if (!existing.empty() && ask(this, QMessageBox::Question, tr("Replace these files?"), listed(existing),
                                 QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
        return;
    outputs_->remember();
    rememberExportFolder(toPath(folder_->text->text()), photoFolder_);
    rememberHabits(form_->settings());
    QDialog::accept();
}

} // namespace flyaway::gui
