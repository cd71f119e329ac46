#pragma once

#include "flyaway/document.hpp"

namespace flyaway::gui {

/// Whether its source has nothing yet to make a selection from.
inline bool isUnmarked(const Document& document) {
    const Source source = document.settings.trimap.source;
    if (source == Source::Subject) return !document.subject;
    return (source == Source::Strokes || source == Source::Trimap) &&
           !(hasLabel(document.labels, Label::Foreground) && hasLabel(document.labels, Label::Background));
}

} // namespace flyaway::gui
