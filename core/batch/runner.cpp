#include "batch/runner.hpp"

#include <set>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "base/version.hpp"
#include "batch/review.hpp"
#include "compute/fallback.hpp"
#include "pipeline/preset.hpp"
#include "pipeline/project.hpp"
#include "pipeline/settings_table.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using State = BatchResult::State;

/// One more than the cores, so that none idles while a photo waits for the disk or the device.
int photosAtOnce() {
    return std::min(threadCount() + 1, 16);
}

std::string identityOf(const fs::path& file) {
    std::error_code absent;
    const auto bytes = fs::file_size(file, absent);
    return absent ? "none "
                  : std::to_string(bytes) + " " +
                        std::to_string(fs::last_write_time(file, absent).time_since_epoch().count()) + " ";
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
      journal_(request_.outputFolder),
      workers_(device, photosAtOnce()) {
    if (request_.memoryBytes == 0) request_.memoryBytes = device.info().memoryBytes / 2;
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
        } catch (const std::exception& failure) {
            result = {State::Failed, messageOf(failure)};
        }
        listener_(index, result);
    }
}

std::string BatchRunner::fingerprintOf(const BatchItem& item, std::span<const OutputFile> files) const {
    const GuideFile& guide = request_.guides;
    std::string text = std::string(version) + settingsToJson(request_.settings) + identityOf(item.photo) +
                       identityOf(item.guide) + identityOf(request_.backdrop.path) +
                       fs::path(item.guide).filename().string() + guide.maskValue;
    for (const int choice :
         {static_cast<int>(guide.kind), static_cast<int>(guide.orientation), guide.invertMask ? 1 : 0})
        text += " " + std::to_string(choice);
    for (const std::string& key : request_.overrides) text += " " + key;
    for (const auto& [output, path] : files)
        text.append(" ").append(kindOf(output).name).append(path.lexically_relative(request_.outputFolder).string());
    return std::to_string(std::hash<std::string>{}(text));
}

Document BatchRunner::documentFor(Queue& queue, const BatchItem& item, std::optional<Reservation>& reservation,
                                  Notices& notices) {
    const auto reserve = [&](const Format& format) {
        reservation.emplace(*this, (uint64_t{150} << 20U) + format.size.area() * (20 + 3 * format.pixelBytes()));
    };
    Document document;
    if (isProject(item.photo)) {
        document = readProject(item.photo);
        reserve(document.photo.pixels.format());
        for (const std::string& key : request_.overrides)
            settingNamed(key).set(document.settings, settingNamed(key).get(request_.settings));
    } else {
        const Bytes bytes = readFile(item.photo);
        reserve(peekFormat(bytes, item.photo));
        document = Document::of(decodePhoto(bytes, item.photo));
        document.settings = request_.settings;
        document.settings.trimap.source = Source::PlainBackdrop;
        GuideFile guide = request_.guides;
        guide.path = item.guide;
        if (!item.guide.empty()) importGuide(queue, guide, document, notices);
    }
    if (request_.backdrop) document.backdrop = request_.backdrop;
    return document;
}

BatchResult BatchRunner::process(Queue& queue, const BatchItem& item) {
    if (!item.problem.empty()) return {State::Failed, item.problem};
    const auto files = outputsOf(request_, item);
    JournalEntry entry{item.name, fingerprintOf(item, files), {}, item.photo, request_.guides};
    if (const auto old = journal_.finished(entry.name, entry.fingerprint))
        return {.state = State::UpToDate, .unsureness = old->unsureness, .moved = old->moved};
    for (const OutputFile& file : files) {
        const std::array<fs::path, 3> inputs{item.photo, item.guide, request_.backdrop.path};
        checkOutputPaths({&file.path, 1}, inputs, true);
        if (!request_.force && fs::exists(file.path) &&
            !journal_.wrote(file.path.lexically_relative(request_.outputFolder))) {
            throw Error(file.path, "it exists, and Flyaway did not write it as it is. Use --force to replace it");
        }
    }
    entry.guide.path = item.guide;
    if (request_.backdrop) entry.backdrop = fs::absolute(request_.backdrop.path);

    BatchResult result{State::Done};
    const Stopwatch watch;
    Notices notices;
    std::optional<Reservation> reservation;
    Pipeline pipeline(documentFor(queue, item, reservation, notices));
    result.readSeconds = watch.seconds();
    pipeline.finishedMatte(queue);
    result.solveSeconds = watch.seconds() - result.readSeconds;
    writeRecorded(queue, pipeline, files, journal_, entry, notices);
    result.writeSeconds = watch.seconds() - result.readSeconds - result.solveSeconds;
    result.unsureness = entry.unsureness;
    result.moved = entry.moved;
    for (const std::string& notice : notices) result.message += (result.message.empty() ? "" : " ") + notice;
    return result;
}

} // namespace flyaway
