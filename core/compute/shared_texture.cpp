#include "compute/shared_texture.hpp"

#include "compute/opencl.hpp"

namespace flyaway {

SharedTexture::SharedTexture(const Device& device, unsigned glTexture) {
    constexpr cl_GLenum texture2d = 0x0DE1; // GL_TEXTURE_2D: the core includes no GL header.
    const auto image =
        withOpenCl([&] { return cl::ImageGL(device.handles().context, CL_MEM_WRITE_ONLY, texture2d, 0, glTexture); });
    image_ = Buffer(std::make_shared<Buffer::Handles>(image));
}

void SharedTexture::draw(Queue& queue, const std::function<void(const Buffer&)>& launch) const {
    const std::vector<cl::Memory> objects{image_.handles().memory};
    const auto release = [&] {
        withOpenCl([&] { queue.handles().commands().enqueueReleaseGLObjects(&objects); });
        queue.finish();
    };
    withOpenCl([&] { queue.handles().commands().enqueueAcquireGLObjects(&objects); });
    try {
        launch(image_);
    } catch (...) {
        release();
        throw;
    }
    release();
}

} // namespace flyaway
