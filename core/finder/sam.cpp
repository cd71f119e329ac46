#include "finder/sam.hpp"

#include "flyaway/models.hpp"

namespace flyaway {

const Sam& Sam::on(Queue& queue, const std::filesystem::path& models) {
    const auto file = modelFile(models, samModel());
    return queue.kept(file.string(), [&] { return Sam(queue, Safetensors(file)); });
}

EncodedPhoto Sam::encode(Queue& queue, const Image& photo) const {
    EncodedPhoto::Features features{decoder_.prepare(queue, encoder_(queue, networkInput(queue, photo, inputSize)))};
    queue.finish(); // Any queue may decode them.
    return {photo.size(), std::make_shared<const EncodedPhoto::Features>(std::move(features))};
}

SamMasks Sam::decode(Queue& queue, const EncodedPhoto& encoded, const Prompt& prompt, const Picture& earlier) const {
    std::vector<SamCue> cues;
    const auto add = [&](SamCue::Kind kind, float x, float y) {
        cues.push_back({kind, {x / encoded.size.width, y / encoded.size.height}});
    };
    if (prompt.box) {
        add(SamCue::Kind::TopLeft, prompt.box->left, prompt.box->top);
        add(SamCue::Kind::BottomRight, prompt.box->right, prompt.box->bottom);
    }
    for (const auto [x, y] : prompt.points) add(SamCue::Kind::On, x, y);
    for (const auto [x, y] : prompt.notPoints) add(SamCue::Kind::Off, x, y);
    return decoder_(queue, encoded.features->prepared, cues, earlier);
}

} // namespace flyaway
