#include "matting/metrics.hpp"

#include <array>
#include <cmath>

#include "base/labels.hpp"
#include "imaging/regions.hpp"

namespace flyaway {
namespace {

/// In doubles, because the connectivity compares values such as 51 / 255 with thresholds such as 0.2.
using Values = std::vector<double>;

Values valuesOf(const Picture& picture) {
    const double top = picture.format().depth == Depth::U8 ? 255 : 65535;
    Values values;
    values.reserve(picture.size().area());
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            const double value = picture.value({x, y});
            values.push_back(picture.format().depth == Depth::F32 ? value : std::round(value * top) / top);
        }
    }
    return values;
}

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

    double at(const Values& values, int x, int y) const {
        double across = 0;
        double down = 0;
        for (int dy = -radius; dy <= radius; ++dy) {
            const double* row = &values[static_cast<size_t>(std::clamp(y + dy, 0, size_.height - 1)) * size_.width];
            for (int dx = -radius; dx <= radius; ++dx) {
                const double term =
                    row[std::clamp(x + dx, 0, size_.width - 1)] * smooth_[dx + radius] * smooth_[dy + radius];
                across += dx * term;
                down += dy * term;
            }
        }
        return std::hypot(across, down) / norm_;
    }

private:
    static constexpr int radius = 4;
    Size size_;
    std::array<double, 2 * radius + 1> smooth_{};
    double norm_;
};

/// For each pixel, up to how many tenths it stays in the largest region that both mattes share.
std::vector<uint8_t> connectedTenths(const Values& matte, const Values& truth, Size size) {
    std::vector<uint8_t> tenths(size.area());
    const Picture shared(Format{size, 1, Depth::U8});
    for (int step = 1; step <= 10; ++step) {
        std::ranges::transform(matte, truth, shared.samples<uint8_t>().begin(),
                               [&](double a, double b) { return std::min(a, b) >= step / 10.0; });
        const Regions found = findRegions(shared, 1, Connectivity::Four);
        const int largest = found.largest();
        for (const Regions::Run& run : found.runs) {
            if (run.region != largest) continue;
            for (uint8_t& level :
                 std::span(tenths).subspan(static_cast<size_t>(run.y) * size.width + run.left, run.right - run.left)) {
                if (level == step - 1) ++level;
            }
        }
    }
    return tenths;
}

} // namespace

MatteErrors measureErrors(const Picture& matte, const Picture& truth, const Picture& labels) {
    const Size size = labels.size();
    const auto label = labels.samples<const Label>();
    const auto isKnown = [&](size_t i) { return label[i] == Label::Foreground || label[i] == Label::Background; };
    const Values expected = valuesOf(truth);
    Values found = valuesOf(matte);
    for (size_t i = 0; i < found.size(); ++i) {
        if (isKnown(i)) found[i] = label[i] == Label::Foreground ? 1 : 0;
    }

    const EdgeStrength edges(size);
    const auto tenths = connectedTenths(found, expected, size);
    MatteErrors sums;
    double unknown = 0;
    for (size_t i = 0; i < found.size(); ++i) {
        if (isKnown(i)) continue;
        const auto x = static_cast<int>(i % size.width);
        const auto y = static_cast<int>(i / size.width);
        const auto looseness = [&](double alpha) {
            const double gap = alpha - tenths[i] / 10.0;
            return gap >= 0.15 ? gap : 0;
        };
        ++unknown;
        sums.sad += std::abs(found[i] - expected[i]);
        sums.mse += std::pow(found[i] - expected[i], 2);
        sums.gradient += std::pow(edges.at(found, x, y) - edges.at(expected, x, y), 2);
        sums.connectivity += std::abs(looseness(found[i]) - looseness(expected[i]));
    }
    return {sums.sad / 1000, sums.mse / std::max(unknown, 1.0) * 1000, sums.gradient / 1000, sums.connectivity / 1000};
}

} // namespace flyaway
