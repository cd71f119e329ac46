#include "gui/canvas/frame_presenter.hpp"

namespace flyaway::gui {

FramePresenter::FramePresenter() {
    initializeOpenGLFunctions();
    glGenTextures(1, &texture_);
    glGenFramebuffers(1, &framebuffer_);
}

FramePresenter::~FramePresenter() {
    shared_.reset();
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &texture_);
}

void FramePresenter::resize(Size size) {
    shared_.reset(); // OpenCL has to let go before the texture is specified again.
    size_ = size;
    // Without mipmaps, these filters are what makes the texture complete.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

bool FramePresenter::drawShared(Queue& queue, const FrameSources& sources, const View& view) {
    const Device& device = queue.device();
    try {
        if (device.sharesWithGl()) {
            glFinish();
            if (!shared_) shared_.emplace(device, texture_);
            drawView(queue, sources, view, *shared_);
            return true;
        }
    } catch (const DeviceFailure&) {
        device.stopSharingWithGl();
    }
    shared_.reset();
    return false;
}

void FramePresenter::present(Queue& queue, const FrameSources& sources, const View& view, GLuint target) {
    const auto [width, height] = view.size;
    glBindTexture(GL_TEXTURE_2D, texture_);
    if (view.size != size_) resize(view.size);
    if (!drawShared(queue, sources, view)) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                        drawView(queue, sources, view).pixels().get());
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void FramePresenter::clear() {
    constexpr float surround = 38.F / 255;
    glClearColor(surround, surround, surround, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace flyaway::gui
