#include "gui/export/export_dialog.hpp"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "gui/panels/settings_form.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

ExportDialog::ExportDialog(const Settings& settings, const std::filesystem::path& stem, QWidget* parent)
    : QDialog(parent),
      outputs_(new OutputChooser),
      folder_(new FolderField(tr("Folder"))),
      name_(new QLineEdit(toQt(stem.filename()))),
      form_(new SettingsForm({Setting::Group::Export})),
      summary_(plainLabel({}, "quiet")),
      problem_(plainLabel({}, "problem")) {
    setWindowTitle(tr("Export"));
    folder_->text->setText(toQt(stem.parent_path()));
    form_->setSettings(settings);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    export_ = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    export_->setObjectName("primary");
    export_->setDefault(true);

    auto* column = new QVBoxLayout(this);
    auto* form = new QFormLayout;
    form->addRow(tr("Outputs"), outputs_);
    form->addRow(tr("Folder"), folder_);
    form->addRow(tr("Name"), name_);
    form->itemAt(0, QFormLayout::LabelRole)
        ->widget()
        ->setMinimumWidth(fontMetrics().horizontalAdvance("Convert to sRGB"));
    column->addLayout(form);
    column->addSpacing(8);
    column->addWidget(form_);
    column->addStretch();
    for (QLabel* label : {summary_, problem_}) {
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addWidget(buttons);
    resize(560, 380);

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(outputs_, &OutputChooser::changed, this, &ExportDialog::check);
    connect(form_, &SettingsForm::edited, this, &ExportDialog::check);
    for (const QLineEdit* line : {name_, folder_->text})
        connect(line, &QLineEdit::textChanged, this, &ExportDialog::check);
    check();
}

const Settings& ExportDialog::settings() const {
    return form_->settings();
}

std::vector<OutputFile> ExportDialog::files() const {
    std::vector<OutputFile> chosen;
    for (const Output output : outputs_->outputs()) {
        const OutputKind& kind = kindOf(output);
        std::filesystem::path path = toPath(folder_->text->text()) / toPath(name_->text());
        ((path += "_") += kind.name) += outputs_->extension(output);
        chosen.push_back({output, path});
    }
    return chosen;
}

bool ExportDialog::check() {
    QStringList names;
    QString warning;
    for (const auto& [output, path] : files()) {
        names << toQt(path.filename());
        if (!kindOf(output).extension.empty())
            warning += "\n" + tr("%1 keeps the whole photo, background included.").arg(names.back());
    }
    summary_->setText(names.empty() ? tr("Choose at least one output.")
                                    : tr("Writes %1").arg(names.join(", ")) + warning);
    problem_->clear();
    try {
        checkOutputTypes(files(), settings().output);
        if (!QFile::exists(folder_->text->text())) problem_->setText(tr("The folder does not exist."));
    } catch (const Error& failure) {
        problem_->setText(failure.what());
    }
    export_->setEnabled(!names.empty() && problem_->text().isEmpty());
    return export_->isEnabled();
}

void ExportDialog::accept() {
    export_->setFocus(); // A size that is still being typed counts.
    if (!check()) return;
    QStringList existing;
    for (const OutputFile& file : files()) {
        if (QFile::exists(toQt(file.path))) existing << toQt(file.path.filename());
    }
    if (!existing.empty() && ask(this, QMessageBox::Question, tr("Replace these files?"), existing.join('\n'),
                                 QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
        return;
    outputs_->remember();
    QDialog::accept();
}

} // namespace flyaway::gui
