// Writes a furry scene's files into a folder. The bundled sample and the benchmarks' large photos are made this way.
#include <iostream>

#include "flyaway/convert.hpp"
#include "flyaway/settings_table.hpp"
#include "flyaway/trimap.hpp"
#include "flyaway/writer.hpp"
#include "scenes/scene.hpp"

using namespace flyaway;

int main(int argc, char** argv) try {
    if (argc != 4) throw Error("usage: flyaway-scene FOLDER WxH SEED");
    const std::filesystem::path folder = argv[1];
    const auto scene = scenes::furryScene(parseSize(argv[2]), std::stoull(argv[3]));
    const Device device;
    Queue queue(device);
    std::filesystem::create_directories(folder);
    savePicture(folder / "sample.jpg", scene.photo);
    savePicture(folder / "sample.png", scene.photo);
    savePicture(folder / "sample_trimap.png", queue.download(drawTrimap(queue, queue.upload(scene.labels), Depth::U8)));
    savePicture(folder / "sample_alpha.png", queue.download(convert(queue, queue.upload(scene.alpha), 1, Depth::U8)));
    savePicture(folder / "sample_foreground.png",
                queue.download(convert(queue, queue.upload(scene.foreground), 3, Depth::U8)));
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
