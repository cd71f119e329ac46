#include "batch/memory_budget.hpp"

#include "base/platform.hpp"
#include "pipeline/framing.hpp"

namespace flyaway {
namespace {

/// What finding a subject was measured to take beyond the rest, and what the models take once for all photos.
constexpr uint64_t searchBytes = uint64_t{300} << 20U;
constexpr uint64_t modelBytes = uint64_t{250} << 20U;

uint64_t leftForPhotos(uint64_t bytes, bool findsSubjects) {
    return bytes - (findsSubjects ? std::min(bytes, modelBytes) : 0);
}

/// All of it, on a processor.
uint64_t workingBytes(const Format& photo, const Settings& settings) {
    const ExportDepth depth = settings.output.depth;
    const auto sampleBytes = std::max<uint64_t>(static_cast<int>(photo.depth), depth == ExportDepth::Float     ? 4
                                                                               : depth == ExportDepth::Sixteen ? 2
                                                                                                               : 1);
    const bool blurs = settings.backdrop.kind == BackdropKind::Blur || settings.backdrop.kind == BackdropKind::Lens;
    const uint64_t extras = (settings.outline.width > 0 ? 12 + 4 * sampleBytes : 0) +
                            (settings.repair.decontaminate > 0 ? 2 + 4 * sampleBytes : 0);
    const uint64_t perPixel =
        20 + extras + 3 * sampleBytes * photo.channels + (blurs ? 8 * std::max<uint64_t>(sampleBytes, 2) : 0);
    const uint64_t exported = largestExportArea(photo.size, settings);
    const uint64_t perExportedPixel = 12 * sampleBytes + (settings.backdrop.shadow > 0 ? 12 : 0);
    return (uint64_t{150} << 20U) + photo.size.area() * perPixel +
           (exported == photo.size.area() ? 0 : exported * perExportedPixel);
}

} // namespace

MemoryBudget::Share::Share(MemoryBudget& budget, uint64_t bytes) : budget_(budget), bytes_(bytes) {
    std::unique_lock lock(budget_.mutex_);
    budget_.freed_.wait(lock, [&] { return budget_.taken_ == 0 || budget_.taken_ + bytes <= budget_.bytes_; });
    budget_.taken_ += bytes;
}

MemoryBudget::Share::~Share() {
    const std::scoped_lock lock(budget_.mutex_);
    budget_.taken_ -= bytes_;
    budget_.freed_.notify_all();
}

BatchMemory::BatchMemory(const DeviceInfo& info, uint64_t allowed, bool findsSubjects)
    : host(leftForPhotos(allowed != 0 ? allowed : platform::allowedMemoryBytes() / 2, findsSubjects)),
      device(leftForPhotos(info.memoryBytes / 2, findsSubjects)) {}

MemoryNeed memoryFor(const DeviceInfo& device, const Format& photo, const Settings& settings, bool findsSubject) {
    const uint64_t working = workingBytes(photo, settings) + (findsSubject ? searchBytes : 0);
    if (!device.hasOwnMemory) return {working, 0};
    // A processor's band is counted already. A tile takes up to 120 kB.
    const uint64_t largerBands =
        std::min<uint64_t>((device.tuning.bandScale - 1) * (uint64_t{200} << 20U), 480 * photo.size.area());
    // An integrated GPU's memory is the machine's too, and so is that of the processor that a card may give way to.
    return {working, working + largerBands};
}

} // namespace flyaway
