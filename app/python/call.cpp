#include "call.hpp"

#include <map>
#include <mutex>

#include "flyaway/export.hpp"
#include "flyaway/fallback.hpp"
#include "flyaway/project.hpp"
#include "flyaway/select_subject.hpp"

namespace flyaway::python {
namespace {

Photo loaded(const Photo& given) {
    return given.pixels || given.path.empty() ? given : readPhoto(given.path);
}

} // namespace

std::shared_ptr<Workers> borrowWorker(const std::string& choice) {
    struct Opened {
        std::unique_ptr<Device> device;
        std::vector<std::unique_ptr<Workers>> idle;
    };
    // Never destroyed, since the driver may be gone by then.
    static auto& all = *new std::map<std::string, Opened>;
    static auto& mutex = *new std::mutex;
    const std::scoped_lock lock(mutex);
    Opened& opened = all[choice];
    if (!opened.device) opened.device = std::make_unique<Device>(DeviceOptions{.choice = choice});
    if (opened.idle.empty()) opened.idle.push_back(std::make_unique<Workers>(*opened.device, 1));
    Workers* lent = opened.idle.back().release();
    opened.idle.pop_back();
    return {lent, [&opened](Workers* worker) {
                const std::scoped_lock again(mutex);
                opened.idle.emplace_back(worker);
            }};
}

Picture run(Queue& first, const Call& call, Notices& notices) {
    std::optional<Finder> finder;
    if (call.source == Source::Subject)
        finder = openFinder(call.models.empty() ? modelsFolder() : call.models, call.prompt);
    Document given = call.photo.pixels ? Document::of(call.photo) : openDocument(call.photo.path);
    const Photo guide = loaded(call.guide);
    const Photo backdrop = loaded(call.backdrop);
    if (backdrop) given.backdrop = backdrop;
    const Preset preset = call.preset.empty() ? Preset() : readPreset(call.preset);
    given.settings =
        withPreset(given.settings, withChoices(preset, call.settings, static_cast<bool>(backdrop), given.settings));
    if (call.source && !guide && !finder) given.settings.trimap.source = *call.source;

    Picture result;
    withFallback(first, notices, [&](Queue& queue) {
        Document document = given;
        if (guide) importGuide(queue, call.guideFile, guide, document, notices);
        if (finder) selectSubject(queue, *finder, document, call.prompt);
        Pipeline pipeline(std::move(document));
        result = renderOutput(queue, pipeline, call.output, notices);
    });
    return result;
}

} // namespace flyaway::python
