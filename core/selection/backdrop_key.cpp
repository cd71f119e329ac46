#include "selection/backdrop_key.hpp"

#include "selection/infill.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "backdrop_key.cl";

} // namespace

void BackdropKey::bind(Queue::Arguments& arguments) const {
    for (const Image& map : {zones, lace, hair, plate, subject}) arguments.add(map);
    arguments.add(screen);
    arguments.add(noise);
}

BackdropKey makeKey(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate,
                    const BackdropZones& zones) {
    const Size size = survey.size();
    const bool onScreen = survey.screen != Screen::None;
    if (!onScreen && zones.lacy.count() == 0) return {};
    const FloatMap levels = FloatMap::of(size, [&](size_t i) { return (zones.reach[i] + zones.solid[i]) / 2; });
    // On a screen the lace keeps edges soft, down to the roots of the strands.
    const FloatMap lace = onScreen ? blurred(queue, dilated(queue, zones.lacy, 4), 2) : zones.lacy;
    // About a third of a crease gets past the key's allowance for shade.
    const float noise = std::max({2.5F * plate.grain, plate.roughness, onScreen ? plate.creases / 3 : 0});
    return {queue.upload(levels.picture()),
            queue.upload(lace.picture()),
            queue.upload((onScreen ? blurred(queue, zones.hair, percentOf(size)) : FloatMap(size)).picture()),
            plate.colours,
            infill(queue, survey.colours, zones.purity),
            survey.screen,
            noise};
}

Image keyedLabels(Queue& queue, const BackdropKey& key, const Image& photo, const Picture& painted) {
    Image labels = queue.image(painted.format());
    queue.launch({file, "key_labels", 60}, runGrid(photo.size()), key, photo, queue.upload(painted).buffer,
                 labels.buffer);
    return labels;
}

Image keyedMatte(Queue& queue, const BackdropKey& key, const Image& photo, const Picture& painted, const Image& labels,
                 const Image& solved, Blending blending) {
    Image matte = queue.image({photo.size()});
    queue.launch({file, "key_matte", 3}, {photo.size()}, key, photo, blending, queue.upload(painted).buffer,
                 labels.buffer, solved, matte);
    return matte;
}

Image limitedByKey(Queue& queue, const BackdropKey& key, const Image& loose, const Image& photo, const Picture& painted,
                   const Image& solved, Blending blending) {
    Image matte = queue.image({photo.size()});
    queue.launch({file, "key_limit", 3}, {photo.size()}, key, loose, photo, blending, queue.upload(painted).buffer,
                 solved, matte);
    return matte;
}

} // namespace flyaway
