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

void multiply(Complex* __restrict values, const Complex* __restrict by, size_t count) {
    for (size_t i = 0; i < count; ++i) values[i] = times(values[i], by[i]);
}

/// What either part lacks is zero.
void interleave(std::span<const float> real, std::span<const float> imaginary, std::span<Complex> values) {
    const size_t common = std::min(real.size(), imaginary.size());
    auto* parts = reinterpret_cast<float*>(values.data());
    for (size_t x = 0; x < common; ++x) {
        parts[2 * x] = real[x];
        parts[2 * x + 1] = imaginary[x];
    }
    for (size_t x = common; x < values.size(); ++x)
        values[x] = {x < real.size() ? real[x] : 0, x < imaginary.size() ? imaginary[x] : 0};
}

/// The rows are longer than needed, so that a column is spread over the cache.
WritablePicture complexRows(int length, int count) {
    return WritablePicture(Format{{length + group, count}, 2});
}

} // namespace

struct FourierConvolution::Window {
    int plane;
    int left;

    /// As much of `length` as the planes have.
    template <class Planes>
    auto row(Planes& planes, int y, int length) const -> decltype(planes.template row<float>(y)) {
        const auto [width, height] = planes.size();
        if (y >= height) return {};
        return planes.template row<float>(plane * height + y).subspan(left, std::min(length, width - left));
    }
};

FourierConvolution::FourierConvolution(const Weights& weights, Size result)
    : filter_(weights.size),
      tile_{tileLength(result.width, filter_.width), tileLength(result.height, filter_.height)},
      step_{tile_.width - filter_.width + 1, tile_.height - filter_.height + 1} {
    WritablePicture spectrum = complexRows(tile_.height, tile_.width);
    WritablePicture tile = complexRows(tile_.width, tile_.height);
    std::ranges::fill(tile.samples<Complex>(), 0);
    std::ranges::fill(spectrum.samples<Complex>(), 0);
    const auto normalisation = 1 / static_cast<float>(tile_.area());
    for (int y = 0; y < filter_.height; ++y) {
        for (int x = 0; x < filter_.width; ++x) tile.row<Complex>(y)[x] = weights.at(x, y) * normalisation;
    }
    Complex* values = tile.samples<Complex>().data();
    const int pitch = tile.size().width;
    Transform{Transform::Forward, tile_.width, filter_.height, 1, pitch, pitch}(values, values);
    for (int x = 0; x < tile_.width; x += group)
        turn<true>(values + x, pitch, spectrum.row<Complex>(x).data(), tile_.height);
    const int distance = spectrum.size().width;
    Complex* columns = spectrum.samples<Complex>().data();
    Transform{Transform::Forward, tile_.height, tile_.width, 1, distance, distance}(columns, columns);
    spectrum_ = std::move(spectrum);
}

Picture FourierConvolution::apply(Progress& progress, const Picture& planes) const {
    const Size valid{planes.size().width - filter_.width + 1, planes.size().height - filter_.height + 1};
    WritablePicture result(planes.format().with(valid));
    const int across = divideUp(valid.width, step_.width);
    const int tiles = across * planes.format().planes;
    const auto windowAt = [&](int tile) { return Window{tile / across, tile % across * step_.width}; };

    // The filter is real, so two tiles can go through one complex transform as its real and imaginary parts.
    parallelFor(progress, divideUp(tiles, 2), [&](int index) {
        const Pair pair{windowAt(2 * index), windowAt(std::min(2 * index + 1, tiles - 1))};
        WritablePicture tile = complexRows(tile_.width, tile_.height);
        transformRows(planes, pair, tile);
        filterColumns(tile);
        restoreRows(tile, pair, result);
    });
    return result;
}

void FourierConvolution::transformRows(const Picture& planes, const Pair& pair, WritablePicture& tile) const {
    WritablePicture rows = complexRows(tile_.width, group);
    const int pitch = tile.size().width;
    for (int top = 0; top < tile_.height; top += group) {
        for (int y = top; y < top + group; ++y) {
            interleave(pair[0].row(planes, y, tile_.width), pair[1].row(planes, y, tile_.width),
                       rows.row<Complex>(y - top).first(tile_.width));
        }
        Transform{Transform::Forward, tile_.width, group, 1, pitch, pitch}(rows.samples<Complex>().data(),
                                                                           tile.row<Complex>(top).data());
    }
}

void FourierConvolution::filterColumns(WritablePicture& tile) const {
    WritablePicture signals = complexRows(tile_.height, 2 * group);
    std::ranges::fill(signals.samples<Complex>(), 0);
    Complex* columns = signals.row<Complex>(0).data();
    Complex* spectra = signals.row<Complex>(group).data();
    const int pitch = tile.size().width;
    const int distance = signals.size().width;
    for (int x = 0; x < tile_.width; x += group) {
        turn<true>(&tile.row<Complex>(0)[x], pitch, columns, tile_.height);
        Transform{Transform::Forward, tile_.height, group, 1, distance, distance}(columns, spectra);
        multiply(spectra, spectrum_.row<Complex>(x).data(), static_cast<size_t>(group) * distance);
        Transform{Transform::Backward, tile_.height, group, 1, distance, distance}(spectra, columns);
        turn<false>(&tile.row<Complex>(0)[x], pitch, columns, tile_.height);
    }
}

void FourierConvolution::restoreRows(WritablePicture& tile, const Pair& pair, WritablePicture& result) const {
    WritablePicture rows = complexRows(tile_.width, group);
    const int pitch = tile.size().width;
    for (int top = 0; top < result.size().height; top += group) {
        const int count = std::min(group, result.size().height - top);
        Transform{Transform::Backward, tile_.width, count, 1, pitch, pitch}(
            tile.row<Complex>(top + filter_.height - 1).data(), rows.samples<Complex>().data());
        for (int y = top; y < top + count; ++y) {
            const Complex* from = &rows.row<Complex>(y - top)[filter_.width - 1];
            const auto real = pair[0].row(result, y, step_.width);
            const auto imaginary = pair[1].row(result, y, step_.width);
            std::transform(from, from + real.size(), real.begin(), [](const Complex& value) { return value.real(); });
            std::transform(from, from + imaginary.size(), imaginary.begin(),
                           [](const Complex& value) { return value.imag(); });
        }
    }
}

} // namespace flyaway
