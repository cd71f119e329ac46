#include "imaging/fourier_convolution.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "imaging/fft_plan.hpp"

namespace flyaway {
namespace {

using Complex = std::complex<float>;

/// Columns that go through both transforms together, while they are in the nearest cache.
constexpr int group = 8;

/// The length that needs the least work to cover an axis. FFTW is at its best on high powers of two.
int tileLength(int extent, int taps) {
    int best = 0;
    double leastWork = INFINITY;
    for (int power = 16; power <= 8192; power *= 2) {
        for (const int length : {power, power * 3 / 2}) {
            if (length < taps) continue;
            const double penalty = (length == power ? 1 : 1.2) * (length > 1024 ? 1.5 : 1);
            const double work = divideUp(extent, length - taps + 1) * (length + 16) * std::log2(length) * penalty;
            if (work < leastWork) {
                leastWork = work;
                best = length;
            }
        }
    }
    return best;
}

/// Between a group of columns in the tile and the same as signals one after another.
template <bool ToSignals>
void turn(Complex* tile, size_t pitch, Complex* signals, int height) {
    const size_t distance = height + group;
    for (size_t y = 0; y < static_cast<size_t>(height); ++y) {
        for (size_t c = 0; c < group; ++c) {
            if constexpr (ToSignals) {
                signals[c * distance + y] = tile[y * pitch + c];
            } else {
                tile[y * pitch + c] = signals[c * distance + y];
            }
        }
    }
}

void multiply(Complex* __restrict values,
                                                                  const Complex* __restrict by, size_t count) {
    for (size_t i = 0; i < count; ++i) values[i] = times(values[i], by[i]);
}

Picture complexRows(int length, int count) {
    return Picture(Format{{length + group, count}, 2});
}

} // namespace

FourierConvolution::FourierConvolution(const Weights& weights, Size result)
    : filter_(weights.size),
      tile_{tileLength(result.width, filter_.width), tileLength(result.height, filter_.height)},
      step_{tile_.width - filter_.width + 1, tile_.height - filter_.height + 1},
      spectrum_(complexRows(tile_.height, tile_.width)) {
    const Picture tile = makeTile();
    std::ranges::fill(tile.samples<Complex>(), 0);
    std::ranges::fill(spectrum_.samples<Complex>(), 0);
    const auto normalisation = 1 / static_cast<float>(tile_.area());
    for (int y = 0; y < filter_.height; ++y) {
        for (int x = 0; x < filter_.width; ++x) tile.row<Complex>(y)[x] = weights.at(x, y) * normalisation;
    }
    Complex* values = tile.samples<Complex>().data();
    const int pitch = tile.size().width;
    Transform{Transform::Forward, tile_.width, filter_.height, 1, pitch, pitch}(values, values);
    for (int x = 0; x < tile_.width; x += group)
        turn<true>(values + x, pitch, spectrum_.row<Complex>(x).data(), tile_.height);
    const int distance = spectrum_.size().width;
    Transform{Transform::Forward, tile_.height, tile_.width, 1, distance, distance}(spectrum_.pixels().get(),
                                                                                    spectrum_.pixels().get());
}

Picture FourierConvolution::makeTile() const {
    return complexRows(tile_.width, tile_.height);
}

Picture FourierConvolution::apply(Progress& progress, const Picture& planes) const {
    const Size padded = planes.size();
    const Size valid{padded.width - filter_.width + 1, padded.height - filter_.height + 1};
    Picture result(planes.format().with(valid));
    const int across = divideUp(valid.width, step_.width);
    const int tiles = across * planes.format().planes;

    // The filter is real, so two tiles can go through one complex transform as its real and imaginary parts.
    parallelFor(progress, divideUp(tiles, 2), [&](int pair, int) {
        const Picture tile = makeTile();
        const Picture rows = complexRows(tile_.width, group);
        const Picture signals = complexRows(tile_.height, 2 * group);
        const int pitch = tile.size().width;
        const int distance = signals.size().width;
        const std::array<int, 2> parts{2 * pair, std::min(2 * pair + 1, tiles - 1)};

        for (int top = 0; top < tile_.height; top += group) {
            for (int y = top; y < top + group; ++y) {
                const auto to = rows.row<float>(y - top);
                std::array<std::span<const float>, 2> from;
                for (size_t i = 0; i < 2 && y < padded.height; ++i) {
                    from[i] = planes.row<float>(parts[i] / across * padded.height + y)
                                  .subspan(static_cast<size_t>(parts[i] % across) * step_.width);
                    from[i] = from[i].first(std::min<size_t>(from[i].size(), tile_.width));
                }
                const size_t common = std::min(from[0].size(), from[1].size());
                for (size_t x = 0; x < common; ++x) {
                    to[2 * x] = from[0][x];
                    to[2 * x + 1] = from[1][x];
                }
                for (size_t x = common; x < static_cast<size_t>(tile_.width); ++x) {
                    for (size_t i = 0; i < 2; ++i) to[2 * x + i] = x < from[i].size() ? from[i][x] : 0;
                }
            }
            Transform{Transform::Forward, tile_.width, group, 1, pitch, pitch}(rows.pixels().get(),
                                                                               tile.row<Complex>(top).data());
        }

        Complex* columns = signals.row<Complex>(0).data();
        Complex* spectra = signals.row<Complex>(group).data();
        std::ranges::fill(signals.samples<Complex>(), 0);
        for (int x = 0; x < tile_.width; x += group) {
            turn<true>(&tile.row<Complex>(0)[x], pitch, columns, tile_.height);
            Transform{Transform::Forward, tile_.height, group, 1, distance, distance}(columns, spectra);
            multiply(spectra, spectrum_.row<Complex>(x).data(), static_cast<size_t>(group) * distance);
            Transform{Transform::Backward, tile_.height, group, 1, distance, distance}(spectra, columns);
            turn<false>(&tile.row<Complex>(0)[x], pitch, columns, tile_.height);
        }

        for (int top = 0; top < valid.height; top += group) {
            const int count = std::min(group, valid.height - top);
            Transform{Transform::Backward, tile_.width, count, 1, pitch, pitch}(
                tile.row<Complex>(top + filter_.height - 1).data(), rows.pixels().get());
            for (int y = top; y < top + count; ++y) {
                const float* from = &rows.row<float>(y - top)[2 * static_cast<size_t>(filter_.width - 1)];
                for (size_t i = 0; i < 2; ++i) {
                    const auto to = result.row<float>(parts[i] / across * valid.height + y)
                                        .subspan(static_cast<size_t>(parts[i] % across) * step_.width);
                    for (size_t x = 0; x < std::min<size_t>(to.size(), step_.width); ++x) to[x] = from[2 * x + i];
                }
            }
        }
    });
    return result;
}

} // namespace flyaway
