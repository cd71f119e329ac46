#include "gui/export/export_preview.hpp"

#include <QPainter>

#include "flyaway/export.hpp"
#include "gui/preferences.hpp"
#include "gui/qimage.hpp"
#include "pipeline/framing.hpp"

namespace flyaway::gui {
namespace {

/// The same picture within `bounds`. `full` is the size that it would have.
Settings reduced(Settings settings, Size full, Size bounds) {
    if (full.width <= bounds.width && full.height <= bounds.height) return settings;
    const Size small = fitted(full, bounds);
    (settings.output.crop == Crop::Canvas ? settings.output.canvas : settings.output.size) = small;
    settings.outline.width *= static_cast<float>(small.width) / static_cast<float>(full.width);
    return settings;
}

/// What stands for an output that is no plain picture.
OutputFile pictureFor(const OutputFile& file, const std::filesystem::path& folder) {
    if (kindOf(file.output).extension.empty()) return {file.output, (folder / "preview") += file.path.extension()};
    return {file.output == Output::Layers ? Output::Composite : Output::Cutout, folder / "preview.png"};
}

} // namespace

ExportPreview::ExportPreview(Workspace& space, OpenPhoto& photo, std::shared_ptr<FoundSubject> subject)
    : space_(space), photo_(&photo), subject_(std::move(subject)) {
    setAccessibleName(tr("Preview"));
    setMinimumSize(360, 300);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ExportPreview::request(const OutputFile& file, const Settings& settings) {
    wanted_.emplace(file, settings);
    if (!busy_) start();
}

void ExportPreview::start() {
    busy_ = wanted_ && photo_;
    update();
    if (!busy_) return;
    const int side = qRound(800 * devicePixelRatio());
    const QPointer self(this);
    const auto work = [self, side, subject = subject_, wanted = *std::exchange(wanted_, {})](Queue& queue,
                                                                                             Pipeline& pipeline) {
        const auto& [file, settings] = wanted;
        if (subject) subject->giveTo(queue, pipeline);
        Document document = pipeline.document();
        document.settings = settings;
        if (file.output == Output::Project) document.settings.output = {};
        pipeline.setDocument(document);
        const Size full = file.output == Output::Trimap ? document.size() : pipeline.layout(queue).framing.size;
        document.settings = reduced(document.settings, full, {side, side});
        pipeline.setDocument(document);

        const std::filesystem::path folder = dataFolder() / "preview";
        makePrivateFolder(folder);
        PendingFile::sweep(folder);
        Notices untold;
        const Photo written =
            readPhoto(prepareOutputs(queue, pipeline, std::array{pictureFor(file, folder)}, untold).front().path());
        const QImage picture = toThumbnail(queue, queue.upload(written.pixels), written.metadata, {side, side});
        QString caption = tr("%1 × %2 px").arg(full.width).arg(full.height);
        if (file.output != Output::Project) caption += "  ·  " + QString::fromUtf8(fileTypeOf(file.path).name);
        return [self, picture, caption] {
            if (self) self->finish(picture, caption);
        };
    };
    space_.runOnResults(*photo_, tr("Previewing"), work, [self](const QString& message) {
        if (self) self->finish({}, message);
    });
}

void ExportPreview::finish(const QImage& picture, const QString& caption) {
    picture_ = picture;
    caption_ = caption;
    setAccessibleDescription(caption);
    start();
}

void ExportPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(32, 32, 32));
    const int line = fontMetrics().height() + 14;
    const QRect room = rect().adjusted(16, 16, -16, -line);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (picture_.isNull()) {
        painter.drawText(room, Qt::AlignCenter | Qt::TextWordWrap, busy_ ? tr("Making the preview…") : caption_);
        return;
    }
    QRect place({}, picture_.size().scaled(room.size(), Qt::KeepAspectRatio));
    place.moveCenter(room.center());
    painter.fillRect(place, checkerboard(8));
    painter.drawImage(
        place, picture_.scaled(place.size() * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    painter.setPen(QColor(80, 80, 80)); // A black backdrop would have no end.
    painter.drawRect(place.adjusted(-1, -1, 0, 0));
    painter.setPen(palette().color(busy_ ? QPalette::PlaceholderText : QPalette::WindowText));
    painter.drawText(QRect(0, height() - line, width(), line), Qt::AlignCenter, busy_ ? tr("Updating…") : caption_);
}

} // namespace flyaway::gui
