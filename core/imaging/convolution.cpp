#include "flyaway/convolution.hpp"

#include <cmath>
#include <numeric>
#include <optional>

#include "imaging/convolution_choice.hpp"
#include "imaging/fourier_convolution.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "convolution.cl";
constexpr size_t stripBytes = size_t{4} << 20;

int checkedRadius(double radius) {
    if (!(radius >= 0 && 2 * std::floor(radius) + 1 <= Weights::largestSide)) {
        throw Error("A filter's radius has to be from 0 to " + std::to_string(Weights::largestSide / 2) +
                    " pixels, and a Gaussian's is 4 sigma.");
    }
    return static_cast<int>(radius);
}

Weights normalised(Weights weights) {
    const double total = std::ranges::fold_left(weights.values, 0.0, std::plus());
    for (float& value : weights.values) value = static_cast<float>(value / total);
    return weights;
}

/// The source index of each place on an axis that is padded for a filter, or -1 for zero.
std::vector<int> paddedAxis(int extent, int taps, Border border) {
    std::vector<int> indices(extent + taps - 1);
    const auto wrapped = [](int value, int period) { return (value % period + period) % period; };
    int place = taps / 2 - (taps - 1);
    for (int& index : indices) {
        const int mirrored = wrapped(place, std::max(2 * extent - 2, 1));
        switch (border) {
            case Border::Zero: index = place >= 0 && place < extent ? place : -1; break;
            case Border::Clamp: index = std::clamp(place, 0, extent - 1); break;
            case Border::Mirror: index = mirrored < extent ? mirrored : 2 * extent - 2 - mirrored; break;
            case Border::Wrap: index = wrapped(place, extent); break;
        }
        ++place;
    }
    return indices;
}

/// Turns strips of a picture into padded planes of floats, one for each channel, and back.
class Strips {
public:
    Strips(Queue& queue, const Image& source, Size filter, Border border)
        : queue_(queue),
          source_(source),
          filter_(filter),
          columns_(queue.upload<int>(paddedAxis(source.size().width, filter.width, border))),
          rows_(queue.upload<int>(paddedAxis(source.size().height, filter.height, border))) {}

    /// All that the result's rows from `top` on depend on, for `count` of its planes.
    Image read(int plane, int count, int top, int rows) const {
        const Size size{source_.size().width + filter_.width - 1, rows + filter_.height - 1};
        Image planes = queue_.image({size, 1, Depth::F32, count * source_.format.channels});
        queue_.launch({file, "convolution_pad", 1}, {{size.width, count * size.height}}, source_, Int2{plane, top},
                      columns_, rows_, planes);
        return planes;
    }

    void write(const Image& planes, int plane, int top, const Image& result) const {
        const int count = planes.format.planes / result.format.channels;
        queue_.launch({file, "convolution_store", 1}, {{planes.size().width, count * planes.size().height}}, planes,
                      Int2{plane, top}, result);
    }

private:
    Queue& queue_;
    const Image& source_;
    Size filter_;
    Buffer columns_;
    Buffer rows_;
};

/// The part of a convolution for which the filter lies wholly within the planes.
Image convolveDirectly(Queue& queue, const Image& planes, const Buffer& weights, Size filter) {
    const Size valid{planes.size().width - filter.width + 1, planes.size().height - filter.height + 1};
    Image result = queue.image(planes.format.with(valid));
    const Grid grid{{divideUp(valid.width, 4), valid.height * planes.format.planes}};
    queue.launch({file, "convolution_sum", 1 + static_cast<float>(filter.area()) / 8}, grid, planes, weights,
                 Int2{filter.width, filter.height}, result);
    return result;
}

} // namespace

Weights Weights::gaussian(float sigma) {
    const int radius = checkedRadius(sigma < 0 ? -1 : 4.0 * sigma + 0.5);
    Weights weights{{2 * radius + 1, 2 * radius + 1}, {}, true};
    for (int i = -radius; i <= radius; ++i) {
        weights.values.push_back(i == 0 ? 1 : static_cast<float>(std::exp(-0.5 * i * i / sigma / sigma)));
    }
    return normalised(weights);
}

Weights Weights::disc(float radius) {
    const int reach = checkedRadius(radius < 0 ? -1 : std::ceil(radius - 0.5) + 0.0);
    Weights weights{{2 * reach + 1, 2 * reach + 1}};
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            weights.values.push_back(static_cast<float>(std::clamp(radius + 0.5 - std::hypot(x, y), 0.0, 1.0)));
        }
    }
    return normalised(weights);
}

Weights Weights::of(const Picture& picture) {
    const Size size = picture.size();
    if (size.longSide() > largestSide) {
        throw Error("a filter may have up to " + std::to_string(largestSide) + " pixels a side, and this one is " +
                    toString(size));
    }
    Weights weights{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const float value = weights.values.emplace_back(picture.value({x, y}));
            if (!std::isfinite(value)) throw Error("a filter's values have to be finite");
            for (int c = 1; c < picture.format().colourChannels(); ++c) {
                if (picture.value({x, y}, c) != value) throw Error("a filter has to be grey, and this one has colours");
            }
        }
    }
    return weights;
}

Image convolve(Queue& queue, const Image& source, const Weights& weights, Border border, ConvolutionMethod method) {
    const Format& format = source.format;
    const Size filter = weights.size;
    if (method == ConvolutionMethod::Fastest) method = fasterMethod(queue, weights);
    const DeviceInfo& device = queue.device().info();
    std::optional<FourierConvolution> fourier;
    if (method == ConvolutionMethod::Fourier) fourier.emplace(weights, format.size);
    const Buffer taps = fourier ? Buffer() : queue.upload<float>(weights.values);
    const auto rowsInCache =
        static_cast<int>(stripBytes * device.tuning.stripScale / format.with(Depth::F32).rowBytes());
    const int stripRows = fourier ? fourier->step().height : std::max({rowsInCache, 3 * filter.height, 16});

    const Strips strips(queue, source, filter, border);
    Image result = queue.image(format);
    // One plane of a small picture has too few tiles for all the cores.
    const int together = fourier && format.with(Depth::F32).bytes() <= 8 * stripBytes ? format.planes : 1;
    for (int plane = 0; plane < format.planes; plane += together) {
        for (int top = 0; top < format.size.height; top += stripRows) {
            const int rows = std::min(stripRows, format.size.height - top);
            const Progress::Step step(queue.progress(), static_cast<float>(rows * together) /
                                                            static_cast<float>(format.size.height * format.planes));
            Image planes = strips.read(plane, together, top, rows);
            if (fourier) {
                planes = queue.upload(fourier->apply(queue.progress(), queue.download(planes)));
            } else if (weights.separable) {
                planes = convolveDirectly(queue, convolveDirectly(queue, planes, taps, {1, filter.height}), taps,
                                          {filter.width, 1});
            } else {
                planes = convolveDirectly(queue, planes, taps, filter);
            }
            strips.write(planes, plane, top, result);
            // The next strip then gets this one's memory, which is in a processor's cache.
            if (!device.hasOwnMemory) queue.finish();
        }
    }
    return result;
}

} // namespace flyaway
