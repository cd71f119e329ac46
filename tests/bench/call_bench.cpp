// What flyaway.matte() does, in C++ and on pictures that are in memory. It prints the median seconds, for module.py.
#include <algorithm>
#include <iostream>

#include "base/stopwatch.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/export.hpp"
#include "flyaway/guides.hpp"

using namespace flyaway;

int main(int argc, char** argv) try {
    if (argc != 5) throw Error("Usage: call-bench PHOTO TRIMAP REPEATS BYTES_PER_SAMPLE");
    prepareDrivers();
    const Device device;
    Queue queue(device);
    const auto read = [&](const char* path) {
        Photo file = readPhoto(path);
        file.pixels =
            queue.download(deepened(queue, queue.upload(file.pixels), static_cast<Depth>(std::stoi(argv[4]))));
        return file;
    };
    const Photo photo = read(argv[1]);
    const Photo trimap = read(argv[2]);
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
