#include "gui/panels/models_dialog.hpp"

#include <QFileDialog>
#include <QFormLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QUrl>

#include "flyaway/models.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

int megabytes(uint64_t bytes) {
    return qRound(static_cast<double>(bytes) / 1e6);
}

QLabel* wrapped(QLabel* label) {
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

ModelsDialog::ModelsDialog(std::filesystem::path folder, QWidget* parent)
    : QDialog(parent),
      folder_(std::move(folder)),
      place_(wrapped(plainLabel())),
      problem_(wrapped(plainLabel())),
      bar_(new QProgressBar),
      choose_(new QPushButton(tr("Choose a Folder…"))),
      download_(new QPushButton) {
    setWindowTitle(tr("Models for Selecting"));
    uint64_t total = 0;
    QStringList lines;
    for (const Model& model : finderModels()) {
        total += model.bytes;
        lines << tr("%1/%2, %3 MB, %4 licence")
                     .arg(model.publisher.c_str(), model.name.c_str(), QString::number(megabytes(model.bytes)),
                          model.licence.c_str());
    }
    auto* facts = new QFormLayout;
    facts->addRow(plainLabel(tr("Models"), "quiet"), plainLabel(lines.join('\n')));
    facts->addRow(plainLabel(tr("From"), "quiet"), wrapped(plainLabel(QUrl(hubAddress().c_str()).toDisplayString())));
    facts->addRow(plainLabel(tr("Kept in"), "quiet"), place_);
    problem_->setAccessibleName(tr("Problem"));
    problem_->setStyleSheet("color: #f2a08c");
    bar_->setAccessibleName(tr("Progress"));
    choose_->setToolTip(tr("One that has the models already, or where they are to be kept"));
    download_->setText(tr("Download %1 MB").arg(megabytes(total)));
    download_->setObjectName("primary");
    auto* cancel = new QPushButton(tr("Cancel"));

    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {choose_, cancel, download_}) buttons->addWidget(button);
    buttons->insertStretch(1);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addWidget(wrapped(plainLabel(
        tr("Selecting a subject needs two published models, which are downloaded once. They run on this computer, "
           "and no photo leaves it. All else works without them."))));
    column->addLayout(facts);
    column->addWidget(problem_);
    column->addWidget(bar_);
    column->addStretch();
    column->addLayout(buttons);
    setMinimumWidth(540);
    download_->setDefault(true);
    download_->setFocus();

    connect(download_, &QPushButton::clicked, this, &ModelsDialog::download);
    connect(cancel, &QPushButton::clicked, this, &ModelsDialog::reject);
    connect(choose_, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(this, tr("The Models' Folder"));
        if (!chosen.isEmpty()) useFolder(toPath(chosen));
    });
    // That they are missing needs no saying at first use, but that one is damaged does.
    showState(QFile::exists(toQt(modelFile(folder_, samModel()))) ? problemIn(folder_) : QString());
}

QString ModelsDialog::problemIn(const std::filesystem::path& folder) try {
    openFinder(folder);
    return {};
} catch (const std::exception& failure) {
    return QString::fromStdString(messageOf(failure));
}

void ModelsDialog::useFolder(const std::filesystem::path& folder) {
    folder_ = folder;
    const QString problem = problemIn(folder_);
    problem.isEmpty() ? accept() : showState(problem);
}

void ModelsDialog::download() {
    fetcher_ = std::jthread([this, folder = folder_](const std::stop_token& stop) {
        int told = -1;
        const auto listener = [&](uint64_t bytes, uint64_t total) {
            if (std::exchange(told, megabytes(bytes)) != megabytes(bytes))
                QMetaObject::invokeMethod(this, [=, this] { showProgress(bytes, total); });
        };
        QString problem;
        try {
            downloadModels(folder, {.listener = listener, .stop = stop});
        } catch (const std::exception& failure) {
            problem = QString::fromStdString(messageOf(failure));
        }
        QMetaObject::invokeMethod(this, [this, problem] { endDownload(problem); });
    });
    bar_->setRange(0, 0);
    showState({});
}

void ModelsDialog::showProgress(uint64_t bytes, uint64_t total) {
    bar_->setRange(0, megabytes(total));
    bar_->setValue(megabytes(bytes));
    bar_->setFormat(tr("%v of %m MB"));
}

void ModelsDialog::endDownload(const QString& problem) {
    const bool cancelled = fetcher_.get_stop_token().stop_requested();
    fetcher_ = {};
    if (cancelled) return QDialog::reject();
    problem.isEmpty() ? accept() : showState(problem);
}

void ModelsDialog::reject() {
    if (!fetcher_.joinable()) return QDialog::reject();
    fetcher_.request_stop();
    bar_->setFormat(tr("Stopping"));
}

void ModelsDialog::showState(const QString& problem) {
    const bool fetching = fetcher_.joinable();
    place_->setText(toQt(folder_));
    problem_->setText(problem);
    problem_->setVisible(!problem.isEmpty());
    bar_->setVisible(fetching);
    choose_->setEnabled(!fetching);
    download_->setEnabled(!fetching);
    adjustSize();
}

} // namespace flyaway::gui
