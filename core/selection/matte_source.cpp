// A finished matte, which is used as it is.
#include "base/translatable.hpp"
#include "flyaway/expression.hpp"
#include "io/mask_reader.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

Picture readGuide(const GuideFile& /*guide*/, const Picture& pixels, std::span<const Colour> /*palette*/,
                  const Picture& /*photo*/) {
    return interpretMatte(pixels);
}

Expression alpha() {
    return call("clamp", {Expression::input("a"), 0.0, 1.0});
}

Image evaluateOnMatte(Queue& queue, const Document& document, const Expression& expression, Depth depth) {
    if (!document.matte) throw Error("The matte is set to be an imported one, but none has been imported.");
    return evaluate(queue, expression, {{"a", queue.upload(document.matte)}}, document.matte.format().with(depth));
}

Image givenMatte(Queue& queue, const Document& document) {
    return evaluateOnMatte(queue, document, alpha(), Depth::F32);
}

/// Only to be shown and exported: what is soft counts as unknown.
Selection makeSelection(Queue& queue, const SourceInput& input) {
    const auto label = [](Label value) { return static_cast<int>(value) / 255.0; };
    const Expression notSolid = call("?:", {alpha() < 0.002, label(Label::Background), label(Label::Unknown)});
    const Expression labels = call("?:", {alpha() > 0.998, label(Label::Foreground), notSolid});
    return {evaluateOnMatte(queue, input.document, labels, Depth::U8)};
}

} // namespace

SourceKind matteSource() {
    return {.name = "matte",
            .label = tr("Imported matte"),
            .flag = "matte",
            .help = "A finished alpha, used as it is",
            .guide = GuideForm{.content = GuideForm::Content::Coverage,
                               .plane = &Document::matte,
                               .noun = "matte",
                               .importLabel = tr("Import Finished Matte…"),
                               .read = readGuide},
            .parts = {"matte"},
            .settings = {"find-screen"},
            .select = makeSelection,
            .givenMatte = givenMatte};
}

} // namespace flyaway
