#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>

#include "flyaway/device.hpp"
#include "flyaway/image.hpp"
#include "flyaway/progress.hpp"

namespace flyaway {

using Int2 = std::array<int, 2>;
using Int4 = std::array<int, 4>;
using Float2 = std::array<float, 2>;
using Float4 = std::array<float, 4>;

struct Kernel {
    /// A file of kernels/.
    std::string_view file;
    std::string_view name;
    /// Rough nanoseconds for each element of the grid on one CPU core. It decides how a launch is sliced.
    float cost = 1;
    /// Source put before the file. Each different prelude is a program of its own.
    std::string prelude;
};

/// The elements that a launch covers. Rows are exact, while kernels have to expect work-items past the last column.
struct Grid {
    Size size;
    /// Whether a work-item takes a whole lane of elements along the row, or one.
    bool inLanes = true;
    /// The work-items across and down a group, for kernels that share local memory. If empty, the device's choice.
    Size group;

    /// So many whole groups of a shape, with one element for each work-item. Slices are offset by whole groups, which
    /// get_group_id(1) does not count: a group's row is get_global_id(1) / get_local_size(1).
    static Grid ofGroups(Size count, Size shape) {
        return {{count.width * shape.width, count.height * shape.height}, false, shape};
    }
};

/// One thread's ordered line of work on a device.
///
///     Image photo = queue.upload(picture);
///     Image result = queue.image(photo.format);
///     queue.launch({"file.cl", "name"}, {photo.size()}, photo, 0.5F, result);
///     Picture pixels = queue.download(result);
class Queue {
public:
    explicit Queue(const Device& device);
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue();

    const Device& device() const { return device_; }
    /// The current job's progress. A launch throws Cancelled once it is asked to stop.
    Progress& progress() { return progress_; }

    /// Uninitialised memory.
    Buffer buffer(size_t bytes);
    Image image(Format format) { return {buffer(format.bytes()), format}; }
    Buffer zeros(size_t bytes);

    /// A CPU device works on the picture's own memory, so launch no kernel that writes to the image.
    Image upload(const Picture& picture);
    /// Waits for the image. On a CPU device the picture is the image's own memory.
    Picture download(const Image& image);
    /// A picture of one pixel.
    Picture downloadPixel(const Image& image, Point pixel);
    /// Copies some rows of a picture into an image of the same format.
    void writeRows(const Picture& picture, int top, int bottom, const Image& image);

    template <class Value>
    Buffer upload(std::span<const Value> values) {
        return uploadBytes(std::as_bytes(values));
    }

    /// The device's object of this name and type, such as a network's weights. The first to ask has `make()` return it
    /// while others wait, and if that throws the next one tries. Any queue may use its buffers at once. It lives as
    /// long as the device.
    template <class Make, class Value = std::invoke_result_t<Make>>
    const Value& kept(std::string_view name, const Make& make) {
        const auto erased = [&] { return std::shared_ptr<const void>(new Value(make())); };
        return *static_cast<const Value*>(keep(std::string(name) + ' ' + typeid(Value).name(), erased));
    }

    /// Runs a kernel over a grid in slices of a few milliseconds, so that frames and cancelling get their turn.
    /// Arguments are plain values, buffers, images, or objects that pass themselves through `bind(Arguments&)`.
    template <class... Values>
    void launch(const Kernel& kernel, Grid grid, const Values&... values) {
        Arguments arguments(select(kernel));
        (arguments.add(values), ...);
        run(arguments, kernel.cost, grid);
    }

    /// Compiles or loads a kernel now, so that its first launch need not.
    void preload(const Kernel& kernel) { select(kernel); }

    /// Waits until all that was launched is done, which is free if nothing was. Call it before another queue uses the
    /// results.
    void finish();

    /// The time that this queue has spent on loading and compiling programs.
    double loadingSeconds() const { return loadingSeconds_; }

    /// Is handed each stage of a pipeline that has to run, such as "trimap" or "matte", and calls `work` once.
    using StageWatcher = std::function<void(std::string_view name, const std::function<void()>& work)>;
    void watchStages(StageWatcher watcher) { watcher_ = std::move(watcher); }
    void runStage(std::string_view name, const std::function<void()>& work) const {
        watcher_ ? watcher_(name, work) : work();
    }

    class Arguments {
    public:
        void add(const Buffer& buffer);
        void add(const Image& image);

        template <class Value>
        void add(const Value& value) {
            if constexpr (requires { value.bind(*this); }) {
                value.bind(*this);
            } else {
                static_assert(std::is_trivially_copyable_v<Value> && sizeof(Value) % 4 == 0 &&
                              !std::is_same_v<Value, double> && !std::is_same_v<Value, size_t>);
                addBytes(&value, sizeof value);
            }
        }

    private:
        friend class Queue;
        explicit Arguments(void* kernel) : kernel_(kernel) {}
        void addBytes(const void* bytes, size_t size);

        void* kernel_;
        unsigned count_ = 0;
    };

    struct Handles;
    Handles& handles() const { return *handles_; }

private:
    Buffer uploadBytes(std::span<const std::byte> bytes);
    const void* keep(const std::string& key, const std::function<std::shared_ptr<const void>()>& make);
    void* select(const Kernel& kernel);
    void run(const Arguments& arguments, float cost, Grid grid);

    const Device& device_;
    std::unique_ptr<Handles> handles_;
    Progress progress_;
    StageWatcher watcher_;
    double loadingSeconds_ = 0;
};

} // namespace flyaway
