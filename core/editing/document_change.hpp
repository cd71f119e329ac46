#pragma once

#include "editing/pixel_delta.hpp"
#include "editing/shelf.hpp"
#include "pipeline/document_parts.hpp"

namespace flyaway {

/// What undo keeps of an edit: the difference between two documents of one photo.
class DocumentChange {
public:
    /// Their painted planes differ only within `bounds`.
    DocumentChange(const Document& before, const Document& after, Rect bounds, DocumentParts parts = documentParts());

    bool empty() const { return empty_; }

    /// Turns either document into the other. The first call is given the one before.
    void toggle(Document& document);

    /// Adds the places where it keeps whole pictures.
    void addTo(Holdings& holdings);

private:
    /// A part that differs. It has a delta, or else is swapped with what is kept here.
    struct Changed {
        const DocumentPart* part;
        std::optional<PixelDelta> delta;
        /// With a delta it serves the first call only, which so copies nothing.
        Picture plane;
        Marks marks;

        void toggle(Document& document);
    };

    std::vector<Changed> changed_;
    Settings settings_;
    Photo backdrop_;
    bool empty_;
};

} // namespace flyaway
