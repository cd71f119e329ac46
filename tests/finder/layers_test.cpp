// Each layer of both models, against what tests/data/finder_reference.py has stored from `transformers`.
#include <cmath>
#include <numeric>

#include "finder/dino.hpp"
#include "finder/sam_decoder.hpp"
#include "support/models.hpp"
#include "support/safetensors_writer.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

float noise(uint32_t index, uint32_t seed) {
    uint32_t bits = (index + seed * 1000003U) * 2654435761U;
    bits = (bits ^ bits >> 15) * 2246822519U;
    return static_cast<float>((bits ^ bits >> 13) >> 8) / (1 << 23) - 1;
}

std::string randomModel(const std::string& model) {
    const auto shapes = nlohmann::json::parse(contentOf(SOURCE_FOLDER "/tests/data/finder_shapes.json")).at(model);
    nlohmann::json header;
    std::vector<float> values;
    for (const auto& [name, sides] : shapes.items()) {
        const auto shape = sides.get<std::vector<int>>();
        const int count = std::reduce(shape.begin(), shape.end(), 1, std::multiplies());
        const float offset = shape.size() == 1 && !name.ends_with("bias") ? 1 : 0;
        const float scale = shape.size() == 1 || shape[0] <= 4 ? 0.5F : std::sqrt(3.F * shape[0] / count);
        const size_t begin = 4 * values.size();
        const auto seed = static_cast<uint32_t>(header.size());
        for (int i = 0; i < count; ++i) values.push_back(noise(i, seed) * scale + offset);
        header[name] = {{"dtype", "F32"}, {"shape", shape}, {"data_offsets", {begin, 4 * values.size()}}};
    }
    return safetensorsOf(header, {reinterpret_cast<const char*>(values.data()), 4 * values.size()});
}

Image discOnNoise(Queue& queue, Size size) {
    return queue.upload(draw({size, 3}, [=](int x, int y, int c) {
        const bool disc = (3 * x - size.width) * (3 * x - size.width) + (3 * y - size.height) * (3 * y - size.height) <
                          size.height * size.height / 2;
        const float colour = disc ? std::array{0.8F, 0.3F, 0.2F}.at(c) : std::array{0.2F, 0.4F, 0.6F}.at(c);
        return colour + 0.1F * noise((y * size.width + x) * 3 + c, 0);
    }));
}

/// Compares results, in turn, with the rows of a stored tensor.
class Reference {
public:
    Reference(Queue& queue, const std::string& name) : queue_(queue) {
        Safetensors file(SOURCE_FOLDER "/tests/data/finder_layers.safetensors");
        rows_ = file.read(name, file.shapeOf(name));
    }

    void compare(std::span<const float> found) {
        ASSERT_LT(next_, rows_.size().height);
        const auto expected = rows_.row<float>(next_++);
        const float usual = std::sqrt(std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.F) /
                                      static_cast<float>(expected.size()));
        for (size_t i = 0; i < expected.size(); ++i)
            ASSERT_NEAR(found[i * 15485863 % found.size()], expected[i], 5e-4 * usual) << "result " << next_;
    }

    TokenObserver observer() {
        return [this](const Tokens& tokens) { compare(tokens.download(queue_).samples<float>()); };
    }

    bool isUsedUp() const { return next_ == rows_.size().height; }

private:
    Queue& queue_;
    Picture rows_;
    int next_ = 0;
};

void checkSam(Queue& own, Safetensors file, const SamPlan& plan, int side, const std::string& name) {
    using enum SamCue::Kind;
    Reference reference(own, name);
    const SamDecoder decoder(own, file, plan);
    const SamFeatures features = SamEncoder(own, file, plan)(own, discOnNoise(own, {side, side}), reference.observer());
    const std::vector<SamCue> cues{
        {TopLeft, {0.05F, 0.1F}}, {BottomRight, {0.6F, 0.55F}}, {On, {0.3F, 0.35F}}, {Off, {0.8F, 0.2F}}};
    const auto prepared = decoder.prepare(own, features);
    const SamMasks masks = decoder(own, prepared, cues, {}, reference.observer());
    for (const Picture& logits : masks.logits) reference.compare(logits.samples<float>());
    reference.compare(masks.scores);
    reference.compare(decoder(own, prepared, cues, masks.logits[0]).logits[0].samples<float>());
    EXPECT_TRUE(reference.isUsedUp());
}

void checkDino(Queue& own, Safetensors file, const DinoPlan& plan, Size size, const std::string& name) {
    Reference reference(own, name);
    reference.observer()(Dino(own, file, plan)(own, discOnNoise(own, size), reference.observer()).layers.back().tokens);
    EXPECT_TRUE(reference.isUsedUp());
}

TEST(Layers, OfATinySamMatchTransformersOnEveryLaneWidth) {
    const SamPlan plan{.width = 16,
                       .blocks = {1, 2, 3, 2},
                       .windows = {8, 4, 4, 2},
                       .globalBlocks = {5},
                       .decoderWidth = 128,
                       .decoderHeads = 4,
                       .decoderHidden = 80};
    const std::string model = randomModel("sam");
    for (const int lanes : {8, 1, 4, 16}) {
        SCOPED_TRACE(lanes);
        checkSam(queue(lanes), Safetensors::ofBytes(model), plan, 96, "tiny sam");
    }
}

TEST(Layers, OfATinyDinoMatchTransformers) {
    const DinoPlan plan{.width = 48, .layers = 2, .heads = 3, .trainedSide = 5};
    checkDino(queue(), Safetensors::ofBytes(randomModel("dino")), plan, {126, 84}, "tiny dino");
}

TEST(Layers, OfThePublishedModelsMatchTransformers) {
    SKIP_WITHOUT_MODELS();
    checkSam(queue(), Safetensors(modelFile(realModels, samModel())), {}, 1024, "sam");
    checkDino(queue(), Safetensors(modelFile(realModels, dinoModel())), {}, {350, 252}, "dino");
}

} // namespace
} // namespace flyaway::test
