// Launching and waiting. transfers.cpp has a queue's buffers and copies.
#include "flyaway/queue.hpp"

#include "base/stopwatch.hpp"
#include "compute/buffer_pool.hpp"
#include "compute/opencl.hpp"

namespace flyaway {
namespace {

constexpr double sliceNanoseconds = 4e6;
/// The time of a smaller launch says more of the driver than of the kernel.
constexpr double leastTimedCoreNanoseconds = 5e5;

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

void checkArguments(const LoadedKernel& loaded, unsigned given) {
    // OpenCL would fill in a missing one from the launch before.
    if (given == loaded.argumentCount) return;
    throw Error("The kernel " + loaded.name + " takes " + std::to_string(loaded.argumentCount) +
                " arguments, and was given " + std::to_string(given) + ".");
}

/// Launches some rows of work-items.
void enqueueSlice(Queue& queue, const LoadedKernel& loaded, Rect items, Size group, double coreNanoseconds) {
    const DeviceInfo& info = queue.device().info();
    Queue::Handles& handles = queue.handles();
    const bool timed = info.tuning.measuresSlices && coreNanoseconds >= leastTimedCoreNanoseconds;
    const auto enqueue = [&](cl::Event* event) {
        for (Buffer::Handles* buffer : loaded.buffers) handles.use(*buffer);
        handles.commands().enqueueNDRangeKernel(loaded.kernel, cl::NDRange(0, items.top),
                                                cl::NDRange(items.width(), items.height()),
                                                cl::NDRange(group.width, group.height), nullptr, event);
        if (timed) handles.timed.push_back({*event, loaded.price, coreNanoseconds});
    };
    withRoom(queue, [&] {
        cl::Event event;
        info.isCpu ? launchInTurn(handles.queue, loaded.name, enqueue) : enqueue(timed ? &event : nullptr);
    });
    handles.busyWithKernels = true;
}

} // namespace

void Queue::Handles::use(Buffer::Handles& buffer) const {
    const std::scoped_lock lock(buffer.mutex);
    if (buffer.arrival() != nullptr && buffer.sender != rounds) {
        if (buffer.arrival.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() != CL_COMPLETE) buffer.arrival.wait();
        buffer.arrival = cl::Event();
    }
    std::erase_if(buffer.uses, [&](const auto& old) { return old.queue == rounds || old.isOver(); });
    buffer.uses.push_back({rounds, *rounds});
}

void Queue::Handles::ranDry() {
    busy = busyWithKernels = false;
    queuedNanoseconds = 0;
    ++*rounds;
    sent.clear();
    sentBytes = 0;
    for (const Timed& slice : timed) {
        cl_ulong start = 0;
        cl_ulong end = 0;
        const auto read = [&](cl_profiling_info moment, cl_ulong& time) {
            return clGetEventProfilingInfo(slice.event(), moment, sizeof time, &time, nullptr) == CL_SUCCESS;
        };
        if (read(CL_PROFILING_COMMAND_START, start) && read(CL_PROFILING_COMMAND_END, end) && end > start)
            slice.price->learn(slice.coreNanoseconds, static_cast<double>(end - start));
    }
    timed.clear();
}

void withRoom(Queue& queue, const std::function<void()>& call) {
    withOpenCl(queue, [&] {
        try {
            call();
        } catch (const cl::Error& failure) {
            if (!isLackOfMemory(failure) || !queue.device().info().hasOwnMemory) throw;
            queue.device().handles().pool->giveBack();
            queue.finish(); // A driver frees a buffer when the work on it is done.
            call();
        }
    });
}

Queue::Queue(const Device& device) : device_(device), handles_(std::make_unique<Handles>()) {
    const cl_command_queue_properties timing = device.info().tuning.measuresSlices ? CL_QUEUE_PROFILING_ENABLE : 0;
    handles_->queue =
        withOpenCl(*this, [&] { return cl::CommandQueue(device.handles().context, device.handles().device, timing); });
}

Queue::~Queue() {
    if (handles_->busy) clFinish(handles_->queue());
    ++*handles_->rounds;
}

void Queue::finish() {
    if (!handles_->busy) return;
    withOpenCl(*this, [&] { handles_->queue.finish(); });
    handles_->ranDry();
}

const void* Queue::keep(const std::string& key, const std::function<std::shared_ptr<const void>()>& make) {
    std::unique_lock listLock(device_.handles().listsMutex);
    auto& entry = device_.handles().kept[key];
    listLock.unlock();

    const std::scoped_lock lock(entry.making);
    if (!entry.value) {
        ++handles_->keeping;
        const std::unique_ptr<int, void (*)(int*)> done(&handles_->keeping, [](int* count) { --*count; });
        auto made = make();
        // Other queues wait for an upload of their own accord.
        if (handles_->busyWithKernels) finish();
        entry.value = std::move(made);
    }
    return entry.value.get();
}

void* Queue::select(const Kernel& kernel) {
    const std::string name(kernel.name);
    LoadedKernel& loaded = handles_->kernels[name + kernel.prelude];
    loaded.buffers.clear();
    if (loaded.kernel() != nullptr) return &loaded;
    if (!isLoaded(device_, kernel)) {
        if (handles_->busyWithKernels) finish(); // Earlier work must not hide in the time that loading is given.
        const Stopwatch watch;
        withOpenCl(*this, [&] { programOf(device_, kernel); });
        loadingSeconds_ += watch.seconds();
    }
    loaded = withOpenCl(*this, [&] {
        const cl::Kernel made(programOf(device_, kernel), name.c_str());
        const std::scoped_lock lock(device_.handles().listsMutex);
        Price& price =
            device_.handles().prices.try_emplace(name + kernel.prelude, device_.info().tuning.cores).first->second;
        return LoadedKernel{made, name, made.getInfo<CL_KERNEL_NUM_ARGS>(), &price};
    });
    return &loaded;
}

void Queue::run(const Arguments& arguments, float cost, Grid grid) {
    const auto& loaded = *static_cast<const LoadedKernel*>(arguments.kernel_);
    checkArguments(loaded, arguments.count_);
    if (grid.size.area() == 0) return;
    const DeviceInfo& info = device_.info();
    const Size group = grid.group.area() > 0 ? grid.group : Size{info.tuning.groupItems, 1};
    const int columns = roundUp(divideUp(grid.size.width, grid.inLanes ? info.lanes : 1), group.width);

    // A row here is one of groups.
    const int rows = divideUp(grid.size.height, group.height);
    const double rowCost = static_cast<double>(cost) * grid.size.width * group.height;
    const double rowNanoseconds = loaded.price->of(rowCost);
    const double rowsInTime = std::clamp<double>(sliceNanoseconds / rowNanoseconds, 1, 65535);
    const int sliceRows = divideUp(rows, divideUp(rows, static_cast<int>(rowsInTime)));
    for (int top = 0; top < rows; top += sliceRows) {
        if (handles_->queuedNanoseconds > sliceNanoseconds) finish();
        progress_.throwIfStopped();
        const int count = std::min(sliceRows, rows - top);
        enqueueSlice(*this, loaded, {0, top * group.height, columns, (top + count) * group.height}, group,
                     count * rowCost);
        handles_->queuedNanoseconds += count * rowNanoseconds;
    }
}

void Queue::Arguments::addBytes(const void* bytes, size_t size) {
    auto& loaded = *static_cast<LoadedKernel*>(kernel_);
    if (count_ < loaded.argumentCount) withOpenCl([&] { loaded.kernel.setArg(count_, size, bytes); });
    ++count_;
}

void Queue::Arguments::add(const Buffer& buffer) {
    if (buffer && !buffer.handles().host) static_cast<LoadedKernel*>(kernel_)->buffers.push_back(&buffer.handles());
    cl_mem memory = buffer ? buffer.handles().memory() : nullptr;
    addBytes(&memory, sizeof(cl_mem));
}

void Queue::Arguments::add(const Image& image) {
    const Format& format = image.format;
    add(image.buffer);
    add(Int4{format.size.width, format.size.height, format.channels, static_cast<int>(format.depth)});
}

} // namespace flyaway
