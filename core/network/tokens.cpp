#include "network/tokens.hpp"

#include <algorithm>

#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "network/product.hpp"

namespace flyaway {
namespace {

/// Runs a kernel that takes a token in each work-item, and has the result as its last argument.
template <class... Values>
Tokens forEachToken(Queue& queue, std::string_view name, const Tokens& result, const Values&... values) {
    constexpr int itemsInRow = 64;
    const Kernel kernel{"tokens.cl", name, static_cast<float>(result.channels) / 2};
    queue.launch(kernel, {{itemsInRow, divideUp(result.count(), itemsInRow)}, false}, values..., result);
    return result;
}

/// Row n has the share that each of `from` samples has in sample n of `to`.
Image bicubicWeights(Queue& queue, int from, int to) {
    WritablePicture identity(Format{{from, from}});
    std::ranges::fill(identity.samples<float>(), 0.F);
    for (int i = 0; i < from; ++i) identity.row<float>(i)[i] = 1;
    return resize(queue, queue.upload(std::move(identity)), {from, to}, {.antialias = false});
}

} // namespace

Tokens Tokens::on(Queue& queue, Size grid, int channels) {
    return {grid, channels, queue.buffer(grid.area() * channels * sizeof(float)), channels};
}

Tokens Tokens::of(Queue& queue, Size grid, const Picture& floats) {
    const auto channels = static_cast<int>(floats.samples<float>().size() / grid.area());
    return {grid, channels, queue.upload(floats).buffer, channels};
}

Tokens Tokens::share(int part, int parts) const {
    return {grid, channels / parts, values, stride, offset + part * (channels / parts)};
}

Picture Tokens::download(Queue& queue) const {
    const bool packed = offset == 0 && stride == channels;
    return queue.download({packed ? values : sum(queue, *this, {}).values, {{channels, count()}}});
}

void Tokens::bind(Queue::Arguments& arguments) const {
    arguments.add(values);
    arguments.add(Int4{grid.width, grid.height, channels, stride});
    arguments.add(offset);
}

Norm::Norm(Queue& queue, Safetensors& file, const std::string& name, int channels, float epsilon) : epsilon_(epsilon) {
    WritablePicture affine(Format{{channels, 2}});
    affine.paste(file.read(name + ".weight", {channels}), {0, 0});
    affine.paste(file.read(name + ".bias", {channels}), {0, 1});
    affine_ = queue.upload(std::move(affine)).buffer;
}

Tokens Norm::operator()(Queue& queue, const Tokens& source, Activation activation) const {
    const Tokens result = Tokens::on(queue, source.grid, source.channels);
    return forEachToken(queue, "tokens_normalise", result, source, affine_, epsilon_, activation);
}

Tokens sum(Queue& queue, const Tokens& source, const Tokens& added) {
    return forEachToken(queue, "tokens_sum", Tokens::on(queue, source.grid, source.channels), source, added);
}

void copy(Queue& queue, const Tokens& source, const Tokens& to) {
    forEachToken(queue, "tokens_sum", to, source, Tokens{});
}

Tokens maxPooled(Queue& queue, const Tokens& source) {
    return forEachToken(queue, "tokens_halve", Tokens::on(queue, source.grid.halved(), source.channels), source);
}

Tokens joined(Queue& queue, const Tokens& source) {
    return forEachToken(queue, "tokens_halve", Tokens::on(queue, source.grid.halved(), 4 * source.channels), source);
}

Image networkInput(Queue& queue, const Image& photo, Size size) {
    return convert(queue, resize(queue, photo, size, {.filter = Filter::Bilinear}), 3, Depth::F32);
}

Tokens patchesOf(Queue& queue, const Image& input, Patch patch) {
    const Size size = input.size();
    const auto along = [&](int pixels) { return (pixels + 2 * patch.border - patch.side) / patch.stride + 1; };
    const int channels = roundUp(3 * patch.side * patch.side, panelChannels);
    const Tokens result = Tokens::on(queue, {along(size.width), along(size.height)}, channels);
    return forEachToken(queue, "tokens_of_patches", result, input.buffer, Int2{size.width, size.height},
                        Int4{patch.side, patch.stride, patch.border});
}

Tokens resampled(Queue& queue, const Tokens& source, Size grid, const Tokens& tile) {
    const Image across = bicubicWeights(queue, source.grid.width, grid.width);
    const Image down = bicubicWeights(queue, source.grid.height, grid.height);
    return forEachToken(queue, "tokens_resample", Tokens::on(queue, grid, source.channels), source, across.buffer,
                        down.buffer, tile);
}

} // namespace flyaway
