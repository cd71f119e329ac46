#include "pipeline/solver.hpp"

#include <cmath>

#include "flyaway/best_matte.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/fast_matte.hpp"
#include "selection/plain_backdrop.hpp"

namespace flyaway {
namespace {

/// The value that a linear photo is scaled to white at: 1, unless its exposure is far from that. Highlights may clip.
float whiteOf(const Picture& photo) {
    const Size size = photo.size();
    const int step = std::max(size.longSide() / 200, 1);
    std::vector<float> values{0};
    for (int y = 0; y < size.height; y += step) {
        for (int x = 0; x < size.width; x += step) {
            for (int c = 0; c < photo.format().colourChannels(); ++c) {
                if (const float value = photo.value({x, y}, c); std::isfinite(value)) values.push_back(value);
            }
        }
    }
    const auto bright = values.begin() + std::ssize(values) * 199 / 200;
    std::ranges::nth_element(values, bright);
    return *bright > 1 || (*bright > 0 && *bright < 0.1F) ? *bright : 1;
}

} // namespace

bool mixesLight(const Document& document) {
    return document.settings.blend == BlendSpace::Linear || document.photo.metadata.linear;
}

const Image& Solver::photo(Queue& queue, const Document& document) {
    const Picture& pixels = document.photo.pixels;
    return photo_.get(queue, {"matte"}, {pixels.identity()},
                      [&] { return withoutHiddenColours(queue, queue.upload(pixels), pixels.format().depth); });
}

const Image& Solver::encodedPhoto(Queue& queue, const Document& document) {
    const Image& stored = photo(queue, document);
    if (!document.photo.metadata.linear) return stored;
    return encodedPhoto_.get(queue, {"matte"}, {stored.identity()}, [&] {
        return encodeLight(queue, stored, stored.format.colourChannels(), Depth::U16, whiteOf(document.photo.pixels));
    });
}

SourceInput Solver::inputFor(Queue& queue, const Document& document) {
    return {document, encodedPhoto(queue, document), sourceMemories_[document.settings.trimap.source]};
}

Solver::SourceKey Solver::sourceKey(Queue& queue, const Document& document) {
    const SourceKind& source = sourceOf(document);
    // A given matte does not wait for a linear photo to be encoded.
    const Image& seen = source.givenMatte != nullptr ? photo(queue, document) : encodedPhoto(queue, document);
    SourceKey key{.photo = seen.identity(), .settings = document.settings.trimap};
    for (const std::string_view name : source.parts) {
        const DocumentPart& part = partNamed(name);
        // A program may have put any picture there, and kernels would read past its end.
        if (part.required && !part.fits((document.*part.plane).format(), document.size()))
            throw Error("The document's " + std::string(name) + " have to be of 8 bits and of the photo's size.");
        key.parts.push_back(stateOf(part, document));
    }
    return key;
}

const PlainBackdrop* Solver::backdrop(Queue& queue, const Document& document) {
    const auto find = sourceOf(document).backdrop;
    return find != nullptr ? &find(queue, inputFor(queue, document)) : nullptr;
}

const Solver::Selected& Solver::selected(Queue& queue, const Document& document) {
    const SourceKind& source = sourceOf(document);
    const StageInfo info = source.derivesTrimap ? StageInfo{"trimap", 0.1F} : StageInfo{"matte"};
    return selected_.get(queue, info, sourceKey(queue, document), [&] {
        const Selection selection = source.select(queue, inputFor(queue, document));
        return Selected{selection, Trimap(queue, selection.labels)};
    });
}

Image Solver::solve(Queue& queue, const Document& document) {
    const Image& image = encodedPhoto(queue, document);
    const Selected& made = selected(queue, document);
    requireBoth(made.trimap.hasForeground(), made.trimap.hasBackground());
    const bool linear = mixesLight(document);
    const auto solved = [&] {
        // A solve that is stopped must leave no work in the memory that is still running.
        std::optional<MatteMemory> memory = memory_;
        const MatteOptions options{
            .linear = linear, .prior = made.selection.prior, .memory = memory ? &*memory : nullptr};
        Image matte =
            (document.settings.quality == Quality::Fast ? fastMatte : bestMatte)(queue, image, made.trimap, options);
        queue.finish();
        memory_ = std::move(memory);
        return matte;
    };
    const PlainBackdrop* found = backdrop(queue, document);
    if (found == nullptr) return solved();
    return matteFromBackdrop(queue, image, *found, document.labels, made.trimap,
                             linear ? Blending::Linear : Blending::Encoded, solved);
}

const Image& Solver::matte(Queue& queue, const Document& document) {
    constexpr StageInfo info{"matte", 0.55F};
    if (const auto given = sourceOf(document).givenMatte) {
        solvedMatte_ = {};
        if (memory_) memory_.emplace();
        return givenMatte_.get(queue, info, sourceKey(queue, document), [&] { return given(queue, document); });
    }
    givenMatte_ = {};
    const MatteKey key{.trimap = trimap(queue, document).labels().identity(),
                       .quality = document.settings.quality,
                       .linear = mixesLight(document)};
    return solvedMatte_.get(queue, info, key, [&] { return solve(queue, document); });
}

} // namespace flyaway
