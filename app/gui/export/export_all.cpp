#include "gui/export/export_all.hpp"

#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

ExportAll::ExportAll(Workspace& space, Saver& saver, std::vector<Item> items)
    : QObject(&saver), space_(space), saver_(saver), items_(std::move(items)) {
    next();
}

void ExportAll::next() {
    while (started_ < items_.size() && !items_[started_].photo) ++started_;
    if (started_ == items_.size()) return finish();
    const Item& item = items_[started_++];
    const auto done = [this](const Notices& notices) {
        ++written_;
        if (notices_.size() < 3) notices_.append_range(notices);
        next();
    };
    const auto failed = [this, name = item.photo->name()](const QString& message) {
        if (message.isEmpty()) return finish();
        failures_ << (message.contains(name) ? message : name + ": " + message);
        next();
    };
    saver_.write(*item.photo, item.files, item.settings, tr("Exporting %1 of %2").arg(started_).arg(items_.size()),
                 done, failed, std::make_shared<FoundSubject>(space_.engine.models));
}

void ExportAll::finish() {
    running_ = false;
    const QString summary = tr("Exported %1 of %2 photos to %3.")
                                .arg(written_)
                                .arg(items_.size())
                                .arg(toQt(items_.front().files.front().path.parent_path()));
    space_.announce(summary, notices_);
    constexpr int most = 8;
    QStringList told = failures_.mid(0, most);
    if (failures_.size() > most) told << tr("%1 more failed.").arg(failures_.size() - most);
    if (!told.empty()) ask(space_.window, QMessageBox::Warning, summary, told.join('\n'));
    deleteLater();
}

} // namespace flyaway::gui
