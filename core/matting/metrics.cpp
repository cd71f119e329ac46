#include "flyaway/metrics.hpp"

#include <array>
#include <cmath>

#include "flyaway/labels.hpp"
#include "imaging/regions.hpp"

namespace flyaway {
namespace {

/// A picture's first channel in doubles, because the connectivity compares values such as 51 / 255 with thresholds such
/// as 0.2. With labels, known pixels are exactly 0 and 1.
class Values {
public:
    explicit Values(const Picture& picture, std::span<const Label> labels = {})
        : format_(picture.format()), pixels_(picture.pixels().get()), labels_(labels) {}

    double operator[](size_t i) const {
        if (!labels_.empty() && isKnown(labels_[i])) return labels_[i] == Label::Foreground ? 1 : 0;
        i *= format_.channels;
        if (format_.depth == Depth::U8) return static_cast<const uint8_t*>(pixels_)[i] / 255.0;
        if (format_.depth == Depth::U16) return static_cast<const uint16_t*>(pixels_)[i] / 65535.0;
        return static_cast<const float*>(pixels_)[i];
    }

private:
    Format format_;
    const void* pixels_;
    std::span<const Label> labels_;
};

/// The gradient's length under a derivative of a Gaussian of sigma 1.4, with unit norm on each axis.
class EdgeStrength {
public:
    explicit EdgeStrength(Size size) : size_(size) {
        double smoothNorm = 0;
        double slopeNorm = 0;
        for (int i = -radius; i <= radius; ++i) {
            const double weight = smooth_[i + radius] = std::exp(-i * i / (2 * 1.4 * 1.4));
            smoothNorm += weight * weight;
            slopeNorm += i * i * weight * weight;
        }
        norm_ = std::sqrt(smoothNorm * slopeNorm);
    }

    /// Along a row, from `left` up to `right`.
    std::vector<double> along(const Values& values, int y, int left, int right) const {
        std::vector<double> smoothed(right - left + 2 * radius);
        std::vector<double> sloped(smoothed.size());
        for (int dy = -radius; dy <= radius; ++dy) {
            const size_t row = static_cast<size_t>(std::clamp(y + dy, 0, size_.height - 1)) * size_.width;
            for (int i = 0; i < std::ssize(smoothed); ++i) {
                const double term =
                    values[row + std::clamp(left + i - radius, 0, size_.width - 1)] * smooth_[dy + radius];
                smoothed[i] += term;
                sloped[i] += dy * term;
            }
        }
        std::vector<double> lengths(right - left);
        for (int i = 0; i < right - left; ++i) {
            double across = 0;
            double down = 0;
            for (int k = 0; k <= 2 * radius; ++k) {
                across += (k - radius) * smooth_[k] * smoothed[i + k];
                down += smooth_[k] * sloped[i + k];
            }
            lengths[i] = std::sqrt(across * across + down * down) / norm_;
        }
        return lengths;
    }

private:
    static constexpr int radius = 4;
    Size size_;
    std::array<double, 2 * radius + 1> smooth_{};
    double norm_;
};

/// For each pixel, up to how many tenths it stays in the largest region that both mattes share.
std::vector<uint8_t> connectedTenths(const Values& matte, const Values& truth, Size size) {
    constexpr std::array thresholds{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0};
    std::vector<uint8_t> tenths(size.area());
    WritablePicture shared(Format{size, 1, Depth::U8});
    std::vector<uint8_t> reached(size.area());
    for (size_t i = 0; i < reached.size(); ++i) {
        const double lower = std::min(matte[i], truth[i]);
        reached[i] = lower >= 0.1 ? std::ranges::upper_bound(thresholds, lower) - thresholds.begin() : 0;
    }
    for (int step = 1; step <= 10; ++step) {
        std::ranges::transform(reached, shared.samples<uint8_t>().begin(),
                               [step](int passed) { return passed >= step; });
        const Regions found = findRegions(shared.view(), 1, Connectivity::Four);
        const int largest = found.largest();
        for (const Regions::Run& run : found.runs) {
            if (run.region != largest) continue;
            for (uint8_t& level :
                 std::span(tenths).subspan(static_cast<size_t>(run.y) * size.width + run.left, run.right - run.left))
                level += level == step - 1 ? 1 : 0;
        }
    }
    return tenths;
}

} // namespace

MatteErrors measureErrors(const Picture& matte, const Picture& truth, const Picture& labels) {
    const Size size = labels.size();
    const Values expected(truth);
    const Values found(matte, labels.samples<const Label>());
    const EdgeStrength edges(size);
    const auto tenths = connectedTenths(found, expected, size);
    MatteErrors sums;
    double unknown = 0;
    const auto addRun = [&](int y, int left, int right) {
        const auto foundEdges = edges.along(found, y, left, right);
        const auto expectedEdges = edges.along(expected, y, left, right);
        for (int x = left; x < right; ++x, ++unknown) {
            const size_t i = static_cast<size_t>(y) * size.width + x;
            const auto looseness = [&](double alpha) {
                const double gap = alpha - tenths[i] / 10.0;
                return gap >= 0.15 ? gap : 0;
            };
            sums.sad += std::abs(found[i] - expected[i]);
            sums.mse += std::pow(found[i] - expected[i], 2);
            sums.gradient += std::pow(foundEdges[x - left] - expectedEdges[x - left], 2);
            sums.connectivity += std::abs(looseness(found[i]) - looseness(expected[i]));
        }
    };
    for (int y = 0; y < size.height; ++y) {
        for (int left = 0, right = 0; left < size.width; left = right) {
            right = static_cast<int>(endOfRun(labels.row<const uint8_t>(y), left));
            if (!isKnown(labels.row<Label>(y)[left])) addRun(y, left, right);
        }
    }
    return {sums.sad / 1000, sums.mse / std::max(unknown, 1.0) * 1000, sums.gradient / 1000, sums.connectivity / 1000};
}

} // namespace flyaway
