// Mattes a picture in the program's own memory, whose rows have gaps: a soft orange disc on teal.
#include <cmath>
#include <flyaway/flyaway.hpp>
#include <iostream>

int main() {
    using namespace flyaway;
    constexpr int side = 64;
    constexpr int stride = 3 * side + 5;
    std::vector<float> pixels(size_t{stride} * side);
    WritablePicture labels = makeLabels({side, side}, Label::Unknown);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double radius = std::hypot(x - 32, y - 32);
            const auto alpha = static_cast<float>(std::clamp(20.5 - radius, 0.0, 1.0));
            std::ranges::copy(std::array{0.4F + alpha / 2, 0.5F, 0.6F - alpha / 2}, &pixels[y * stride + 3 * x]);
            if (radius < 12) labels.row<Label>(y)[x] = Label::Foreground;
            if (radius > 28) labels.row<Label>(y)[x] = Label::Background;
        }
    }
    Document document{{Picture::viewing({{side, side}, 3, Depth::F32}, pixels.data(), stride * sizeof(float))}};
    document.setTrimap(std::move(labels));

    const Device device;
    Queue queue(device);
    const Picture matte = queue.download(Pipeline(document).alpha(queue));
    std::cout << "inside " << std::lround(matte.value({48, 32})) << ", outside " << std::lround(matte.value({56, 32}))
              << '\n';
}
