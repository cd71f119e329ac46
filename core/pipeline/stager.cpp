#include "pipeline/stager.hpp"

#include "pipeline/contact_shadow.hpp"
#include "selection/plain_backdrop.hpp"

namespace flyaway {

const Layout& Stager::layout(Queue& queue, const Solved& solved, Finisher& finisher) {
    const Settings& settings = solved.document.settings;
    const bool shaded = settings.backdrop.contactShadow > 0;
    const AlphaKey key{.matte = finisher.matte(queue, solved).identity(),
                       .photo = solved.photo.identity(),
                       .shadow = solved.backdrop != nullptr ? solved.backdrop->shadow.identity() : Identity()};
    Rect bounds;
    LaidMap shadow;
    if (shaded || settings.output.crop != Crop::None)
        bounds =
            bounds_.get(queue, {"composite"}, key, [&] { return subjectBounds(queue, finisher.alpha(queue, solved)); });
    if (shaded) {
        shadow = contactShadow_.get(queue, {"composite"}, key,
                                    [&] { return contactShadow(queue, finisher.alpha(queue, solved), bounds); });
    }
    return layout_ = layOut(settings, solved.document.size(), bounds, shadow);
}

Scene Stager::sceneOf(Queue& queue, const Solved& solved, const Image& cutout) const {
    return {queue, solved.document, layout_, {cutout, solved.photo, Rect::of(cutout.size())}, layout_.framing};
}

const Image& Stager::composite(Queue& queue, const Solved& solved, Finisher& finisher) {
    const Document& document = solved.document;
    const Layout& laid = layout(queue, solved, finisher);
    const Image& cutout = finisher.cutout(queue, solved);
    const SceneKey key{.cutout = cutout.identity(),
                       .framing = laid.framing,
                       .outline = document.settings.outline,
                       .canvas = laid.canvas,
                       .picture = document.backdrop.pixels.identity(),
                       .backdrop = document.settings.backdrop};
    return composite_.get(queue, {"composite", 0.05F}, key, [&] { return sceneOf(queue, solved, cutout).composite(); });
}

const Image& Stager::framedCutout(Queue& queue, const Solved& solved, Finisher& finisher) {
    const Framing framing = layout(queue, solved, finisher).framing;
    const Image& cutout = finisher.cutout(queue, solved);
    const SceneKey key{.cutout = cutout.identity(), .framing = framing, .outline = solved.document.settings.outline};
    return framedCutout_.get(queue, {"composite", 0.05F}, key, [&] { return sceneOf(queue, solved, cutout).cutout(); });
}

} // namespace flyaway
