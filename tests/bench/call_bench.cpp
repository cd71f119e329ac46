// What flyaway.matte() does, in C++ and on pictures that are in memory. It prints the median seconds, for module.py.
#include <algorithm>
#include <iostream>

#include "base/stopwatch.hpp"
#include "flyaway/export.hpp"
#include "flyaway/guides.hpp"

using namespace flyaway;

int main(int argc, char** argv) try {
    if (argc != 4) throw Error("Usage: call-bench PHOTO TRIMAP REPEATS");
    prepareDrivers();
    const Device device;
    Queue queue(device);
    const Photo photo = readPhoto(argv[1]);
    const Photo trimap = readPhoto(argv[2]);
    const auto timed = [&] {
        const Stopwatch watch;
        Notices notices;
        Document document = Document::of(photo);
        document.settings.output.depth = ExportDepth::Float;
        importGuide(queue, {trimap.path, Source::Trimap}, trimap, document, notices);
        Pipeline pipeline(std::move(document));
        renderOutput(queue, pipeline, Output::Alpha, notices);
        return watch.seconds();
    };
    timed();
    std::vector<double> seconds(std::stoul(argv[3]));
    std::ranges::generate(seconds, timed);
    std::ranges::sort(seconds);
    std::cout << seconds.at(seconds.size() / 2) << '\n';
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
