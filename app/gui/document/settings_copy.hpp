#pragma once

#include "flyaway/document.hpp"
#include "flyaway/preset.hpp"

namespace flyaway::gui {

/// Some settings on their way to a photo: another photo's, or a preset's.
struct SettingsCopy {
    Preset values;
    /// Empty leaves the photo's own.
    Photo backdrop;

    /// Of the settings that `takes` chooses, with the backdrop picture if they show it.
    static SettingsCopy of(const Document& document, const std::function<bool(const Setting&)>& takes);

    /// The source changes only if it is named and the document can start from it.
    Document appliedTo(Document document) const;
    /// Makes it the same as this one and then `later`.
    void add(const SettingsCopy& later);
};

} // namespace flyaway::gui
