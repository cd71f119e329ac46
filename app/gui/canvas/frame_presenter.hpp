#pragma once

#include <QOpenGLExtraFunctions>

#include "editing/view.hpp"

namespace flyaway::gui {

/// Gets the view kernel's pixels onto the current GL framebuffer: through a shared texture where the device can share,
/// and by one copy where it cannot. Its GL context has to be current for every call, and for its destruction.
class FramePresenter : private QOpenGLExtraFunctions {
public:
    FramePresenter();
    FramePresenter(const FramePresenter&) = delete;
    FramePresenter& operator=(const FramePresenter&) = delete;
    ~FramePresenter();

    void present(Queue& queue, const FrameSources& sources, const View& view, GLuint target);
    /// Fills the framebuffer with the colour that surrounds the photo.
    void clear();

private:
    void resize(Size size);
    /// Returns false if the frame has to be copied.
    bool drawShared(Queue& queue, const FrameSources& sources, const View& view);

    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    Size size_;
    std::optional<SharedTexture> shared_;
};

} // namespace flyaway::gui
