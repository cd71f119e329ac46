// Mattes a picture from memory: a soft orange disc on teal.
#include <cmath>
#include <iostream>

#include "pipeline/pipeline.hpp"

int main() {
    using namespace flyaway;
    Document document = Document::of({Picture(Format{{64, 64}, 3, Depth::F32})});
    document.settings.trimap.source = Source::Trimap;
    for (int i = 0; i < 64 * 64; ++i) {
        const double radius = std::hypot(std::div(i, 64).rem - 32, std::div(i, 64).quot - 32);
        const auto alpha = static_cast<float>(std::clamp(20.5 - radius, 0.0, 1.0));
        std::ranges::copy(std::array{0.4F + alpha / 2, 0.5F, 0.6F - alpha / 2},
                          &document.photo.pixels.samples<float>()[3 * i]);
        document.labels.samples<Label>()[i] = radius < 12   ? Label::Foreground
                                              : radius > 28 ? Label::Background
                                                            : Label::Unknown;
    }
    const Device device;
    Queue queue(device);
    const Picture matte = queue.download(Pipeline(document).alpha(queue));
    std::cout << "inside " << std::lround(matte.value({48, 32})) << ", outside " << std::lround(matte.value({56, 32}))
              << '\n';
}
