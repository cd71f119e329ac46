#include "flyaway/select_subject.hpp"

#include <format>

#include "flyaway/pipeline.hpp"
#include "selection/subject_search.hpp"

namespace flyaway {
namespace {

/// A box may overhang the photo a little, as a detector's often does, and is cut to it.
Prompt fittedTo(const Photo& photo, Prompt prompt) {
    const Size size = photo.pixels.size();
    const auto outside = [&](const char* what, auto x, auto y) {
        return Error(photo.path, std::format("the {} {},{} lies outside the photo, which is {} when upright", what, x,
                                             y, toString(size)));
    };
    for (const auto* points : {&prompt.points, &prompt.notPoints}) {
        for (const auto [x, y] : *points) {
            if (!(x >= 0 && y >= 0 && x < static_cast<float>(size.width) && y < static_cast<float>(size.height)))
                throw outside("point", x, y);
        }
    }
    if (prompt.step < 0 || prompt.step >= Prompt::steps)
        throw Error("A prompt's step has to be from 0 to " + std::to_string(Prompt::steps - 1) + ".");
    if (!prompt.box) return prompt;
    const Rect box = prompt.box->clipped(Rect::of(size));
    const Rect allowed = Rect::of(size).grown(divideUp(size.longSide(), 50));
    if (box.empty() || !allowed.contains(prompt.box->corner()))
        throw outside("box's corner", prompt.box->left, prompt.box->top);
    if (prompt.box->clipped(allowed) != *prompt.box)
        throw outside("box's corner", prompt.box->right, prompt.box->bottom);
    prompt.box = box;
    return prompt;
}

/// The main subject takes no prompt, so what lies at its not-points is taken away afterwards.
Picks picksFor(Queue& queue, SubjectSearch& search, const Prompt& prompt) {
    if (const Pick pick{prompt}; prompt.notPoints.empty() || !pick.isMainSubject()) return {pick};
    Picks picks(1);
    for (const Position at : prompt.notPoints) picks.push_back(search.narrowed(queue, picks, {{.points = {at}}, true}));
    return picks;
}

} // namespace

float selectSubject(Queue& queue, const Finder& finder, Document& document, const Prompt& prompt) {
    const Prompt fitted = fittedTo(document.photo, prompt);
    SubjectSearch search(queue, finder, Pipeline(document).encodedPhoto(queue));
    try {
        const Picks picks = picksFor(queue, search, fitted);
        const auto [mask, doubt] = search.find(queue, picks);
        setSelection(document, picks, mask);
        return doubt;
    } catch (const NoSubject& none) {
        throw NoSubject(document.photo.path, none.what());
    }
}

} // namespace flyaway
