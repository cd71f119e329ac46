#include "flyaway/fft.hpp"

#include "base/parallel.hpp"
#include "imaging/fft_plan.hpp"

namespace flyaway::fft {
namespace {

/// Values in one call to FFTW: enough to share its overhead, few enough to cancel at once.
constexpr int chunkValues = 1 << 16;

int batchOf(size_t values, Size each) {
    if (each.width < 1 || each.height < 1 || values % each.area() != 0) {
        throw Error(std::to_string(values) + " values are not a whole number of signals of " + toString(each) + ".");
    }
    return static_cast<int>(values / each.area());
}

int halfOf(int length) {
    return length / 2 + 1;
}

template <class Input, class Output>
void transformRows(Progress& progress, Transform rows, const Input* input, Output* output) {
    const int chunk = std::max(chunkValues / rows.length, 1);
    parallelFor(progress, divideUp(rows.count, chunk), [&](int index) {
        const size_t first = static_cast<size_t>(index) * chunk;
        Transform part = rows;
        part.count = std::min(chunk, rows.count - index * chunk);
        part(input + first * rows.inputDistance, output + first * rows.outputDistance);
    });
}

void transformColumns(Progress& progress, Transform::Kind kind, std::span<Complex> planes, Size size) {
    const int chunk = roundUp(divideUp(chunkValues, size.height), 8);
    const int chunks = divideUp(size.width, chunk);
    const Progress::Step step(progress, 0.5F);
    parallelFor(progress, batchOf(planes.size(), size) * chunks, [&](int index) {
        const int left = index % chunks * chunk;
        Complex* first = &planes[index / chunks * size.area() + left];
        Transform{kind, size.height, std::min(chunk, size.width - left), size.width, 1, 1}(first, first);
    });
}

template <class Value>
void divide(std::vector<Value>& values, int by) {
    const auto factor = 1 / static_cast<float>(by);
    for (Value& value : values) value *= factor;
}

void transformPlanes(Progress& progress, Transform::Kind kind, std::vector<Complex>& planes, Size size) {
    transformColumns(progress, kind, planes, size);
    const Progress::Step step(progress, 0.5F);
    const int rows = batchOf(planes.size(), {size.width, 1});
    transformRows(progress, {kind, size.width, rows, 1, size.width, size.width}, planes.data(), planes.data());
}

/// Copies a window of each plane to a corner of planes of another size, which are otherwise zero.
std::vector<float> reframe(std::span<const float> planes, Size from, Size window, Size to, Point corner) {
    const int count = batchOf(planes.size(), from);
    std::vector<float> result(count * to.area());
    for (int plane = 0; plane < count; ++plane) {
        for (size_t y = 0; y < static_cast<size_t>(window.height); ++y) {
            std::copy_n(&planes[plane * from.area() + y * from.width], window.width,
                        &result[plane * to.area() + (corner.y + y) * to.width + corner.x]);
        }
    }
    return result;
}

} // namespace

std::vector<Complex> realToComplex(Progress& progress, std::span<const float> signals, int length) {
    const int count = batchOf(signals.size(), {length, 1});
    std::vector<Complex> spectra(static_cast<size_t>(count) * halfOf(length));
    transformRows(progress, {Transform::RealToComplex, length, count, 1, length, halfOf(length)}, signals.data(),
                  spectra.data());
    return spectra;
}

std::vector<float> complexToReal(Progress& progress, std::vector<Complex> spectra, int length) {
    const int count = batchOf(spectra.size(), {length < 1 ? 0 : halfOf(length), 1});
    std::vector<float> signals(static_cast<size_t>(count) * length);
    transformRows(progress, {Transform::ComplexToReal, length, count, 1, halfOf(length), length}, spectra.data(),
                  signals.data());
    divide(signals, length);
    return signals;
}

std::vector<Complex> realToComplex(Progress& progress, std::span<const float> planes, Size size) {
    std::vector<Complex> spectra;
    {
        const Progress::Step step(progress, 0.5F);
        spectra = realToComplex(progress, planes, size.width);
    }
    transformColumns(progress, Transform::Forward, spectra, {halfOf(size.width), size.height});
    return spectra;
}

std::vector<float> complexToReal(Progress& progress, std::vector<Complex> spectra, Size size) {
    transformColumns(progress, Transform::Backward, spectra, {halfOf(size.width), size.height});
    const Progress::Step step(progress, 0.5F);
    auto planes = complexToReal(progress, std::move(spectra), size.width);
    divide(planes, size.height);
    return planes;
}

std::vector<Complex> forward(Progress& progress, std::vector<Complex> planes, Size size) {
    transformPlanes(progress, Transform::Forward, planes, size);
    return planes;
}

std::vector<Complex> inverse(Progress& progress, std::vector<Complex> spectra, Size size) {
    transformPlanes(progress, Transform::Backward, spectra, size);
    divide(spectra, static_cast<int>(size.area()));
    return spectra;
}

int fastLength(int least) {
    for (int length = std::max(least, 1);; ++length) {
        int rest = length;
        for (const int factor : {2, 3, 5, 7}) {
            while (rest % factor == 0) rest /= factor;
        }
        if (rest == 1) return length;
    }
}

Tensor correlate(Progress& progress, const Tensor& input, const Tensor& filters, Size padding) {
    const Size padded{input.size.width + 2 * padding.width, input.size.height + 2 * padding.height};
    const Size valid{padded.width - filters.size.width + 1, padded.height - filters.size.height + 1};
    for (const Tensor* tensor : {&input, &filters}) {
        if (batchOf(tensor->values.size(), tensor->size) != tensor->count * input.channels ||
            tensor->channels != input.channels) {
            throw Error("The input and the filters need the same number of channels, and values for all of them.");
        }
    }
    if (std::min({valid.width, valid.height, padding.width + 1, padding.height + 1}) < 1) {
        throw Error("Filters of " + toString(filters.size) + " do not fit a padded input of " + toString(padded) + ".");
    }
    // A circular correlation of this size wraps only into results that are not kept.
    const Size size{fastLength(padded.width), fastLength(padded.height)};
    const auto spectraOf = [&](const Tensor& tensor, Point corner) {
        const Progress::Step step(progress, 0.25F);
        return realToComplex(progress, reframe(tensor.values, tensor.size, tensor.size, size, corner), size);
    };
    const auto planes = spectraOf(input, {padding.width, padding.height});
    const auto responses = spectraOf(filters, {});

    const size_t bins = Size{halfOf(size.width), size.height}.area();
    std::vector<Complex> sums(bins * input.count * filters.count);
    {
        const Progress::Step step(progress, 0.25F);
        parallelFor(progress, input.count * filters.count, [&](int pair) {
            for (int c = 0; c < input.channels; ++c) {
                const Complex* plane = &planes[(pair / filters.count * input.channels + c) * bins];
                const Complex* response = &responses[(pair % filters.count * input.channels + c) * bins];
                for (size_t i = 0; i < bins; ++i) sums[pair * bins + i] += times(plane[i], std::conj(response[i]));
            }
        });
    }
    const Progress::Step step(progress, 0.25F);
    return {input.count, filters.count, valid,
            reframe(complexToReal(progress, std::move(sums), size), size, valid, valid, {})};
}

} // namespace flyaway::fft
