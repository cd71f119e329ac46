#include "gui/help.hpp"

#include <QCoreApplication>
#include <QMessageBox>
#include <QTextBrowser>

#include "flyaway/version.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

struct Help {
    Q_DECLARE_TR_FUNCTIONS(Help)
};

class Manual : public QTextBrowser {
public:
    using QTextBrowser::QTextBrowser;

    /// Screenshots are wider than the page.
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) return resource;
        QImage image = QImage::fromData(resource.toByteArray())
                           .scaledToWidth(qRound(760 * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }
};

} // namespace

void showManual(QWidget* parent, const QString& page) {
    auto* manual = new Manual(parent);
    manual->setWindowFlag(Qt::Window);
    manual->setAttribute(Qt::WA_DeleteOnClose);
    manual->setWindowTitle(Help::tr("Flyaway Manual"));
    manual->setAccessibleName(manual->windowTitle());
    manual->document()->setDocumentMargin(20);
    manual->setOpenExternalLinks(true);
    resizeWithinScreen(*manual, {840, 680});
    manual->setSource(QUrl("qrc:/docs/" + page));
    manual->show();
}

QString describe(const Device& device) {
    const QString name = QString::fromStdString(device.info().name);
    return device.sharesWithGl() ? Help::tr("%1, shared with GL").arg(name) : Help::tr("%1, copied to GL").arg(name);
}

void showAbout(QWidget* parent, const Device& device) {
    const QString driver = QString::fromStdString(device.info().platform + " " + device.info().driver);
    QMessageBox::about(
        parent, Help::tr("About Flyaway"),
        Help::tr(
            "<h3>Flyaway %1</h3><p>Cuts hair, fur and other soft edges out of photographs.</p><p>%2<br>%3</p>"
            "<p>Free software under the GNU General Public License, version 3 or later, with no warranty. The "
            "refiner's weights have the same licence.</p>"
            "<p>Built on Qt and libvips (LGPL), FFTW and Exiv2 (GPL), OpenEXR, libjpeg-turbo, libtiff, libzip, xxHash, "
            "ISA-L and "
            "CLI11 (BSD), and Little CMS, stb_image and JSON for Modern C++ (MIT).</p>")
            .arg(std::string(version).c_str(), describe(device).toHtmlEscaped(), driver.toHtmlEscaped()));
}

} // namespace flyaway::gui
