// An OpenCL layer that gives any device cl_khr_gl_sharing, and ends the program if the protocol is broken.
// A texture is backed by an ordinary image, which is copied into it on release. This checks our side, not a driver.
// FLYAWAY_TEST_SHARING_FAILS, "texture" or "acquire", makes that step fail as it does on some drivers.
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glx.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "layer.hpp"

namespace {

struct Texture {
    GLuint name = 0;
    std::array<size_t, 3> size{};
    bool acquired = false;
};

using flyaway::test::driver;

std::mutex mutex;
std::map<cl_mem, Texture> textures;
std::map<cl_kernel, cl_mem> targets;
cl_context sharedContext = nullptr;

void require(bool condition, const char* rule) {
    if (condition) return;
    std::fprintf(stderr, "GL sharing: %s\n", rule);
    std::abort();
}

bool failsAt(std::string_view step) {
    const char* chosen = std::getenv("FLYAWAY_TEST_SHARING_FAILS");
    return chosen != nullptr && chosen == step;
}

std::array<size_t, 3> sizeOf(GLuint texture) {
    require(glIsTexture(texture) == GL_TRUE, "the texture has to exist in the current context");
    glBindTexture(GL_TEXTURE_2D, texture);
    GLint width = 0;
    GLint height = 0;
    GLint filter = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    require(width > 0 && (filter == GL_NEAREST || filter == GL_LINEAR), "the texture has to be complete");
    return {static_cast<size_t>(width), static_cast<size_t>(height), 1};
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
    if (name != CL_DEVICE_EXTENSIONS) return driver->clGetDeviceInfo(device, name, room, value, size);
    return flyaway::test::answer(std::string("cl_khr_gl_sharing"), value, size);
}

cl_context createContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                         void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*), void* data,
                         cl_int* status) {
    std::map<cl_context_properties, void*> given;
    for (; properties != nullptr && *properties != 0; properties += 2)
        std::memcpy(&given[properties[0]], properties + 1, sizeof(void*));
    cl_context context = driver->clCreateContext(nullptr, count, devices, notify, data, status);
    if (!given.contains(CL_GL_CONTEXT_KHR)) return context;
    require(given.contains(CL_CONTEXT_PLATFORM), "the platform has to be named");
    require(given.contains(CL_GLX_DISPLAY_KHR) != given.contains(CL_EGL_DISPLAY_KHR),
            "exactly one display has to be named");
    int id = 0;
    void* gl = given[CL_GL_CONTEXT_KHR];
    require(given.contains(CL_EGL_DISPLAY_KHR)
                ? eglQueryContext(given[CL_EGL_DISPLAY_KHR], gl, EGL_CONFIG_ID, &id) == EGL_TRUE
                : glXQueryContext(static_cast<Display*>(given[CL_GLX_DISPLAY_KHR]), static_cast<GLXContext>(gl),
                                  GLX_SCREEN, &id) == 0,
            "the GL context has to belong to the display");
    return sharedContext = context;
}

cl_mem createFromTexture(cl_context context, cl_mem_flags /*flags*/, cl_GLenum target, cl_GLint level,
                         cl_GLuint texture, cl_int* status) {
    require(context == sharedContext && target == GL_TEXTURE_2D && level == 0,
            "only a sharing context can take a 2D texture");
    if (failsAt("texture")) {
        *status = CL_INVALID_GL_OBJECT;
        return nullptr;
    }
    const auto size = sizeOf(texture);
    // Drivers may choose this order for GL_RGBA8, and a kernel must not care.
    const cl_image_format format{CL_BGRA, CL_UNORM_INT8};
    const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = size[0], .image_height = size[1]};
    cl_mem image = driver->clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, nullptr, status);
    const std::scoped_lock lock(mutex);
    textures[image] = {texture, size};
    return image;
}

cl_int acquire(cl_command_queue /*queue*/, cl_uint count, const cl_mem* images, cl_uint /*waits*/,
               const cl_event* /*after*/, cl_event* /*event*/) {
    const std::scoped_lock lock(mutex);
    require(count == 1 && textures.contains(*images) && !textures[*images].acquired,
            "only a free texture can be acquired");
    require(sizeOf(textures[*images].name) == textures[*images].size,
            "a texture must not be respecified while it is shared");
    if (failsAt("acquire")) return CL_INVALID_GL_OBJECT;
    textures[*images].acquired = true;
    return CL_SUCCESS;
}

cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* images, cl_uint /*waits*/,
               const cl_event* /*after*/, cl_event* /*event*/) {
    std::unique_lock lock(mutex);
    require(count == 1 && textures.contains(*images) && textures[*images].acquired,
            "only an acquired texture can be released");
    textures[*images].acquired = false;
    const auto [name, size, acquired] = textures[*images];
    lock.unlock();
    std::vector<unsigned char> pixels(size[0] * size[1] * 4);
    const std::array<size_t, 3> origin{};
    const cl_int status = driver->clEnqueueReadImage(queue, *images, CL_TRUE, origin.data(), size.data(), 0, 0,
                                                     pixels.data(), 0, nullptr, nullptr);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(size[0]), static_cast<GLsizei>(size[1]), GL_BGRA,
                    GL_UNSIGNED_BYTE, pixels.data());
    return status;
}

cl_int setArgument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    const std::scoped_lock lock(mutex);
    if (index == 0) targets.erase(kernel);
    if (size == sizeof(cl_mem) && value != nullptr) {
        cl_mem memory = nullptr;
        std::memcpy(&memory, value, size);
        if (textures.contains(memory)) targets[kernel] = memory;
    }
    return driver->clSetKernelArg(kernel, index, size, value);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* after, cl_event* event) {
    {
        const std::scoped_lock lock(mutex);
        require(!targets.contains(kernel) || textures[targets[kernel]].acquired,
                "a kernel may only use an acquired texture");
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, after, event);
}

cl_int releaseMemory(cl_mem memory) {
    cl_uint references = 0;
    driver->clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references, nullptr);
    if (const std::scoped_lock lock(mutex); references == 1 && textures.contains(memory)) {
        require(!textures[memory].acquired && sizeOf(textures[memory].name) == textures[memory].size,
                "the image has to go before its texture changes");
        textures.erase(memory);
    }
    return driver->clReleaseMemObject(memory);
}

} // namespace

void flyaway::test::overrideCalls(cl_icd_dispatch& layer) {
    layer.clGetDeviceInfo = getDeviceInfo;
    layer.clCreateContext = createContext;
    layer.clCreateFromGLTexture = createFromTexture;
    layer.clEnqueueAcquireGLObjects = acquire;
    layer.clEnqueueReleaseGLObjects = release;
    layer.clSetKernelArg = setArgument;
    layer.clEnqueueNDRangeKernel = launch;
    layer.clReleaseMemObject = releaseMemory;
}
