#include "flyaway/queue.hpp"

#include <cstring>

#include "base/memory.hpp"
#include "base/stopwatch.hpp"
#include "compute/opencl.hpp"

namespace flyaway {
namespace {

constexpr double sliceNanoseconds = 4e6;

cl::Buffer bufferOf(const Buffer& buffer) {
    return cl::Buffer(buffer.handles().memory(), true);
}

void checkFits(Queue& queue, size_t bytes) {
    const DeviceInfo& info = queue.device().info();
    if (bytes + pixelSlack <= info.largestBufferBytes) return;
    throw queue.handles().failure.emplace("This work needs a buffer of " + std::to_string(bytes >> 20) + " MB, and " +
                                              info.name + " allows " + std::to_string(info.largestBufferBytes >> 20) +
                                              " MB.",
                                          true);
}

/// PoCL 3.1 counts the users of a loaded kernel under the wrong entry, and aborts, when two queues run that kernel at
/// once with different grids. So a launch waits for another queue's last one of the same name. Each uses all the cores,
/// and little is lost.
void launchInTurn(const cl::CommandQueue& queue, const std::string& kernelName,
                  const std::function<void(cl::Event*)>& enqueue) {
    struct Turn {
        std::mutex mutex;
        cl::Event last;
        cl_command_queue owner = nullptr;
    };
    // For the whole process, like PoCL's list. Never destroyed, since the driver may be gone by then.
    static auto& turns = *new std::map<std::string, Turn>;
    static std::mutex turnsMutex;
    std::unique_lock listLock(turnsMutex);
    Turn& turn = turns[kernelName];
    listLock.unlock();

    const std::scoped_lock lock(turn.mutex);
    // How the other launch ended is its own queue's concern.
    if (turn.owner != queue() && turn.last() != nullptr) clWaitForEvents(1, &turn.last());
    enqueue(&turn.last);
    turn.owner = queue();
}

} // namespace

Queue::Queue(const Device& device) : device_(device), handles_(std::make_unique<Handles>()) {
    handles_->queue =
        withOpenCl(*this, [&] { return cl::CommandQueue(device.handles().context, device.handles().device); });
}

Queue::~Queue() {
    clFinish(handles_->queue());
}

Buffer Queue::wrap(std::shared_ptr<std::byte> host, size_t bytes) {
    checkFits(*this, bytes);
    return withOpenCl(*this, [&] {
        cl::Buffer memory(device_.handles().context, CL_MEM_USE_HOST_PTR, bytes + pixelSlack, host.get());
        // Queued kernels may outlive our handle, so the driver says when the memory is free.
        using Owner = std::shared_ptr<std::byte>;
        memory.setDestructorCallback([](cl_mem, void* owner) { delete static_cast<Owner*>(owner); }, new Owner(host));
        return Buffer(std::make_shared<Buffer::Handles>(Buffer::Handles{memory, std::move(host)}));
    });
}

Buffer Queue::buffer(size_t bytes) {
    checkFits(*this, bytes);
    if (!device_.info().hasOwnMemory) return wrap(allocatePixels(bytes), bytes);
    return withOpenCl(*this, [&] {
        const cl::Buffer memory(device_.handles().context, CL_MEM_READ_WRITE, bytes + pixelSlack);
        return Buffer(std::make_shared<Buffer::Handles>(Buffer::Handles{memory, nullptr}));
    });
}

Buffer Queue::zeros(size_t bytes) {
    if (!device_.info().hasOwnMemory) {
        auto host = allocatePixels(bytes);
        std::memset(host.get(), 0, bytes);
        return wrap(std::move(host), bytes);
    }
    Buffer result = buffer(bytes);
    withOpenCl(*this, [&] { handles_->queue.enqueueFillBuffer(bufferOf(result), cl_uchar{0}, 0, bytes); });
    return result;
}

Buffer Queue::uploadBytes(std::span<const std::byte> bytes) {
    if (!device_.info().hasOwnMemory) {
        auto host = allocatePixels(bytes.size());
        std::copy(bytes.begin(), bytes.end(), host.get()); // The ranges one goes byte by byte.
        return wrap(std::move(host), bytes.size());
    }
    Buffer result = buffer(bytes.size());
    if (bytes.empty()) return result;
    withOpenCl(*this,
               [&] { handles_->queue.enqueueWriteBuffer(bufferOf(result), CL_TRUE, 0, bytes.size(), bytes.data()); });
    return result;
}

Image Queue::upload(const Picture& picture) {
    const Format& format = picture.format();
    if (device_.info().hasOwnMemory) return {uploadBytes(picture.samples<std::byte>()), format};
    return {wrap(std::const_pointer_cast<std::byte>(picture.pixels()), format.bytes()), format};
}

Picture Queue::download(const Image& image) {
    const auto& host = image.buffer.handles().host;
    const auto block = host ? host : allocatePixels(image.format.bytes());
    const cl::Buffer memory = bufferOf(image.buffer);
    withOpenCl(*this, [&] {
        auto& queue = handles_->queue;
        if (host) {
            // Mapping is what obliges a driver to bring the host's memory up to date.
            queue.enqueueUnmapMemObject(memory,
                                        queue.enqueueMapBuffer(memory, CL_FALSE, CL_MAP_READ, 0, image.format.bytes()));
        } else {
            queue.enqueueReadBuffer(memory, CL_FALSE, 0, image.format.bytes(), block.get());
        }
    });
    finish();
    return {image.format, block};
}

Picture Queue::downloadPixel(const Image& image, Point pixel) {
    WritablePicture picture(image.format.with(Size{1, 1}));
    const size_t offset = pixel.y * image.format.rowBytes() + pixel.x * image.format.pixelBytes();
    withOpenCl(*this, [&] {
        handles_->queue.enqueueReadBuffer(bufferOf(image.buffer), CL_TRUE, offset, image.format.pixelBytes(),
                                          picture.samples<std::byte>().data());
    });
    return picture;
}

void Queue::writeRows(const Picture& picture, int top, int bottom, const Image& image) {
    const size_t rowBytes = picture.format().rowBytes();
    withOpenCl(*this, [&] {
        handles_->queue.enqueueWriteBuffer(bufferOf(image.buffer), CL_TRUE, top * rowBytes, (bottom - top) * rowBytes,
                                           picture.samples<std::byte>().data() + top * rowBytes);
    });
}

void Queue::finish() {
    withOpenCl(*this, [&] { handles_->queue.finish(); });
    queuedNanoseconds_ = 0;
}

void* Queue::select(const Kernel& kernel) {
    const std::string name(kernel.name);
    LoadedKernel& loaded = handles_->kernels[name + kernel.prelude];
    if (loaded.kernel() == nullptr) {
        finish(); // Earlier work must not hide in the time that loading is given.
        const Stopwatch watch;
        loaded = withOpenCl(*this, [&] {
            const cl::Kernel made(programOf(device_, kernel), name.c_str());
            return LoadedKernel{made, name, made.getInfo<CL_KERNEL_NUM_ARGS>()};
        });
        loadingSeconds_ += watch.seconds();
    }
    return &loaded;
}

void Queue::run(const Arguments& arguments, float cost, Grid grid) {
    const auto& loaded = *static_cast<const LoadedKernel*>(arguments.kernel_);
    // OpenCL would fill in a missing one from the launch before.
    if (arguments.count_ != loaded.argumentCount) {
        throw Error("The kernel " + loaded.name + " takes " + std::to_string(loaded.argumentCount) +
                    " arguments, and was given " + std::to_string(arguments.count_) + ".");
    }
    if (grid.size.area() == 0) return;
    const DeviceInfo& info = device_.info();
    const int group = !info.hasOwnMemory || info.lanes > 1 ? 16 : 64; // It has to divide the work-items of a tile.
    const int columns = roundUp(divideUp(grid.size.width, grid.inLanes ? info.lanes : 1), group);
    const double rowNanoseconds = static_cast<double>(cost) * grid.size.width / info.computeUnits;
    const double rowsInTime = std::clamp<double>(sliceNanoseconds / rowNanoseconds, 1, 65535);
    const int slices = divideUp(grid.size.height, static_cast<int>(rowsInTime));
    const int sliceRows = divideUp(grid.size.height, slices);

    for (int top = 0; top < grid.size.height; top += sliceRows) {
        if (queuedNanoseconds_ > sliceNanoseconds) finish();
        progress_.throwIfStopped();
        const int rows = std::min(sliceRows, grid.size.height - top);
        const auto enqueue = [&](cl::Event* event) {
            handles_->queue.enqueueNDRangeKernel(loaded.kernel, cl::NDRange(0, top), cl::NDRange(columns, rows),
                                                 cl::NDRange(group, 1), nullptr, event);
        };
        withOpenCl(*this, [&] { info.isCpu ? launchInTurn(handles_->queue, loaded.name, enqueue) : enqueue(nullptr); });
        queuedNanoseconds_ += rows * rowNanoseconds;
    }
}

void Queue::Arguments::addBytes(const void* bytes, size_t size) {
    auto& loaded = *static_cast<LoadedKernel*>(kernel_);
    if (count_ < loaded.argumentCount) withOpenCl([&] { loaded.kernel.setArg(count_, size, bytes); });
    ++count_;
}

void Queue::Arguments::add(const Buffer& buffer) {
    cl_mem memory = buffer ? buffer.handles().memory() : nullptr;
    addBytes(&memory, sizeof(cl_mem));
}

void Queue::Arguments::add(const Image& image) {
    const Format& format = image.format;
    add(image.buffer);
    add(Int4{format.size.width, format.size.height, format.channels, static_cast<int>(format.depth)});
}

} // namespace flyaway
