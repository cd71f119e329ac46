// A rough mask, hard or soft.
#include "base/translatable.hpp"
#include "io/mask_reader.hpp"
#include "selection/sources.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

Picture readGuide(const GuideFile& guide, const Picture& pixels, std::span<const Colour> palette,
                  const Picture& /*photo*/) {
    return interpretMask(pixels, guide.maskValue, guide.invertMask, palette);
}

Selection makeSelection(Queue& queue, const SourceInput& input) {
    const Document& document = input.document;
    if (!document.mask) throw Error("The trimap is set to start from a mask, but none has been imported.");
    return trimapFromMask(queue, input, document.mask);
}

} // namespace

SourceKind maskSource() {
    return {.name = "mask",
            .label = tr("Imported mask"),
            .flag = "mask",
            .batchFlag = "masks",
            .help = "A rough mask, hard or soft",
            .guide = GuideForm{.content = GuideForm::Content::Coverage,
                               .plane = &Document::mask,
                               .noun = "mask",
                               .importLabel = tr("Import &Mask…"),
                               .batchLabel = tr("Masks"),
                               .suffixes = {"mask", "seg", "alpha", "matte"},
                               .hasClasses = true,
                               .read = readGuide},
            .parts = {"labels", "mask"},
            .settings = {"band", "find-screen"},
            .select = makeSelection};
}

} // namespace flyaway
