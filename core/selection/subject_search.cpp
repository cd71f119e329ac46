#include "selection/subject_search.hpp"

#include "selection/subject_outlines.hpp"

namespace flyaway {

SubjectSearch::SubjectSearch(Queue& queue, Finder finder, Image photo)
    : finder_(std::move(finder)), photo_(std::move(photo)) {
    queue.runStage("encode", [&] {
        encoded_ = asStep(queue.progress(), 0.8F, [&] { return finder_.encode(queue, photo_); });
        queue.finish();
    });
}

Outline SubjectSearch::objectOf(Queue& queue, const Pick& pick) {
    const auto known = std::ranges::find(kept_, pick, &std::pair<Pick, Outline>::first);
    if (known != kept_.end()) return known->second;
    const Outline object = pick.isMainSubject() ? mainSubject(queue) : finder_.outline(queue, encoded_, pick.prompt);
    return pick.lasso.empty() || !pick.prompt.box ? object : lassoed(queue, pick, object);
}

Outline SubjectSearch::mainSubject(Queue& queue) const try {
    return finder_.subject(queue, photo_, encoded_);
} catch (const NoSubject& reason) {
    throw NoSubject(std::string("there is no clear subject, since ") + reason.what());
}

Outline SubjectSearch::lassoed(Queue& queue, const Pick& pick, const Outline& boxed) const {
    const auto cutToLasso = [&](const Outline& object) {
        const Outline inside = within(object, pick.lasso, photo_.size());
        return std::pair(inside, shareOf(inside) / std::max(shareOf(object), 1e-9));
    };
    const auto [first, keptOfFirst] = cutToLasso(boxed);
    if (keptOfFirst > 0.9) return first;
    // What fills the box's corners, outside the lasso, is likely the background.
    Prompt pointed = pick.prompt;
    const Rect box = *pointed.box;
    pointed.points.push_back(
        {static_cast<float>(box.left + box.right) / 2, static_cast<float>(box.top + box.bottom) / 2});
    const auto [second, keptOfSecond] = cutToLasso(finder_.outline(queue, encoded_, pointed));
    return keptOfSecond > keptOfFirst ? second : first;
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
