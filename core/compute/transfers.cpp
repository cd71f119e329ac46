// A queue's buffers, and the copies between them and the host.
#include <cstring>

#include "base/fill.hpp"
#include "base/memory.hpp"
#include "compute/buffer_pool.hpp"
#include "compute/opencl.hpp"
#include "compute/pinned_blocks.hpp"

namespace flyaway {
namespace {

/// Up to this, a transfer's time is mostly the wait for it, and not the copying.
constexpr size_t smallBytes = size_t{4} << 20U;
constexpr size_t mostUnsentBytes = 8 * smallBytes;

/// For one command of the queue.
cl::Buffer use(Queue& queue, const Buffer& buffer) {
    queue.handles().use(buffer.handles());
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

Buffer wrap(Queue& queue, std::shared_ptr<std::byte> host, size_t bytes) {
    checkFits(queue, bytes);
    return withOpenCl(queue, [&] {
        cl::Buffer memory(queue.device().handles().context, CL_MEM_USE_HOST_PTR, bytes + pixelSlack, host.get());
        // Queued kernels may outlive our handle, so the driver says when the memory is free.
        using Owner = std::shared_ptr<std::byte>;
        memory.setDestructorCallback([](cl_mem, void* owner) { delete static_cast<Owner*>(owner); }, new Owner(host));
        return Buffer(std::make_shared<Buffer::Handles>(memory, std::move(host)));
    });
}

/// Calls `transfer(at, count, pinned)` for each piece of a transfer that blocks. `pinned` may be null.
template <class Transfer>
void inPieces(Queue& queue, size_t bytes, const Transfer& transfer) {
    PinnedBlocks& staging = *queue.device().handles().staging;
    const auto pinned = bytes > smallBytes ? staging.borrow() : nullptr;
    const size_t step = pinned ? staging.blockBytes() : bytes;
    for (size_t at = 0; at < bytes; at += step)
        withRoom(queue, [&] { transfer(at, std::min(step, bytes - at), pinned.get()); });
}

void read(Queue& queue, const Buffer& buffer, size_t offset, std::span<std::byte> to) {
    inPieces(queue, to.size(), [&](size_t at, size_t count, std::byte* pinned) {
        queue.handles().commands().enqueueReadBuffer(use(queue, buffer), CL_TRUE, offset + at, count,
                                                     pinned != nullptr ? pinned : &to[at]);
        queue.handles().ranDry();
        if (pinned != nullptr) copyOnAllCores(&to[at], pinned, count);
    });
}

/// Goes on without waiting, from a copy that the queue keeps.
cl::Event send(Queue& queue, std::span<const std::byte> from, const Buffer& buffer, size_t offset) {
    Queue::Handles& handles = queue.handles();
    if (handles.sentBytes > mostUnsentBytes) queue.finish();
    std::vector<std::byte> copy(from.begin(), from.end());
    cl::Event arrival;
    withRoom(queue, [&] {
        handles.commands().enqueueWriteBuffer(use(queue, buffer), CL_FALSE, offset, copy.size(), copy.data(), nullptr,
                                              &arrival);
    });
    handles.sentBytes += copy.size();
    handles.sent.push_back(std::move(copy));
    withOpenCl(queue, [&] { handles.queue.flush(); }); // Another queue may come to wait for it.
    return arrival;
}

void write(Queue& queue, std::span<const std::byte> from, const Buffer& buffer, size_t offset) {
    if (from.empty()) return;
    // Even a write that blocks need only have read its source.
    cl::Event arrival;
    if (from.size() <= smallBytes && !buffer.handles().host) {
        arrival = send(queue, from, buffer, offset);
    } else {
        inPieces(queue, from.size(), [&](size_t at, size_t count, std::byte* pinned) {
            if (pinned != nullptr) copyOnAllCores(pinned, &from[at], count);
            queue.handles().commands().enqueueWriteBuffer(use(queue, buffer), CL_TRUE, offset + at, count,
                                                          pinned != nullptr ? pinned : &from[at], nullptr, &arrival);
        });
    }
    const std::scoped_lock lock(buffer.handles().mutex);
    buffer.handles().arrival = arrival;
    buffer.handles().sender = queue.handles().rounds;
}

} // namespace

Buffer Queue::buffer(size_t bytes) {
    checkFits(*this, bytes);
    if (!device_.info().hasOwnMemory) return wrap(*this, allocatePixels(bytes), bytes);
    // Released buffers keep their memory until the work on them is done, and a large one may need it.
    if (bytes > device_.info().memoryBytes / 16) finish();
    Buffer result;
    withRoom(*this, [&] {
        result = device_.handles().pool->take(bytes + pixelSlack, *handles_->rounds, handles_->keeping > 0);
    });
    return result;
}

Buffer Queue::zeros(size_t bytes) {
    if (!device_.info().hasOwnMemory) {
        auto host = allocatePixels(bytes);
        std::memset(host.get(), 0, bytes);
        return wrap(*this, std::move(host), bytes);
    }
    Buffer result = buffer(bytes);
    if (bytes == 0) return result;
    // Drivers fill by whole words faster, and the slack has room for the last one.
    const size_t words = (bytes + sizeof(cl_uint) - 1) / sizeof(cl_uint);
    withRoom(*this, [&] {
        handles_->commands().enqueueFillBuffer(use(*this, result), cl_uint{0}, 0, words * sizeof(cl_uint));
    });
    handles_->busyWithKernels = true;
    return result;
}

Buffer Queue::uploadBytes(std::span<const std::byte> bytes) {
    if (!device_.info().hasOwnMemory) {
        auto host = allocatePixels(bytes.size());
        std::copy(bytes.begin(), bytes.end(), host.get()); // The ranges one goes byte by byte.
        return wrap(*this, std::move(host), bytes.size());
    }
    Buffer result = buffer(bytes.size());
    write(*this, bytes, result, 0);
    return result;
}

Image Queue::upload(const Picture& picture) {
    const Format& format = picture.format();
    if (device_.info().hasOwnMemory) return {uploadBytes(picture.samples<std::byte>()), format};
    return {wrap(*this, std::const_pointer_cast<std::byte>(picture.pixels()), format.bytes()), format};
}

Picture Queue::download(const Image& image) {
    const size_t bytes = image.format.bytes();
    const auto& host = image.buffer.handles().host;
    if (!host) {
        const auto block = allocatePixels(bytes);
        read(*this, image.buffer, 0, {block.get(), bytes});
        return {image.format, block};
    }
    withOpenCl(*this, [&] {
        // Mapping is what obliges a driver to bring the host's memory up to date.
        const cl::Buffer memory = use(*this, image.buffer);
        auto& queue = handles_->commands();
        queue.enqueueUnmapMemObject(memory, queue.enqueueMapBuffer(memory, CL_FALSE, CL_MAP_READ, 0, bytes));
    });
    finish();
    return {image.format, host};
}

Picture Queue::downloadPixel(const Image& image, Point pixel) {
    WritablePicture picture(image.format.with(Size{1, 1}));
    read(*this, image.buffer, pixel.y * image.format.rowBytes() + pixel.x * image.format.pixelBytes(),
         picture.samples<std::byte>());
    return picture;
}

void Queue::writeRows(const Picture& picture, int top, int bottom, const Image& image) {
    const size_t rowBytes = picture.format().rowBytes();
    write(*this, picture.samples<std::byte>().subspan(top * rowBytes, (bottom - top) * rowBytes), image.buffer,
          top * rowBytes);
}

} // namespace flyaway
