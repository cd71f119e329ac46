#include "selection/subject_search.hpp"

#include "selection/subject_outlines.hpp"

namespace flyaway {

SubjectSearch::SubjectSearch(Queue& queue, Finder finder, Image photo)
    : finder_(std::move(finder)), photo_(std::move(photo)) {
    queue.runStage("encode", [&] {
        encoded_ = finder_.encode(queue, photo_);
        queue.finish();
    });
}

Outline SubjectSearch::objectOf(Queue& queue, const Pick& pick) {
    const auto known = std::ranges::find(kept_, pick, &std::pair<Pick, Outline>::first);
    if (known != kept_.end()) return known->second;
    const Outline object =
        pick.isMainSubject() ? finder_.subject(queue, photo_, encoded_) : finder_.outline(queue, encoded_, pick.prompt);
    return pick.lasso.empty() ? object : within(object, pick.lasso, photo_.size());
}

Outline SubjectSearch::outlineOf(Queue& queue, const Picks& picks) {
    std::vector<std::pair<Pick, Outline>> objects;
    objects.reserve(picks.size());
    for (const Pick& pick : picks) objects.emplace_back(pick, objectOf(queue, pick));
    kept_ = std::move(objects);
    Outline all;
    for (const auto& [pick, object] : kept_) {
        if (all.logits) {
            all = pick.takesAway ? without(queue, all, object) : united(queue, all, object);
        } else if (!pick.takesAway) {
            all = object;
        }
    }
    return all;
}

Pick SubjectSearch::narrowed(Queue& queue, const Picks& picks, Pick click) {
    const Outline all = outlineOf(queue, picks);
    if (!all.logits || !click.takesAway || !click.isLoneClick()) return click;
    const auto leavesSome = [&] { return shareOf(without(queue, all, objectOf(queue, click))) > shareOf(all) / 20; };
    while (click.prompt.step + 1 < Prompt::steps && !leavesSome()) ++click.prompt.step;
    return click;
}

SubjectSearch::Found SubjectSearch::find(Queue& queue, const Picks& picks) {
    Found found;
    queue.runStage("find", [&] {
        const Outline outline = outlineOf(queue, picks);
        if (!outline.logits || shareOf(outline) == 0)
            throw NoSubject(picks.size() > 1 ? "that would leave nothing selected" : "no object was found there");
        found = {queue.download(maskOf(queue, outline, photo_.size())), outline.doubt};
    });
    return found;
}

} // namespace flyaway
