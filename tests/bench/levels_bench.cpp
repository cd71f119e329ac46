// Solves a scene with a given number of levels, after halving it a given number of times, for scale.py.
#include <iostream>

#include "flyaway/best_matte.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "flyaway/writer.hpp"
#include "io/label_reader.hpp"

using namespace flyaway;

int main(int argc, char** argv) try {
    if (argc < 3) throw Error("usage: levels-bench SCENE OUT [LEVELS [HALVINGS]]");
    const std::filesystem::path folder = argv[1];
    const Device device;
    Queue queue(device);
    Image photo = queue.upload(readPhoto(folder / "sample.png").pixels);
    Trimap trimap(queue, queue.upload(interpretTrimap(readPhoto(folder / "sample_trimap.png").pixels)));
    const Size size = photo.size();
    for (int i = argc > 4 ? std::stoi(argv[4]) : 0; i > 0; --i) {
        photo = halve(queue, photo, Filter::Bicubic);
        trimap = trimap.halved(queue);
    }
    const Image alpha = bestMatte(queue, photo, trimap, {.levels = argc > 3 ? std::stoi(argv[3]) : -1});
    savePicture(argv[2], queue.download(convert(queue, resize(queue, alpha, size), 1, Depth::U8)));
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
