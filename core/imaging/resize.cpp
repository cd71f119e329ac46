#include "flyaway/resize.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "flyaway/convert.hpp"

namespace flyaway {
namespace {

constexpr size_t stripBytes = size_t{4} << 20;

/// The filter at a distance of `x` source pixels. `a` is the cubic's slope at 1.
double filterAt(Filter filter, double x, double a) {
    x = std::abs(x);
    if (filter == Filter::Bilinear) return std::max(1 - x, 0.0);
    if (x < 1) return ((a + 2) * x - (a + 3)) * x * x + 1;
    return x < 2 ? a * (((x - 5) * x + 8) * x - 4) : 0;
}

/// Which source pixels make each result pixel on one axis. Positions are rounded to single precision where PyTorch
/// rounds them, which on a long axis moves a result by more than all other rounding.
class Axis {
public:
    /// `length` pixels from `start` of a source of `extent` become `count`.
    Axis(int extent, int start, int length, int count, const ResizeOptions& options)
        : extent_(extent), filter_(options.filter), radius_(options.filter == Filter::Bicubic ? 2 : 1) {
        const bool aligned = options.alignCorners && filter_ != Filter::Nearest;
        float scale = static_cast<float>(length) / static_cast<float>(count);
        if (aligned) scale = count > 1 ? static_cast<float>(length - 1) / static_cast<float>(count - 1) : 0;
        const bool copies = filter_ == Filter::Nearest || length == count;
        const double widening = options.antialias ? std::max(scale, 1.F) : 1;
        taps_ = copies ? 1 : 2 * static_cast<int>(std::ceil(radius_ * widening)) + 1;
        weights_.resize(static_cast<size_t>(count) * taps_);
        for (int i = 0; i < count; ++i) {
            const auto centre = static_cast<float>(scale * (i + 0.5));
            if (copies) {
                spans_.push_back({std::min(start + static_cast<int>(centre), extent - 1), 1});
                weights_[i] = 1;
            } else if (options.antialias) {
                addWidened(start + static_cast<double>(centre), widening);
            } else {
                addClamped(start + static_cast<double>(static_cast<float>(aligned ? scale * static_cast<double>(i)
                                                                                  : scale * (i + 0.5) - 0.5)));
            }
        }
    }

    /// Makes it an axis of a source of `extent`, on which its own source starts at `start`.
    /// Taps outside that fall on the border pixel, or on zero.
    void place(int extent, int start, bool repeatBorder) {
        std::vector<float> placed(weights_.size());
        for (size_t i = 0; i < spans_.size(); ++i) {
            const int from = start + spans_[i][0];
            const int first = std::clamp(from, 0, extent - 1);
            int count = 0;
            for (int tap = 0; tap < spans_[i][1]; ++tap) {
                const int inside = std::clamp(from + tap, 0, extent - 1);
                if (inside != from + tap && !repeatBorder) continue;
                placed[i * taps_ + inside - first] += weights_[i * taps_ + tap];
                count = inside - first + 1;
            }
            spans_[i] = {first, count};
        }
        weights_ = std::move(placed);
    }

    int count() const { return static_cast<int>(spans_.size()); }
    int first() const { return spans_.front()[0]; }
    int end() const { return spans_.back()[0] + std::max(spans_.back()[1], 1); }

    int taps() const { return taps_; }

    /// Both axes share a table, which is one upload. Returns where the spans and the weights start, and the taps.
    Int4 appendTo(std::vector<int>& table) const {
        table.resize((table.size() + 1) / 2 * 2); // Spans are read as pairs.
        const auto start = static_cast<int>(table.size());
        for (const Int2& span : spans_) table.append_range(span);
        for (const float weight : weights_) table.push_back(std::bit_cast<int>(weight));
        return {start, start + 2 * count(), taps_, 0};
    }

private:
    /// Taps outside the picture are dropped, and the rest sum to one.
    void addWidened(double centre, double widening) {
        const int first = std::clamp(static_cast<int>(std::lround(centre - radius_ * widening)), 0, extent_ - 1);
        const int end = std::clamp(static_cast<int>(std::lround(centre + radius_ * widening)), first + 1,
                                   std::min(extent_, first + taps_));
        const auto weights = std::span(weights_).subspan(spans_.size() * taps_, end - first);
        for (int i = first; i < end; ++i)
            weights[i - first] = static_cast<float>(filterAt(filter_, (i + 0.5 - centre) / widening, -0.5));
        const double total = std::ranges::fold_left(weights, 0.0, std::plus());
        for (float& weight : weights) weight = static_cast<float>(weight / total);
        spans_.push_back({first, end - first});
    }

    /// Taps outside the picture fall on its border pixel.
    void addClamped(double position) {
        const int below = static_cast<int>(std::floor(position));
        const auto inside = [&](int i) { return std::clamp(i, 0, extent_ - 1); };
        const int first = inside(below - radius_ + 1);
        for (int i = below - radius_ + 1; i <= below + radius_; ++i) {
            weights_[spans_.size() * taps_ + inside(i) - first] +=
                static_cast<float>(filterAt(filter_, i - position, -0.75));
        }
        spans_.push_back({first, inside(below + radius_) - first + 1});
    }

    int extent_;
    Filter filter_;
    int radius_;
    int taps_;
    std::vector<Int2> spans_;
    std::vector<float> weights_;
};

Image resample(Queue& queue, const Image& source, const Axis& across, const Axis& down) {
    const Format& format = source.format;
    const Size size{across.count(), down.count()};
    std::vector<int> entries;
    const Int4 x = across.appendTo(entries);
    const Int4 y = down.appendTo(entries);
    const Buffer table = queue.upload<int>(entries);
    const int premultiply = format.hasAlpha() && across.taps() * down.taps() > 1 ? 1 : 0;

    // Strips keep what lies between the two passes in the cache.
    const int lanes = queue.device().info().lanes;
    const int samples = (across.end() - across.first()) * format.channels;
    const size_t blockBytes = sizeof(float) * lanes * roundUp(samples, lanes);
    const int blocks = divideUp(size.height, lanes) * format.planes;
    const size_t budget = stripBytes * queue.device().info().tuning.stripScale;
    const auto blocksInStrip = static_cast<int>(std::clamp<size_t>(budget / blockBytes, 1, blocks));
    const Buffer strip = queue.buffer(blockBytes * blocksInStrip);
    Image result = queue.image(format.with(size));
    const auto costOf = [&](int taps) { return static_cast<float>(lanes * (taps + 4)) / 20; };
    for (int first = 0; first < blocks; first += blocksInStrip) {
        const int count = std::min(blocksInStrip, blocks - first);
        const Progress::Step step(queue.progress(), static_cast<float>(count) / static_cast<float>(blocks));
        const Int4 window{across.first() * format.channels, samples, first, size.height};
        queue.launch({"resize.cl", "resize_columns", costOf(down.taps())}, {{samples, count}}, source, table, y, window,
                     premultiply, strip);
        queue.launch({"resize.cl", "resize_rows", costOf(across.taps())}, {{size.width * format.channels, count}},
                     strip, table, x, window, premultiply, result);
    }
    return result;
}

} // namespace

Image resize(Queue& queue, const Image& source, Size size, const ResizeOptions& options) {
    if (size.width < 1 || size.height < 1) throw Error("A picture cannot be resized to " + toString(size) + ".");
    const Size own = source.size();
    const Rect region = options.region.value_or(Rect::of(own));
    if (region == Rect::of(own) && size == own) return source;
    return resample(queue, source, Axis(own.width, region.left, region.width(), size.width, options),
                    Axis(own.height, region.top, region.height(), size.height, options));
}

Image resizeFrame(Queue& queue, const Image& source, Rect frame, Size size, bool repeatBorder) {
    if (size == frame.size()) return reframe(queue, source, frame, repeatBorder);
    Axis across(frame.width(), 0, frame.width(), size.width, {});
    Axis down(frame.height(), 0, frame.height(), size.height, {});
    across.place(source.size().width, frame.left, repeatBorder);
    down.place(source.size().height, frame.top, repeatBorder);
    return resample(queue, source, across, down);
}

Image resizeRows(Queue& queue, const Image& source, int length, const ResizeOptions& options) {
    const Format& format = source.format;
    const Format stacked{{format.size.width, format.size.height * format.planes}, format.channels, format.depth};
    const Image rows = resize(queue, {source.buffer, stacked}, {length, stacked.size.height}, options);
    return {rows.buffer, format.with(Size{length, format.size.height})};
}

Image halve(Queue& queue, const Image& source, Filter filter) {
    const Size half = source.size().halved();
    return resize(queue, source, half, {.filter = filter, .region = Rect::of({2 * half.width, 2 * half.height})});
}

Size workingSize(Size size, size_t mostPixels) {
    const double scale = std::min(std::sqrt(static_cast<double>(mostPixels) / static_cast<double>(size.area())), 1.0);
    return {std::max(static_cast<int>(size.width * scale), 1), std::max(static_cast<int>(size.height * scale), 1)};
}

Size fitted(Size size, Size bounds) {
    const double scale =
        std::min(static_cast<double>(bounds.width) / size.width, static_cast<double>(bounds.height) / size.height);
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    return {scaled(size.width), scaled(size.height)};
}

} // namespace flyaway
