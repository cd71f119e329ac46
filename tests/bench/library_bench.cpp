// The engines on data that is already on the device. run.py times the Python peers on the same work.
#include <benchmark/benchmark.h>

#include <random>

#include "flyaway/convolution.hpp"
#include "flyaway/expression_parser.hpp"
#include "flyaway/resize.hpp"
#include "io/vips.hpp"

using namespace flyaway;

namespace {

Queue& queue() {
    static Queue& shared = *new Queue(*new Device);
    return shared;
}

/// The benchmark's first argument is the width.
Picture noise(const benchmark::State& state, int planes) {
    const auto width = static_cast<int>(state.range(0));
    WritablePicture picture(Format{{width, width * 2 / 3}, 1, Depth::F32, planes});
    std::minstd_rand random;
    for (float& value : picture.samples<float>()) value = static_cast<float>(random()) * 0x1p-31F;
    return picture;
}

template <class Work>
void measure(benchmark::State& state, const Work& work) {
    work();
    queue().finish();
    while (state.KeepRunning()) {
        work();
        queue().finish();
    }
}

void resizing(benchmark::State& state, Filter filter) {
    const Image source = queue().upload(noise(state, 3));
    measure(state, [&] { resize(queue(), source, source.size().halved().halved(), {.filter = filter}); });
}

void vipsResizing(benchmark::State& state, VipsKernel kernel) {
    const Picture source = noise(state, 3);
    measure(state, [&] { fromVips(toVips(source).resize(0.25, vips::VImage::option()->set("kernel", kernel))); });
}

void convolution(benchmark::State& state) {
    const Image source = queue().upload(noise(state, 3));
    const Weights weights = Weights::disc(64.4F);
    measure(state, [&] { convolve(queue(), source, weights, Border::Zero); });
}

void gaussian(benchmark::State& state, ConvolutionMethod method) {
    const Image source = queue().upload(noise(state, 1));
    measure(state, [&] {
        convolve(queue(), source, Weights::gaussian(static_cast<float>(state.range(1))), Border::Clamp, method);
    });
}

void expression(benchmark::State& state) {
    const NamedImages inputs{{"a", queue().upload(noise(state, 1))}, {"b", queue().upload(noise(state, 1))}};
    const Expression formula = parseExpression("max(pow(clamp((a-0.1)/0.8,0,1),0.8),b)*(a>0.05)", {"a", "b"});
    measure(state, [&] { evaluate(queue(), formula, inputs); });
}

/// Single runs, of which engines.py takes the median, as it does for the peers.
void sizes(benchmark::internal::Benchmark* each) {
    each->Arg(672)->Arg(6000)->Iterations(1)->Repetitions(7)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void sigmas(benchmark::internal::Benchmark* each) {
    each->ArgsProduct({{6000}, {4, 12, 24}})->UseRealTime()->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK_CAPTURE(resizing, bilinear, Filter::Bilinear)->Apply(sizes);
BENCHMARK_CAPTURE(resizing, bicubic, Filter::Bicubic)->Apply(sizes);
BENCHMARK_CAPTURE(vipsResizing, bilinear, VIPS_KERNEL_LINEAR)->Apply(sizes);
BENCHMARK_CAPTURE(vipsResizing, bicubic, VIPS_KERNEL_CUBIC)->Apply(sizes);
BENCHMARK(convolution)->Apply(sizes);
BENCHMARK(expression)->Apply(sizes);
BENCHMARK_CAPTURE(gaussian, direct, ConvolutionMethod::Direct)->Apply(sigmas);
BENCHMARK_CAPTURE(gaussian, fourier, ConvolutionMethod::Fourier)->Apply(sigmas);

BENCHMARK_MAIN();
