#include "gui/platform.hpp"

#include <sys/resource.h>

#include <QDir>
#include <QGuiApplication>
#include <QOpenGLContext>
#include <QStandardPaths>

#include "base/platform.hpp"

namespace flyaway::gui {
namespace {

bool choosesFilesOn(const QFileInfo& portal, const QStringList& desktops) {
    QFile file(portal.filePath());
    if (!file.open(QFile::ReadOnly)) return false;
    // QSettings would take the semicolons of these lists for comments.
    const QStringList lines = QString(file.readAll()).toLower().split('\n');
    const auto valuesOf = [&](const QString& key) { return lines.filter(key).value(0).section('=', 1).split(';'); };
    const QStringList served = valuesOf("usein=");
    return valuesOf("interfaces=").contains("org.freedesktop.impl.portal.filechooser") &&
           std::ranges::any_of(desktops, [&](const QString& desktop) { return served.contains(desktop); });
}

} // namespace

void preferDesktopDialogs() {
    using Paths = QStandardPaths;
    // With this theme and no portal to answer, no file dialog would open at all.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS") ||
        Paths::locate(Paths::GenericDataLocation, "dbus-1/services/org.freedesktop.portal.Desktop.service").isEmpty())
        return;
    const QStringList desktops = qEnvironmentVariable("XDG_CURRENT_DESKTOP").toLower().split(':', Qt::SkipEmptyParts);
    for (const QString& folder :
         Paths::locateAll(Paths::GenericDataLocation, "xdg-desktop-portal/portals", Paths::LocateDirectory)) {
        for (const QFileInfo& portal : QDir(folder).entryInfoList({"*.portal"})) {
            if (choosesFilesOn(portal, desktops))
                platform::setDefaultEnvironment("QT_QPA_PLATFORMTHEME", "xdgdesktopportal");
        }
    }
}

void allowManyOpenFiles() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65'536));
    setrlimit(RLIMIT_NOFILE, &limit);
}

void prepareOpenGl() {
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat format;
    format.setDepthBufferSize(0);
    format.setStencilBufferSize(0);
    format.setSwapInterval(0); // Waiting for the screen would hold up the brush.
    QSurfaceFormat::setDefaultFormat(format);
    // When a Wayland compositor is 100 ms late with a frame, Qt takes the window for hidden. It then wakes the window
    // but not the canvas within it, which would stay frozen.
    platform::setDefaultEnvironment("QT_WAYLAND_FRAME_CALLBACK_TIMEOUT", "0");
}

std::vector<intptr_t> glShareProperties() {
    // From cl_khr_gl_sharing.
    constexpr intptr_t glContext = 0x2008;
    constexpr intptr_t eglDisplay = 0x2009;
    constexpr intptr_t glxDisplay = 0x200A;
    const auto handle = [](const void* pointer) { return reinterpret_cast<intptr_t>(pointer); };
    QOpenGLContext* context = QOpenGLContext::globalShareContext();
    if (context == nullptr || !context->isValid()) return {};
    if (const auto* egl = context->nativeInterface<QNativeInterface::QEGLContext>()) {
        return {glContext, handle(egl->nativeContext()), eglDisplay, handle(egl->display())};
    }
    const auto* glx = context->nativeInterface<QNativeInterface::QGLXContext>();
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (glx == nullptr || x11 == nullptr) return {};
    return {glContext, handle(glx->nativeContext()), glxDisplay, handle(x11->display())};
}

} // namespace flyaway::gui
