#include "flyaway/runner.hpp"

#include <set>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "batch/memory_budget.hpp"
#include "batch/output_names.hpp"
#include "batch/task.hpp"
#include "flyaway/export.hpp"
#include "flyaway/fallback.hpp"
#include "flyaway/models.hpp"

namespace flyaway {
namespace {

using State = BatchResult::State;

/// One more than the cores, so that none idles while a photo waits for the disk or the device. A processor's kernels
/// spread over all cores by themselves, while beside a GPU each core needs a photo to decode or encode.
int photosAtOnce(const Device& device, size_t photos) {
    const int most = std::min(threadCount() + 1, device.info().hasOwnMemory ? 64 : 16);
    return static_cast<int>(std::clamp<size_t>(photos, 1, most));
}

uint64_t contentHashOf(const Photo& photo) {
    if (!photo) return 0;
    const auto pixels = photo.pixels.samples<char>();
    return hashOf(photo.bytes ? *photo.bytes : std::string_view(pixels.data(), pixels.size()));
}

std::shared_ptr<const Finder> finderFor(const BatchRequest& request) {
    if (request.unguided != Source::Subject || !request.guides.path.empty()) return nullptr;
    return std::make_shared<Finder>(openFinder(request.models.empty() ? modelsFolder() : request.models));
}

} // namespace

BatchRunner::BatchRunner(const Device& device, BatchRequest request, std::vector<BatchItem> items, Listener listener,
                         std::function<bool()> yields)
    : request_(std::move(request)),
      items_(std::move(items)),
      listener_(std::move(listener)),
      yields_(std::move(yields)),
      finder_(finderFor(request_)),
      journal_(std::make_unique<Journal>(request_.outputFolder)),
      backdropHash_(contentHashOf(request_.backdrop)),
      memory_(std::make_unique<BatchMemory>(device.info(), request_.memoryBytes, finder_ != nullptr)),
      workers_(device, photosAtOnce(device, items_.size())) {
    PendingFile::sweep(journal_->folder());
    std::set<std::string> subfolders;
    for (const BatchItem& item : items_) {
        if (!subfolders.insert(item.name.substr(0, item.name.rfind('/') + 1)).second) continue;
        for (const OutputFile& file : outputsOf(request_, item)) PendingFile::sweep(file.path.parent_path());
    }
    for (int i = 0; i < photosAtOnce(device, items_.size()); ++i)
        jobs_.push_back(workers_.submit([this](Queue& queue) { serve(queue); }));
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
    MemoryNeed need;
    std::optional<MemoryBudget::Share> onHost;
    std::optional<MemoryBudget::Share> onDevice;
    const auto reserve = [&](const Format& photo, const Settings& settings) {
        need = memoryFor(queue.device().info(), photo, settings, finder_ != nullptr);
        onHost.emplace(memory_->host, need.host);
    };
    Document document = task.open(queue, reserve, notices);
    if (need.device > 0) onDevice.emplace(memory_->device, need.device);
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
