#include "imaging/convolution_choice.hpp"

#include <cmath>
#include <fstream>
#include <utility>

#include "base/hash.hpp"
#include "base/stopwatch.hpp"
#include "flyaway/pending_file.hpp"

namespace flyaway {
namespace {

/// No device is slower than the transforms with so few, so small filters never wait for a timing.
constexpr size_t alwaysDirect = 100;
constexpr size_t neverDirect = 40'000;
/// For a tuning with fixed prices.
constexpr size_t usualOnAGpu = 4500;

/// Keeps a job's listener, which may pause it, out of a timing.
class Unwatched {
public:
    explicit Unwatched(Progress& progress)
        : progress_(progress), saved_(std::exchange(progress, Progress(progress.stopToken()))) {}
    Unwatched(const Unwatched&) = delete;
    Unwatched& operator=(const Unwatched&) = delete;
    ~Unwatched() { progress_ = std::move(saved_); }

private:
    Progress& progress_;
    Progress saved_;
};

ConvolutionTimes timeMethods(Queue& queue) {
    const Unwatched unwatched(queue.progress());
    // Enough to fill the device, with a filter near where the methods are expected to meet.
    const bool large = queue.device().info().hasOwnMemory;
    const Format format{large ? Size{2000, 2000} : Size{1000, 1000}};
    const Weights weights = Weights::disc(large ? 15 : 7);
    const Image plane{queue.zeros(format.bytes()), format};
    const auto seconds = [&](const Weights& filter, ConvolutionMethod method) {
        queue.finish();
        const Stopwatch watch;
        convolve(queue, plane, filter, Border::Zero, method);
        queue.finish();
        return watch.seconds();
    };
    // The least of a few, in turn, since the first loads programs and any may be disturbed.
    ConvolutionTimes times{INFINITY, INFINITY, static_cast<double>(weights.values.size()), INFINITY};
    for (int round = 0; round < 4; ++round) {
        times.oneTap = std::min(times.oneTap, seconds(Weights::disc(0), ConvolutionMethod::Direct));
        times.manyTaps = std::min(times.manyTaps, seconds(weights, ConvolutionMethod::Direct));
        times.fourier = std::min(times.fourier, seconds(weights, ConvolutionMethod::Fourier));
    }
    return times;
}

size_t mostDirectTaps(Queue& queue) {
    const DeviceInfo& info = queue.device().info();
    if (!info.tuning.measuresSlices) return usualOnAGpu;
    const std::string device =
        info.name + info.platform + info.driver + std::to_string(info.lanes) + " " + std::to_string(info.computeUnits);
    const auto file = queue.device().cacheFolder() / ("direct-taps-" + std::to_string(hashOf(device)));
    const auto stored = [&] {
        size_t taps = 0;
        std::ifstream(file) >> taps;
        return taps >= alwaysDirect && taps <= neverDirect ? taps : 0;
    };
    if (const size_t taps = stored(); taps != 0) return taps;
    const size_t measured = breakEvenTaps(timeMethods(queue));
    if (const size_t earlier = stored(); earlier != 0) return earlier;
    try {
        writeTextFile(file, std::to_string(measured) + "\n");
    } catch (const Error&) {
        // The next run times it again.
    }
    return measured;
}

} // namespace

size_t breakEvenTaps(const ConvolutionTimes& times) {
    const double eachTap = (times.manyTaps - times.oneTap) / (times.taps - 1);
    if (eachTap <= 0) return times.fourier > times.manyTaps ? neverDirect : alwaysDirect;
    return std::lround(std::clamp<double>(1 + (times.fourier - times.oneTap) / eachTap, alwaysDirect, neverDirect));
}

ConvolutionMethod fasterMethod(Queue& queue, const Weights& weights) {
    const size_t taps = weights.separable ? 2 * weights.values.size() : weights.values.size();
    const bool direct =
        taps <= alwaysDirect ||
        (taps <= neverDirect && taps <= queue.kept("direct taps", [&] { return mostDirectTaps(queue); }));
    return direct ? ConvolutionMethod::Direct : ConvolutionMethod::Fourier;
}

} // namespace flyaway
