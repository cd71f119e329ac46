#include "flyaway/runner.hpp"

#include <set>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "batch/output_names.hpp"
#include "batch/task.hpp"
#include "flyaway/export.hpp"
#include "flyaway/fallback.hpp"
#include "flyaway/models.hpp"
#include "pipeline/framing.hpp"

namespace flyaway {
namespace {

using State = BatchResult::State;

/// One more than the cores, so that none idles while a photo waits for the disk or the device.
int photosAtOnce() {
    return std::min(threadCount() + 1, 16);
}

uint64_t contentHashOf(const Photo& photo) {
    if (!photo) return 0;
    const auto pixels = photo.pixels.samples<char>();
    return hashOf(photo.bytes ? *photo.bytes : std::string_view(pixels.data(), pixels.size()));
}

/// A little more than one photo was measured to take.
uint64_t memoryFor(const Format& photo, const Settings& settings) {
    const ExportDepth depth = settings.output.depth;
    const auto sampleBytes = std::max<uint64_t>(static_cast<int>(photo.depth), depth == ExportDepth::Float     ? 4
                                                                               : depth == ExportDepth::Sixteen ? 2
                                                                                                               : 1);
    const bool blurs = settings.backdrop.kind == BackdropKind::Blur || settings.backdrop.kind == BackdropKind::Lens;
    const uint64_t perPixel =
        20 + 3 * sampleBytes * photo.channels + (blurs ? 8 * std::max<uint64_t>(sampleBytes, 2) : 0);
    const uint64_t exported = largestExportArea(photo.size, settings);
    const uint64_t perExportedPixel = 12 * sampleBytes + (settings.backdrop.shadow > 0 ? 12 : 0);
    return (uint64_t{150} << 20U) + photo.size.area() * perPixel +
           (exported == photo.size.area() ? 0 : exported * perExportedPixel);
}

/// What finding a subject was measured to take beyond that, and what the models take once for all photos.
constexpr uint64_t searchBytes = uint64_t{300} << 20U;
constexpr uint64_t modelBytes = uint64_t{250} << 20U;

std::shared_ptr<const Finder> finderFor(const BatchRequest& request) {
    if (request.unguided != Source::Subject || !request.guides.path.empty()) return nullptr;
    return std::make_shared<Finder>(openFinder(request.models.empty() ? modelsFolder() : request.models));
}

} // namespace

/// A share of the memory budget. A photo that needs more than all of it runs alone.
class BatchRunner::Reservation {
public:
    Reservation(BatchRunner& runner, uint64_t bytes) : runner_(runner), bytes_(bytes) {
        std::unique_lock lock(runner_.memoryMutex_);
        runner_.memoryFreed_.wait(lock, [&] {
            return runner_.reservedBytes_ == 0 || runner_.reservedBytes_ + bytes <= runner_.request_.memoryBytes;
        });
        runner_.reservedBytes_ += bytes;
    }
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation() {
        const std::scoped_lock lock(runner_.memoryMutex_);
        runner_.reservedBytes_ -= bytes_;
        runner_.memoryFreed_.notify_all();
    }

private:
    BatchRunner& runner_;
    uint64_t bytes_;
};

BatchRunner::BatchRunner(const Device& device, BatchRequest request, std::vector<BatchItem> items, Listener listener,
                         std::function<bool()> yields)
    : request_(std::move(request)),
      items_(std::move(items)),
      listener_(std::move(listener)),
      yields_(std::move(yields)),
      finder_(finderFor(request_)),
      journal_(std::make_unique<Journal>(request_.outputFolder)),
      backdropHash_(contentHashOf(request_.backdrop)),
      workers_(device, photosAtOnce()) {
    if (request_.memoryBytes == 0) request_.memoryBytes = device.info().memoryBytes / 2;
    if (finder_) request_.memoryBytes -= std::min(request_.memoryBytes, modelBytes);
    PendingFile::sweep(journal_->folder());
    std::set<std::string> subfolders;
    for (const BatchItem& item : items_) {
        if (!subfolders.insert(item.name.substr(0, item.name.rfind('/') + 1)).second) continue;
        for (const OutputFile& file : outputsOf(request_, item)) PendingFile::sweep(file.path.parent_path());
    }
    for (int i = 0; i < photosAtOnce(); ++i) jobs_.push_back(workers_.submit([this](Queue& queue) { serve(queue); }));
}

BatchRunner::~BatchRunner() {
    cancel();
}

void BatchRunner::setPaused(bool paused) {
    paused_ = paused;
}

void BatchRunner::cancel() {
    for (const Job& job : jobs_) job.cancel();
}

void BatchRunner::wait() {
    for (const Job& job : jobs_) job.done.wait();
}

bool BatchRunner::waitFor(std::chrono::milliseconds time) {
    return std::ranges::all_of(jobs_,
                               [&](const Job& job) { return job.done.wait_for(time) == std::future_status::ready; });
}

void BatchRunner::holdWhileAsked(const Progress& progress) const {
    while (!progress.stopRequested() && (paused_ || (yields_ && yields_())))
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

void BatchRunner::serve(Queue& queue) {
    // Every step of the work reports progress, which is where it can be held up.
    Progress& progress = queue.progress();
    progress = Progress(progress.stopToken(), [this, &progress](float) { holdWhileAsked(progress); });
    while (true) {
        holdWhileAsked(progress);
        const size_t index = next_++;
        if (index >= items_.size() || progress.stopRequested()) return;
        listener_(index, {State::Running});
        BatchResult result;
        try {
            Notices devices;
            withFallback(queue, devices, [&](Queue& able) { result = process(able, items_[index]); });
            for (const std::string& notice : devices) result.message += (result.message.empty() ? "" : " ") + notice;
        } catch (const Cancelled&) {
            result = {State::Cancelled};
        } catch (const NameTaken& failure) {
            result = {.state = State::Failed, .message = failure.what(), .needsForce = true};
        } catch (const std::exception& failure) {
            result = {.state = State::Failed, .message = messageOf(failure), .remedy = remedyOf(failure)};
        }
        listener_(index, result);
    }
}

BatchResult BatchRunner::process(Queue& queue, const BatchItem& item) {
    if (!item.problem.empty()) return {State::Failed, item.problem};
    BatchTask task(request_, backdropHash_, item, *journal_);
    if (const auto old = task.finished())
        return {.state = State::UpToDate, .unsureness = old->unsureness, .moved = old->moved, .doubt = old->doubt};
    task.checkOutputs();

    BatchResult result{State::Done};
    const Stopwatch watch;
    Notices notices;
    std::optional<Reservation> reservation;
    const auto reserve = [&](const Format& photo, const Settings& settings) {
        reservation.emplace(*this, memoryFor(photo, settings) + (finder_ ? searchBytes : 0));
    };
    Document document = task.open(queue, reserve, notices);
    result.readSeconds = watch.seconds();
    if (finder_) task.findSubject(queue, *finder_, document);
    Pipeline pipeline(std::move(document));
    solveFor(queue, pipeline, task.files());
    result.solveSeconds = watch.seconds() - result.readSeconds;
    const JournalEntry& entry = task.write(queue, pipeline, notices);
    result.writeSeconds = watch.seconds() - result.readSeconds - result.solveSeconds;
    result.unsureness = entry.unsureness;
    result.moved = entry.moved;
    result.doubt = entry.doubt;
    for (const std::string& notice : notices) result.message += (result.message.empty() ? "" : " ") + notice;
    return result;
}

} // namespace flyaway
