#include "gui/photos/thumbnailer.hpp"

#include "flyaway/fallback.hpp"
#include "flyaway/project.hpp"
#include "gui/qimage.hpp"

namespace flyaway::gui {

using namespace std::chrono_literals;

Thumbnailer::Thumbnailer(Workspace& space, Size bounds, QObject* parent)
    : QObject(parent), space_(space), bounds_(bounds), worker_(space.engine.device(), 1) {
    for (QTimer* timer : {&next_, &quiet_}) timer->setSingleShot(true);
    connect(&next_, &QTimer::timeout, this, &Thumbnailer::makeNext);
    connect(&quiet_, &QTimer::timeout, this, &Thumbnailer::makeOfShown);
    connect(&space, &Workspace::solved, this, [this] { quiet_.start(400ms); });
    connect(&space, &Workspace::painted, &quiet_, &QTimer::stop);
    connect(&space, &Workspace::leaving, this, &Thumbnailer::makeOfShown);
}

void Thumbnailer::want(const QList<OpenPhoto*>& photos) {
    wanted_ = {photos.begin(), photos.end()};
    if (!next_.isActive()) next_.start(0ms);
}

Thumbnailer::Read Thumbnailer::readerOf(const OpenPhoto& photo) const {
    const bool fromFile = !photo.isAwake() && !photo.shelf();
    const auto file = photo.readsLeftover() ? photo.autosave.copy().picture() : photo.origin.file;
    return [file, bounds = bounds_, read = fromFile ? nullptr : photo.reader(false)](Queue& queue, Format& format) {
        Notices untold;
        const Photo whole = read              ? read(queue, untold).photo
                            : isProject(file) ? decodePhoto(peekProject(file).photo, file)
                                              : readPhoto(file);
        format = whole.pixels.format();
        return toThumbnail(queue, queue.upload(whole.pixels), whole.metadata, bounds);
    };
}

void Thumbnailer::makeNext() {
    wanted_.removeIf(
        [](const auto& photo) { return !photo || !photo->thumbnail.isNull() || !photo->problem.isEmpty(); });
    if (wanted_.empty() || underWay_ > 0) return;
    const OpenPhoto* current = space_.current();
    const bool opening = current != nullptr && !current->isAwake() && space_.engine.tasks().isBusy();
    if (opening || space_.previews().isSolving()) return next_.start(100ms);
    OpenPhoto& photo = *wanted_.takeFirst();
    make(photo, space_.engine.device(), readerOf(photo));
}

void Thumbnailer::makeOfShown() {
    const auto& settled = space_.previews().sources().settled;
    if (space_.photos().size() < 2 || !settled) return;
    const Image& cutout = settled->cutout.source();
    if (std::exchange(lastCutout_, cutout.identity()) == cutout.identity()) return;
    const auto shrink = [cutout, metadata = space_.document().photo.metadata, bounds = bounds_,
                         device = settled->device](Queue& queue, Format&) {
        return &queue.device() == device ? toThumbnail(queue, cutout, metadata, bounds) : QImage();
    };
    make(space_.photo(), *settled->device, cutout ? shrink : readerOf(space_.photo()));
}

void Thumbnailer::make(OpenPhoto& photo, const Device& device, const Read& read) {
    ++underWay_;
    worker_.submit([this, read, &device, photo = QPointer(&photo)](Queue& queue) {
        QImage image;
        Format format;
        QString problem;
        try {
            Notices untold; // The status bar names the device that is in use.
            withFallback(queueOn(device, queue), untold, [&](Queue& able) { image = read(able, format); });
        } catch (const std::exception& failure) {
            problem = QString::fromStdString(messageOf(failure));
        }
        QMetaObject::invokeMethod(this, [=, this] {
            --underWay_;
            if (photo) {
                photo->thumbnail = image;
                if (!problem.isEmpty()) photo->problem = problem;
                if (photo->format.bytes() == 0) photo->format = format;
            }
            emit made();
            makeNext();
        });
    });
}

} // namespace flyaway::gui
