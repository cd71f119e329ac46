#include "pipeline/pipeline.hpp"

#include <cmath>

#include "base/stopwatch.hpp"
#include "imaging/convert.hpp"
#include "imaging/expression.hpp"
#include "imaging/resize.hpp"
#include "matting/best_matte.hpp"
#include "matting/fast_matte.hpp"
#include "pipeline/composite.hpp"
#include "pipeline/edge.hpp"
#include "selection/cast_shadow.hpp"
#include "selection/trimap_making.hpp"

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

void requireBoth(bool hasForeground, bool hasBackground) {
    if (!hasForeground) throw MissingLabels(Label::Foreground);
    if (!hasBackground) throw MissingLabels(Label::Background);
}

/// The black of a photo's clear pixels is no colour of the subject.
Image whereVisible(Queue& queue, const Image& matte, const Image& photo) {
    if (!photo.format.hasAlpha()) return matte;
    return evaluate(queue, Expression::input("a") * (Expression::input("photo", 3) > 0.0),
                    {{"a", matte}, {"photo", photo}}, matte.format);
}

Image uploadIfAny(Queue& queue, const Picture& picture) {
    return picture ? queue.upload(picture) : Image{};
}

} // namespace

template <class Value, class... Key, class Make>
const Value& Pipeline::run(Queue& queue, const char* name, float share, Stage<Value, Key...>& stage,
                           const std::type_identity_t<std::tuple<Key...>>& key, const Make& make) {
    if (stage.key == key && stage.value) return *stage.value;
    stage = {};
    const Progress::Step step(queue.progress(), share);
    const Stopwatch watch;
    const double loading = queue.loadingSeconds();
    Value value = make();
    queue.finish();
    if (name != nullptr) seconds_[name] += watch.seconds() - (queue.loadingSeconds() - loading);
    stage.key = key;
    return stage.value.emplace(std::move(value));
}

const Image& Pipeline::photo(Queue& queue) {
    const Picture& pixels = document_.photo.pixels;
    return run(queue, "matte", 0, photo_, {pixels},
               [&] { return withoutHiddenColours(queue, queue.upload(pixels), pixels.format().depth); });
}

const Image& Pipeline::encodedPhoto(Queue& queue) {
    const Image& stored = photo(queue);
    if (!document_.photo.metadata.linear) return stored;
    return run(queue, "matte", 0, encodedPhoto_, {stored}, [&] {
        return encodeLight(queue, stored, stored.format.colourChannels(), Depth::U16, whiteOf(document_.photo.pixels));
    });
}

const PlainBackdrop* Pipeline::plainBackdrop(Queue& queue) {
    const TrimapSettings& settings = document_.settings.trimap;
    if (settings.source != Source::PlainBackdrop) return assumedBackdrop_ ? &*assumedBackdrop_ : nullptr;
    const Image& image = encodedPhoto(queue);
    const PlainBackdropOptions options{settings.tolerance, settings.openGaps,
                                       document_.settings.castShadow == ShadowUse::Keep, !document_.stored};
    return &run(queue, "trimap", 0.05F, backdrop_, {image, document_.labels, options}, [&] {
        try {
            return findPlainBackdrop(queue, image, document_.labels, options);
        } catch (const Error& failure) {
            throw Error(document_.photo.path, failure.what());
        }
    });
}

Image Pipeline::makeLabels(Queue& queue) {
    const TrimapSettings& settings = document_.settings.trimap;
    const Picture& painted = document_.labels;
    const auto small = [&] {
        const bool forStrokes = settings.source == Source::Strokes;
        return run(queue, nullptr, 0, workingCopy_, {encodedPhoto(queue), forStrokes},
                   [&] { return workingCopy(queue, encodedPhoto(queue), forStrokes); });
    };
    switch (settings.source) {
        case Source::Strokes:
            requireBoth(hasLabel(painted, Label::Foreground), hasLabel(painted, Label::Background));
            return trimapFromStrokes(queue, small(), painted, settings.leastStrength, settings.bandWidth);
        case Source::Mask:
            if (!document_.mask) throw Error("The trimap is set to start from a mask, but none has been imported.");
            return trimapFromMask(queue, small(), queue.upload(document_.mask), painted, settings.bandWidth);
        case Source::PlainBackdrop:
            return trimapFromBackdrop(queue, encodedPhoto(queue), *plainBackdrop(queue), painted, settings.bandWidth);
        case Source::Matte: {
            const Expression a = Expression::input("a");
            const auto label = [](Label value) { return static_cast<int>(value) / 255.0; };
            const Expression known =
                call("?:", {a > 0.998, label(Label::Foreground),
                            call("?:", {a < 0.002, label(Label::Background), label(Label::Unknown)})});
            return evaluate(queue, known, {{"a", matte(queue)}}, painted.format());
        }
        default: return queue.upload(painted);
    }
}

const Trimap& Pipeline::trimap(Queue& queue) {
    const Source source = document_.settings.trimap.source;
    plainBackdrop(queue);
    return run(queue, source == Source::Trimap ? "matte" : "trimap", source == Source::Trimap ? 0 : 0.1F, trimap_,
               {encodedPhoto(queue), document_.labels, source == Source::Matte ? document_.matte : document_.mask,
                document_.settings.trimap},
               [&] { return Trimap(queue, makeLabels(queue)); });
}

Image Pipeline::solve(Queue& queue) {
    if (document_.settings.trimap.source == Source::Matte) {
        if (!document_.matte) throw Error("The matte is set to be an imported one, but none has been imported.");
        const Image imported = queue.upload(document_.matte);
        return evaluate(queue, call("clamp", {Expression::input("a"), 0.0, 1.0}), {{"a", imported}},
                        imported.format.with(Depth::F32));
    }
    requireBoth(trimap(queue).hasForeground(), trimap(queue).hasBackground());
    const auto solved = [&] {
        if (document_.settings.quality == Quality::Fast) return fastMatte(queue, encodedPhoto(queue), trimap(queue));
        return bestMatte(queue, encodedPhoto(queue), trimap(queue));
    };
    const PlainBackdrop* backdrop = plainBackdrop(queue);
    if (backdrop == nullptr) return solved();
    const bool mixesLight = document_.settings.blend == BlendSpace::Linear || document_.photo.metadata.linear;
    return matteFromBackdrop(queue, encodedPhoto(queue), *backdrop, document_.labels, trimap(queue),
                             mixesLight ? Blending::Linear : Blending::Encoded, solved);
}

const Image& Pipeline::matte(Queue& queue) {
    const bool imported = document_.settings.trimap.source == Source::Matte;
    return run(queue, "matte", 0.55F, matte_,
               {imported ? Image{} : trimap(queue).labels(), document_.matte, document_.settings.quality,
                document_.settings.blend},
               [&] { return solve(queue); });
}

const Image& Pipeline::finishedMatte(Queue& queue) {
    const Image& solved = matte(queue);
    const EdgeSettings& settings = document_.settings.edge;
    const Image& edged = run(queue, "finish", 0.05F, edge_, {solved, settings},
                             [&] { return finishEdge(queue, solved, photo(queue), settings); });
    return run(queue, "finish", 0.02F, touchedUp_, {edged, document_.tone, document_.hardness}, [&] {
        return touchUp(queue, edged, uploadIfAny(queue, document_.tone), uploadIfAny(queue, document_.hardness), scale);
    });
}

Image Pipeline::keptShadow(Queue& queue) {
    const PlainBackdrop* backdrop = plainBackdrop(queue);
    if (backdrop == nullptr || !backdrop->shadow) return {};
    return enlargeShadow(queue, backdrop->shadow, document_.size(), backdrop->view);
}

Image Pipeline::alpha(Queue& queue) {
    Image result = finishedMatte(queue);
    const Expression a = Expression::input("a");
    if (photo(queue).format.hasAlpha()) {
        result = evaluate(queue, call("min", {a, Expression::input("photo", 3)}),
                          {{"a", result}, {"photo", photo(queue)}}, result.format);
    }
    const Image shadow = keptShadow(queue);
    return shadow ? evaluate(queue, a + (1.0 - a) * Expression::input("shadow"), {{"a", result}, {"shadow", shadow}})
                  : result;
}

ForegroundOptions Pipeline::foregroundOptions(Depth depth) const {
    return {depth, blendingOf(document_), document_.settings.cleanColours};
}

Image Pipeline::withoutSpill(Queue& queue, const Image& colours) {
    const PlainBackdrop* backdrop = plainBackdrop(queue);
    return backdrop != nullptr && document_.settings.cleanColours
               ? despill(queue, colours, backdrop->spill, 1, backdrop->view)
               : colours;
}

const Image& Pipeline::cutout(Queue& queue, std::optional<Depth> depth) {
    const Image& finished = finishedMatte(queue);
    const ForegroundOptions options = foregroundOptions(depth.value_or(photo(queue).format.depth));
    return run(queue, "foreground", 0.1F, cutout_,
               {finished, photo(queue), options.depth, options.clean, options.blending, document_.settings.castShadow},
               [&] {
                   const Image visible = whereVisible(queue, finished, photo(queue));
                   const Image subject = withoutSpill(queue, cutOut(queue, photo(queue), visible, options));
                   const Image shadow = keptShadow(queue);
                   return shadow ? addShadow(queue, subject, shadow, options.blending) : subject;
               });
}

Image Pipeline::foreground(Queue& queue, Depth depth) {
    const Image finished = whereVisible(queue, finishedMatte(queue), photo(queue));
    if (keptShadow(queue)) return convert(queue, cutout(queue, depth), photo(queue).format.colourChannels(), depth);
    return withoutSpill(queue, foregroundColours(queue, photo(queue), finished, foregroundOptions(depth)));
}

const Image& Pipeline::composite(Queue& queue) {
    const Image& subject = cutout(queue);
    return run(queue, "composite", 0.05F, composite_, {subject, document_.settings.backdrop, document_.backdrop.pixels},
               [&] {
                   return compose(queue, document_, photo(queue), subject, {Rect::of(subject.size()), subject.size()});
               });
}

} // namespace flyaway
