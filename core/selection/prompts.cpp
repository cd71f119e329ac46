#include "selection/prompts.hpp"

#include "selection/sources.hpp"

namespace flyaway {
namespace {

constexpr const char* listName = "prompts";

/// Projects store these. A pick starts with one of the last two, plus its step, at no particular place.
enum Role { On = 1, Off, BoxCorner, LassoNode, Adds = 10, TakesAway = 20 };

Marks marksOf(const Picks& picks) {
    Marks marks;
    for (const auto& [prompt, takesAway, lasso] : picks) {
        marks.push_back({{}, (takesAway ? TakesAway : Adds) + prompt.step});
        if (const auto& box = prompt.box) {
            marks.push_back({{static_cast<float>(box->left), static_cast<float>(box->top)}, BoxCorner});
            marks.push_back({{static_cast<float>(box->right), static_cast<float>(box->bottom)}, BoxCorner});
        }
        for (const Position at : prompt.points) marks.push_back({at, On});
        for (const Position at : prompt.notPoints) marks.push_back({at, Off});
        for (const Position at : lasso) marks.push_back({at, LassoNode});
    }
    return marks;
}

void addMark(Pick& pick, const Mark& mark) {
    Prompt& prompt = pick.prompt;
    if (mark.role == On) prompt.points.push_back(mark.at);
    if (mark.role == Off) prompt.notPoints.push_back(mark.at);
    if (mark.role == LassoNode) pick.lasso.push_back(mark.at);
    if (mark.role != BoxCorner) return;
    const Point corner{static_cast<int>(mark.at.x), static_cast<int>(mark.at.y)};
    const Point first = prompt.box ? prompt.box->corner() : corner;
    prompt.box = {first.x, first.y, corner.x, corner.y};
}

} // namespace

Picks picksIn(const Document& document) {
    const auto list = document.marks.find(listName);
    if (list == document.marks.end()) return {};
    Picks picks;
    for (const Mark& mark : list->second) {
        for (const int start : {Adds, TakesAway}) {
            if (mark.role >= start && mark.role < start + Prompt::steps)
                picks.push_back({{.step = mark.role - start}, start == TakesAway});
        }
        if (!picks.empty()) addMark(picks.back(), mark);
    }
    std::erase_if(picks, [](const Pick& pick) { return pick.prompt.box && pick.prompt.box->empty(); });
    return picks;
}

Picks picksInUse(const Document& document) {
    return document.settings.trimap.source == Source::Subject ? picksIn(document) : Picks();
}

void setSelection(Document& document, const Picks& picks, Picture mask) {
    // Strokes go on counting, as corrections. A whole trimap would leave the selection nothing to say.
    if (!sourceOf(document).derivesTrimap) document.labels = makeLabels(document.size());
    document.marks.insert_or_assign(listName, marksOf(picks));
    document.subject = std::move(mask);
    document.settings.trimap.source = Source::Subject;
}

} // namespace flyaway
