#include "gui/batch/batch_window.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <QProgressBar>
#include <QPushButton>
#include <QTableView>
#include <QVBoxLayout>

#include "batch/report.hpp"
#include "gui/batch/batch_form.hpp"
#include "gui/batch/batch_settings.hpp"
#include "gui/document/engine.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {

using State = BatchResult::State;

BatchWindow::BatchWindow(Workspace& space, Engine& engine, QWidget* parent)
    : QWidget(parent, Qt::Window),
      engine_(engine),
      form_(new BatchForm(engine.models.seemsComplete() ? Source::Subject : Source::PlainBackdrop)),
      settings_(new BatchSettings(space)),
      model_(engine.device(), devicePixelRatio()),
      status_(plainLabel()),
      bar_(new QProgressBar),
      start_(new QPushButton),
      pause_(new QPushButton(tr("Pause"))),
      cancel_(new QPushButton(tr("Cancel"))),
      report_(new QPushButton(tr("Save Report…"))),
      review_(new QPushButton(tr("Review…"))),
      replace_(new QPushButton(tr("Replace…"))),
      planner_(engine.device(), 1) {
    setWindowTitle(tr("Batch"));
    auto* table = new QTableView;
    table->setAccessibleName(tr("Photos of the batch"));
    table->setModel(&model_);
    table->setSelectionBehavior(QTableView::SelectRows);
    table->setShowGrid(false);
    table->setAlternatingRowColors(true);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(BatchModel::thumbnailSize.height() + 6);
    table->horizontalHeader()->setDefaultSectionSize(230);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setStretchLastSection(true);
    status_->setWordWrap(true);
    bar_->setAccessibleName(tr("Progress"));
    start_->setObjectName("primary");
    pause_->setCheckable(true);

    bar_->setFixedHeight(fontMetrics().height());
    review_->setToolTip(tr("Look over the results, and mend any in the editor"));

    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {review_, report_, pause_, cancel_, replace_, start_}) buttons->addWidget(button);
    buttons->insertStretch(2);
    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addWidget(form_);
    column->addWidget(table, 1);
    column->addWidget(bar_);
    column->addWidget(status_);
    column->addLayout(buttons);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 12, 2, 12);
    row->addLayout(column, 1);
    row->addWidget(settings_);
    resizeWithinScreen(*this, {1140, 700});
    const auto showSource = [this, table] {
        settings_->setSource(form_->source());
        table->setColumnHidden(1, !kindOf(form_->source()).guide);
    };
    showSource();

    typing_.setSingleShot(true);
    typing_.setInterval(300);
    const auto planSoon = [this] {
        typing_.start();
        replace_->hide();
    };
    connect(form_, &BatchForm::changed, this, planSoon);
    connect(form_, &BatchForm::changed, this, showSource);
    connect(settings_, &BatchSettings::changed, this, planSoon);
    connect(settings_, &BatchSettings::compositeEdited, form_, &BatchForm::wantComposite);
    connect(&typing_, &QTimer::timeout, this, [this] { plan(false); });
    connect(start_, &QPushButton::clicked, this, [this] { plan(true); });
    connect(replace_, &QPushButton::clicked, this, &BatchWindow::offerToReplace);
    connect(pause_, &QPushButton::clicked, this, [this](bool paused) { runner_->setPaused(paused); });
    connect(cancel_, &QPushButton::clicked, this, [this] { runner_->cancel(); });
    connect(report_, &QPushButton::clicked, this, &BatchWindow::saveReport);
    connect(review_, &QPushButton::clicked, this, [this] { emit reviewWanted(form_->request().outputFolder); });
    connect(&ticker_, &QTimer::timeout, this, [this] {
        seconds_ += pause_->isChecked() ? 0 : sinceTick_.seconds();
        sinceTick_ = {};
        if (runner_->waitFor({})) {
            QCoreApplication::sendPostedEvents(this); // The last results.
            ticker_.stop();
            runner_.reset();
        }
        showState();
    });
    showState();
}

void BatchWindow::plan(bool start, const std::set<std::string>& forced) {
    if (isRunning()) return;
    if (start && form_->request().unguided == Source::Subject && !engine_.models.require(this)) return;
    typing_.stop();
    planJob_.cancel();
    const int number = ++planNumber_;
    problem_ = start ? settings_->problem() : QString();
    planning_ = form_->isComplete() && problem_.isEmpty();
    if (!form_->isComplete()) model_.setItems({});
    showState();
    if (!planning_) return;
    BatchRequest request = form_->request();
    settings_->addTo(request);
    request.models = engine_.models.folder();
    planJob_ = planner_.submit([this, number, start, forced, request](Queue& queue) {
        auto items = std::make_shared<std::vector<BatchItem>>();
        std::string problem;
        try {
            *items = planBatch(request, queue.progress());
            for (BatchItem& item : *items) item.force = forced.contains(item.photo);
        } catch (const std::exception& failure) {
            problem = messageOf(failure);
        }
        QMetaObject::invokeMethod(this, [=, this] {
            if (number != planNumber_) return;
            planning_ = false;
            problem_ = problem.c_str();
            model_.setItems(std::move(*items));
            if (start && problem.empty()) run(request);
            showState();
        });
    });
}

std::set<std::string> BatchWindow::refused() const {
    std::set<std::string> photos;
    for (size_t row = 0; row < model_.items().size(); ++row) {
        if (model_.results()[row].needsForce) photos.insert(model_.items()[row].photo);
    }
    return photos;
}

void BatchWindow::offerToReplace() {
    const std::set<std::string> photos = refused();
    const auto answer =
        ask(this, QMessageBox::Warning,
            photos.size() == 1 ? tr("Replace the files that are in the way of one photo?")
                               : tr("Replace the files that are in the way of %1 photos?").arg(photos.size()),
            tr("They are the results of other photos, or were made or changed by another program, and cannot be "
               "brought "
               "back. To keep them, choose another output folder or other names."),
            QMessageBox::Yes | QMessageBox::Cancel);
    if (answer == QMessageBox::Yes) plan(true, photos);
}

void BatchWindow::run(const BatchRequest& request) {
    form_->remember();
    seconds_ = 0;
    sinceTick_ = {};
    pause_->setChecked(false);
    const auto listener = [this](size_t row, const BatchResult& result) {
        QMetaObject::invokeMethod(this, [=, this] { model_.setResult(row, result); });
    };
    runner_ = std::make_unique<BatchRunner>(engine_.device(), request, model_.items(), listener,
                                            [this] { return engine_.isBusy(); });
    ticker_.start(100);
}

void BatchWindow::saveReport() {
    const QString path = QFileDialog::getSaveFileName(
        this, tr("Save Report"), toQt(form_->request().outputFolder / "report.csv"), tr("Reports (*.csv *.jsonl)"));
    try {
        if (!path.isEmpty()) writeReport(toPath(path), model_.items(), model_.results());
    } catch (const std::exception& failure) {
        ask(this, QMessageBox::Warning, tr("The report was not saved."), messageOf(failure).c_str());
    }
}

QString BatchWindow::progressText() const {
    const int done = model_.count(State::Done);
    const int left = model_.count(State::Waiting) + model_.count(State::Running) + model_.count(State::Cancelled);
    if (!isRunning() && left == model_.rowCount()) {
        const auto unpaired =
            std::ranges::count_if(model_.items(), [](const BatchItem& item) { return !item.problem.empty(); });
        return unpaired == 0 ? (left == 1 ? tr("One photo is ready.") : tr("%1 photos are ready.").arg(left))
                             : tr("%1 of %2 photos cannot be paired with a file, and will be left out as failed.")
                                   .arg(unpaired)
                                   .arg(left);
    }
    QStringList counts;
    for (const auto& [phrase, count] : {std::pair{tr("%1 done"), done},
                                        {tr("%1 up to date"), model_.count(State::UpToDate)},
                                        {tr("%1 failed"), model_.count(State::Failed)},
                                        {tr("%1 left"), left}}) {
        if (count > 0) counts << phrase.arg(count);
    }
    QString text = counts.join(", ") + ".";
    if (isRunning() && done > 0) {
        const auto seconds = static_cast<int>(seconds_ / done * left);
        text += " " + tr("About %1 min %2 s to go.").arg(seconds / 60).arg(seconds % 60);
    }
    return text;
}

void BatchWindow::showState() {
    const int finished = model_.count(State::Done) + model_.count(State::UpToDate);
    const int ended = finished + model_.count(State::Failed);
    status_->setText(planning_                ? tr("Looking for photos…")
                     : !problem_.isEmpty()    ? problem_
                     : model_.rowCount() == 0 ? tr("Choose the photos and an output folder.")
                                              : progressText());
    bar_->setRange(0, std::max(model_.rowCount(), 1));
    bar_->setValue(ended);
    bar_->setVisible(isRunning());
    form_->setEnabled(!isRunning());
    settings_->setEnabled(!isRunning());
    start_->setText(ended > 0 && finished < model_.rowCount() && !isRunning() ? tr("Retry the Rest") : tr("Start"));
    start_->setEnabled(!isRunning() && !planning_ && model_.rowCount() > 0);
    // The consent is for the folder and the names that were refused, and not for what the form says by now.
    replace_->setVisible(!isRunning() && !planning_ && !typing_.isActive() && !refused().empty());
    pause_->setEnabled(isRunning());
    cancel_->setEnabled(isRunning());
    report_->setEnabled(ended > 0);
    review_->setEnabled(finished > 0);
}

} // namespace flyaway::gui
