#include "gui/batch/batch_form.hpp"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {

BatchForm::BatchForm(Source first)
    : photos_(new FolderField(tr("Photos"))),
      guideKind_(new QComboBox),
      guides_(new FolderField(tr("Folder to pair with"))),
      maskValue_(new QLineEdit),
      output_(new FolderField(tr("Output folder"))),
      outputs_(new OutputChooser),
      names_(new QLineEdit("{stem}_{output}")) {
    auto* chooseFiles = new QPushButton(tr("Files…"));
    photos_->layout()->addWidget(chooseFiles);
    photos_->text->setPlaceholderText(tr("A folder of photos or projects, with its subfolders"));
    guides_->text->setPlaceholderText(tr("The photos' own folder"));
    for (const bool guided : {false, true}) {
        for (const Source source : allSources()) {
            const SourceKind& kind = kindOf(source);
            if (kind.batchFlag.empty() || kind.guide.has_value() != guided) continue;
            guideKind_->addItem(guided ? translated(kind.guide->batchLabel) : translated(kind.label),
                                static_cast<int>(source));
        }
    }
    guideKind_->setAccessibleName(tr("Start from"));
    maskValue_->setAccessibleName(tr("Mask value"));
    guideKind_->setToolTip(tr("What tells each photo's subject from its background. Projects have their own"));
    maskValue_->setPlaceholderText(tr("The subject's number or colour, if a mask marks several things"));
    auto* start = new QHBoxLayout;
    start->addWidget(guideKind_);
    start->addWidget(maskValue_, 1);
    start->addStretch();
    QLabel* guidesLabel = plainLabel();
    names_->setToolTip(tr("{stem} is the photo's name, {ext} its extension, and {output} a word such as cutout"));

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Photos"), photos_);
    form->addRow(tr("Start from"), start);
    form->addRow(guidesLabel, guides_);
    form->addRow(tr("Output folder"), output_);
    form->addRow(tr("File names"), names_);
    form->addRow(tr("Outputs"), outputs_);
    setTabOrder(chooseFiles, guideKind_);
    setTabOrder(guideKind_, maskValue_);

    const auto showGuides = [this, form, guidesLabel] {
        const auto& guide = kindOf(source()).guide;
        guidesLabel->setText(tr("%1 in").arg(guideKind_->currentText()));
        form->setRowVisible(guides_, guide.has_value());
        maskValue_->setVisible(guide && guide->hasClasses);
    };
    const int last = guideKind_->findText(QSettings().value("batch/source").toString());
    guideKind_->setCurrentIndex(last >= 0 ? last : guideKind_->findData(static_cast<int>(first)));
    showGuides();
    connect(guideKind_, &QComboBox::currentIndexChanged, this, showGuides);
    connect(photos_->text, &QLineEdit::textChanged, this, [this] { chosenFiles_.clear(); });
    connect(chooseFiles, &QPushButton::clicked, this, [this] {
        const QStringList files = QFileDialog::getOpenFileNames(this, tr("Photos"), {}, pictureFilter(), nullptr,
                                                                QFileDialog::HideNameFilterDetails);
        if (files.empty()) return;
        photos_->text->setText(tr("Chosen files: %1").arg(files.size()));
        chosenFiles_ = files;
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
    return request;
}

void BatchForm::wantComposite() {
    outputs_->wantComposite();
}

void BatchForm::remember() const {
    outputs_->remember();
    QSettings().setValue("batch/source", guideKind_->currentText());
}

} // namespace flyaway::gui
