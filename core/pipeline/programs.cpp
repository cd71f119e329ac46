#include "pipeline/programs.hpp"

#include "selection/sources.hpp"

namespace flyaway {

ProgramNeeds programsFor(Source source, Quality quality, bool colours) {
    ProgramNeeds needs;
    const auto add = [](auto& list, std::initializer_list<std::string_view> files) { list.insert(list.end(), files); };
    const SourceKind& kind = kindOf(source);
    if (kind.givenMatte != nullptr) {
        if (colours) add(needs.certain, {"foreground.cl"});
        return needs;
    }
    // A matte alone is converted to its file's depth.
    add(colours ? needs.certain : needs.likely, {colours ? "foreground.cl" : "convert.cl"});
    if (source == Source::Subject)
        add(needs.certain, {"linear.cl", "attention.cl", "tokens.cl", "sam_decoder.cl", "outline.cl"});
    // A plain backdrop may be keyed without a solve.
    auto& solving = kind.backdrop != nullptr ? needs.likely : needs.certain;
    if (quality == Quality::Best) {
        add(solving,
            {"winograd.cl", "small_winograd.cl", "network.cl", "shared_sampling.cl", "propagation.cl", "refiner.cl"});
    } else {
        add(solving, {"shared_sampling.cl"});
        add(needs.likely, {"fast_matte.cl"});
    }
    add(solving, {"trimap.cl", "labelled_photo.cl", "band.cl"});
    if (source == Source::Strokes) add(needs.likely, {"stroke_growth.cl"});
    if (kind.derivesTrimap) add(needs.likely, {"trimap_making.cl"});
    add(needs.likely, {"resize.cl", "narrowing.cl", "coarse_to_fine.cl"});
    add(needs.likely, {colours ? "convert.cl" : "foreground.cl"});
    return needs;
}

} // namespace flyaway
