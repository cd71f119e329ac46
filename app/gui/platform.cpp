#include "gui/platform.hpp"

#include <QGuiApplication>
#include <QOpenGLContext>

namespace flyaway::gui {

void prepareOpenGl() {
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat format;
    format.setDepthBufferSize(0);
    format.setStencilBufferSize(0);
    format.setSwapInterval(0); // Waiting for the screen would hold up the brush.
    QSurfaceFormat::setDefaultFormat(format);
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
