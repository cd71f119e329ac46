// What the user has pointed at, and its form as a document's marks.
#pragma once

#include "flyaway/document.hpp"
#include "flyaway/finder.hpp"

namespace flyaway {

/// One object of a selection.
struct Pick {
    /// With neither a box nor a point it stands for the photo's main subject.
    Prompt prompt;
    /// From what the picks before it have selected. Otherwise it is added to that.
    bool takesAway = false;
    /// A closed outline within the prompt's box that the object is cut to, if it has one.
    std::vector<Position> lasso;

    bool isMainSubject() const { return !prompt.box && prompt.points.empty(); }
    bool isLoneClick() const { return !prompt.box && prompt.points.size() == 1 && prompt.notPoints.empty(); }
    bool operator==(const Pick&) const = default;
};

using Picks = std::vector<Pick>;

/// Marks that mean nothing are left out.
Picks picksIn(const Document& document);

/// None unless they are the document's source.
Picks picksInUse(const Document& document);

/// Makes the picks, with the mask that they gave, the document's source.
void setSelection(Document& document, const Picks& picks, Picture mask);

} // namespace flyaway
