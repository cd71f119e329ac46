#include "gui/document/workspace.hpp"

#include <QFileDialog>
#include <QSet>

#include "base/memory.hpp"
#include "gui/document/exported_work.hpp"
#include "gui/document/photo_file.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

namespace fs = std::filesystem;

Workspace::Workspace(const DeviceOptions& options, QWidget* parentOfDialogs)
    : engine(options), window(parentOfDialogs) {
    none_.wasShown = true;
    connect(&engine.tasks(), &TaskRunner::progressed, this, &Workspace::report);
    connect(&engine.tasks(), &TaskRunner::changedDevice, this, &Workspace::changedDevice);
}

void Workspace::add(std::vector<std::unique_ptr<OpenPhoto>> photos, OpenPhoto* before) {
    for (auto& photo : photos) {
        connect(&photo->autosave, &Autosave::tried, this, &Workspace::reportAutosaves);
        histories_.addStack(&photo->editor.history());
        order_.insert(before != nullptr ? order_.indexOf(before) : order_.size(), photo.get());
        owned_.push_back(std::move(photo));
    }
    restoresAll_.reset();
    emit photosChanged();
}

void Workspace::open(Document document, Origin origin, ReadDocument source) {
    OpenPhoto* replaced = nullptr;
    for (OpenPhoto* photo : order_) {
        if (photo->isUntouched() && photo->origin.file == origin.file &&
            (!origin.file.empty() ||
             (photo->isAwake() && *fileOf(photo->editor.document().photo) == *fileOf(document.photo))))
            replaced = photo;
    }
    std::vector<std::unique_ptr<OpenPhoto>> one;
    OpenPhoto& added = *one.emplace_back(
        std::make_unique<OpenPhoto>(engine, std::move(document), std::move(origin), std::move(source)));
    added.restoresExportedWork = false;
    add(std::move(one), replaced);
    show(added);
    if (replaced != nullptr) close({replaced});
}

void Workspace::show(OpenPhoto& photo) {
    current_ = &photo;
    if (photo.isAwake() && shown_ != &photo) switchTo(photo);
    readCurrent();
    emit statesChanged();
}

void Workspace::readCurrent() {
    // One at a time, so that those which the user has stepped past are never read.
    if (reading_ || current_ == nullptr || current_->isAwake()) return;
    reading_ = true;
    const QPointer photo(current_);
    const auto arrive = [this, photo](const std::function<void()>& wake) {
        reading_ = false;
        if (!photo || photo != current_) return readCurrent();
        wake();
        photo->problem.clear();
        show(*photo);
    };
    const auto failed = [this, photo](const QString& message) {
        reading_ = false;
        if (photo && !message.isEmpty()) photo->problem = message;
        if (!photo || photo != current_) return readCurrent();
        if (message.isEmpty() && shown_ != &none_) return show(*shown_);
        // Another photo under this one's name would be painted on by mistake.
        switchTo(none_);
        emit statesChanged();
    };
    if (const auto shelf = photo->shelf()) {
        const auto read = [=](Queue&) { return [=, pixels = shelf->read()] { arrive([&] { photo->wake(pixels); }); }; };
        return engine.tasks().run(tr("Opening"), read, nullptr, failed);
    }
    const auto take = [this, photo, arrive](Queue&, const Document& document, const Notices& notices) {
        return [=, this] {
            arrive([&] {
                photo->wake(document);
                announce({}, notices);
            });
        };
    };
    runOnDocument(*photo, false, tr("Opening"), take, failed);
}

void Workspace::switchTo(OpenPhoto& photo) {
    editor().cancelStroke();
    editor().expectNoStroke();
    emit leaving();
    link_ = std::make_unique<QObject>();
    if (previews().isSolving()) previews().cancel();
    shown_->selector.rest();
    shown_ = &photo;
    budget.noteShown();
    connect(&editor(), &Editor::changed, link_.get(), [this] { emit changed(); });
    connect(&editor(), &Editor::painted, link_.get(), [this](Rect region) { emit painted(region); });
    connect(&editor().history(), &QUndoStack::cleanChanged, link_.get(), [this] { emit statesChanged(); });
    connect(&previews(), &PreviewScheduler::sourcesChanged, link_.get(), [this] { emit previewsChanged(); });
    connect(&previews(), &PreviewScheduler::solved, link_.get(),
            [this](const QString& problem, bool expected) { emit solved(problem, expected); });
    connect(&previews(), &PreviewScheduler::changedDevice, link_.get(),
            [this](const QString& notice) { emit changedDevice(notice); });
    connect(&previews(), &PreviewScheduler::progressed, link_.get(), [this](double fraction) {
        if (!engine.tasks().isBusy()) report(fraction);
    });
    connect(&photo.selector, &Selector::noticed, link_.get(), [this](const QString& text) { announce(text); });
    connect(&photo.selector, &Selector::changed, link_.get(), [this] { emit selectorChanged(); });
    connect(&photo.selector, &Selector::busyChanged, link_.get(), [this] { report(0); });
    histories_.setActiveStack(&editor().history());
    emit solved({}, true);
    emit opened();
    photo.wasShown = true;
    emit changed();
    photo.selector.prepare();
    report(0);
}

void Workspace::close(const QList<OpenPhoto*>& photos) {
    const QList<OpenPhoto*> old = order_;
    const QSet<OpenPhoto*> closed(photos.begin(), photos.end());
    const auto stays = [&](OpenPhoto* photo) { return !closed.contains(photo); };
    order_.removeIf(std::not_fn(stays));
    if (!stays(current_)) {
        const auto next = std::find_if(old.begin() + old.indexOf(current_), old.end(), stays);
        current_ = next != old.end() ? *next : order_.value(order_.size() - 1);
    }
    emit photosChanged();
    if (!stays(shown_)) switchTo(current_ != nullptr && current_->isAwake() ? *current_ : none_);
    for (OpenPhoto* photo : closed) photo->autosave.discard();
    std::erase_if(owned_, [&](const auto& photo) { return !stays(photo.get()); });
    reportAutosaves();
    if (current_ != nullptr) return show(*current_);
    // On the solver's thread, which may hold the last photo's results for a moment.
    engine.solver().submit([](Queue&) { releaseSparePixels(); });
    emit statesChanged();
}

void Workspace::give(const SettingsCopy& copy, const QList<OpenPhoto*>& photos, const QString& stepName) {
    for (OpenPhoto* photo : photos) photo->take(copy, stepName);
    emit statesChanged();
}

void Workspace::reportAutosaves() {
    const auto troubled =
        std::ranges::find_if(order_, [](const OpenPhoto* photo) { return !photo->autosave.trouble().isEmpty(); });
    emit autosaveTroubled(troubled == order_.end() ? QString() : (*troubled)->autosave.trouble());
}

bool Workspace::wantsExportedWork(const QString& name) {
    if (restoresAll_) return *restoresAll_;
    QMessageBox::StandardButtons buttons = QMessageBox::Yes | QMessageBox::No;
    if (std::ranges::count_if(order_, &OpenPhoto::mayOfferExportedWork) > 1)
        buttons |= QMessageBox::YesToAll | QMessageBox::NoToAll;
    const auto answer = ask(window, QMessageBox::Question, tr("You have exported %1 before.").arg(name),
                            tr("Restore the paint and the settings of that export?"), buttons);
    if (answer == QMessageBox::YesToAll || answer == QMessageBox::NoToAll)
        restoresAll_ = answer == QMessageBox::YesToAll;
    return answer == QMessageBox::Yes || answer == QMessageBox::YesToAll;
}

void Workspace::runOnDocument(OpenPhoto& photo, bool whole, const QString& name, const DocumentWork& work,
                              const TaskRunner::Failed& failed) {
    const auto offer = [=, this, offered = QPointer(&photo)] {
        const bool restores = offered && offered->mayOfferExportedWork() && wantsExportedWork(offered->name());
        if (offered && !offered->restoresExportedWork) offered->restoresExportedWork = restores;
        if (offered) return runOnDocument(*offered, whole, name, work, failed);
        if (failed) failed({});
    };
    const auto task = [work, offer, read = photo.reader(whole),
                       mayOffer = photo.mayOfferExportedWork()](Queue& queue) -> std::function<void()> {
        Notices notices;
        const Document document = read(queue, notices);
        queue.progress().throwIfStopped();
        if (mayOffer && hasExportedWork(document.photo)) return offer;
        return work(queue, document, notices);
    };
    engine.tasks().run(name, task, &photo.previews.device(), failed);
}

void Workspace::runOnResults(OpenPhoto& photo, const QString& name, const Work& work,
                             const TaskRunner::Failed& failed) {
    if (&photo != shown_) budget.makeRoom(&photo);
    const auto task = [work, results = photo.previews.results()](Queue& queue, const Document& document,
                                                                 const Notices&) {
        Pipeline pipeline = &queue.device() == results.device ? results.pipeline : Pipeline();
        pipeline.setDocument(document);
        return work(queue, pipeline);
    };
    runOnDocument(photo, true, name, task, failed);
}

void Workspace::cancel() {
    if (engine.tasks().isBusy()) return engine.tasks().cancel();
    if (shown_->selector.isBusy()) return shown_->selector.cancel();
    previews().cancel();
}

void Workspace::report(double fraction) {
    if (!engine.tasks().isBusy() && shown_->selector.isBusy())
        return emit progressed(tr("Selecting"), shown_->selector.progress());
    const bool onlySolving = !engine.tasks().isBusy() && previews().isSolving();
    emit progressed(onlySolving ? tr("Updating") : engine.tasks().name(), fraction);
}

void Workspace::announce(const QString& done, const Notices& notices) {
    if (const QString text = (done + " " + joined(notices)).trimmed(); !text.isEmpty()) emit noticed(text);
}

QString Workspace::nearFolder() const {
    const Origin& origin = shown_->origin;
    return toQt((origin.file.empty() ? toPath(recentFiles().value(0)) : origin.file).parent_path());
}

fs::path Workspace::chooseFile(const QString& title, const QString& filter) const {
    return toPath(
        QFileDialog::getOpenFileName(window, title, nearFolder(), filter, nullptr, QFileDialog::HideNameFilterDetails));
}

fs::path Workspace::chooseNewFile(const QString& title, const fs::path& suggestion, const QString& filter) const {
    fs::path path = toPath(QFileDialog::getSaveFileName(window, title, toQt(suggestion), filter));
    if (path.empty() || path.has_extension()) return path;
    // A desktop's dialog has only asked about the name as it was typed.
    path += suggestion.extension();
    const bool mayWrite = !QFile::exists(toQt(path)) ||
                          ask(window, QMessageBox::Question, tr("Replace this file?"), toQt(path.filename()),
                              QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes;
    return mayWrite ? path : fs::path();
}

} // namespace flyaway::gui
