// The one table of a document's planes and lists of marks. Undo, projects, autosave, drafts and caches walk it.
#pragma once

#include <optional>

#include "flyaway/document.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {

struct DocumentPart {
    /// Its entry in a project, and what a source lists to read it.
    std::string_view name;
    /// Null for a list of marks, which Document::marks has under the name.
    Picture Document::* plane = nullptr;
    /// Whether it counts after the matte is solved, so that a draft needs it.
    bool finishes = false;

    // The rest is for planes.
    int channels = 1;
    /// Otherwise it has 8 bits.
    bool anyDepth = false;
    /// The largest value of a sample of 8 bits.
    uint8_t most = 255;
    bool required = false;
    /// For one that is painted on: every sample's value before that. Undo keeps only what differs in such a plane.
    std::optional<uint8_t> blank;
    /// For a guide of another size than the photo.
    Filter scaling = Filter::Bilinear;

    /// Whether it is painted over the solved matte or its colours. The eraser takes these off.
    bool isTouchUp() const { return finishes && blank && !required; }
    bool fits(const Format& format, Size photo) const;
    Picture blankPlane(Size size) const;

    /// Empty for a plane.
    const Marks& marksIn(const Document& document) const;
    void setMarks(Document& document, Marks marks) const;
};

using DocumentParts = std::span<const DocumentPart>;

DocumentParts documentParts();
const DocumentPart& partNamed(std::string_view name);
const DocumentPart& partOf(Picture Document::* plane);

/// Equal for two documents if a part is the same in both. It keeps no pixels alive.
struct PartState {
    Identity plane;
    Marks marks;

    bool operator==(const PartState&) const = default;
};

PartState stateOf(const DocumentPart& part, const Document& document);

/// Whether the document has every plane that a source reads and that cannot be painted.
bool canStartFrom(Source source, const Document& document);

} // namespace flyaway
