#include "finder/sam.hpp"
#include "finder/subject_head.hpp"
#include "finder/subject_outline.hpp"
#include "flyaway/models.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

/// That of SAM's masks.
constexpr Size mapSize{Sam::inputSize.width / 4, Sam::inputSize.height / 4};

Picture subjectMap(Queue& queue, const std::filesystem::path& models, const Image& photo) {
    const auto path = modelFile(models, dinoModel());
    const Dino& dino = queue.kept(path.string(), [&] {
        Safetensors file(path);
        return Dino(queue, file);
    });
    const Size grid = subjectGrid(photo.size());
    const Image input = networkInput(queue, photo, {grid.width * Dino::patchSide, grid.height * Dino::patchSide});
    const Image logits = queue.upload(subjectLogits(queue, dino(queue, input)));
    return queue.download(resize(queue, logits, mapSize, {.filter = Filter::Bilinear}));
}

} // namespace

Outline Finder::subject(Queue& queue, const Image& photo, const EncodedPhoto& encoded) const {
    const Sam& sam = Sam::on(queue, models_);
    const EncodedPhoto inMapPixels{mapSize, encoded.features};
    return outlineOfSubject(subjectMap(queue, models_, photo),
                            [&](const Prompt& prompt) { return sam.decode(queue, inMapPixels, prompt); });
}

} // namespace flyaway
