// The subject finder with its models in memory: finder-bench PHOTO. finder.py times PyTorch on the same work.
#include <benchmark/benchmark.h>

#include "flyaway/models.hpp"
#include "flyaway/photo.hpp"

int main(int argc, char** argv) {
    using namespace flyaway;
    benchmark::Initialize(&argc, argv);
    if (argc != 2) return 2;
    const Device device;
    Queue queue(device);
    const Finder finder = openFinder(modelsFolder());
    const Image photo = queue.upload(readPhoto(argv[1]).pixels);
    const EncodedPhoto encoded = finder.encode(queue, photo);
    const Prompt click{.points = {{photo.size().width / 2.F, photo.size().height / 2.F}}};

    const auto add = [](const char* name, const std::function<void()>& work) {
        work();
        const auto measure = [work](benchmark::State& state) {
            while (state.KeepRunning()) work();
        };
        benchmark::RegisterBenchmark(name, measure)->Iterations(1)->Repetitions(5)->Unit(benchmark::kMillisecond);
    };
    add("encode", [&] { finder.encode(queue, photo); });
    add("click", [&] { finder.outline(queue, encoded, click); });
    add("subject", [&] { finder.subject(queue, photo, encoded); });
    benchmark::RunSpecifiedBenchmarks();
}
