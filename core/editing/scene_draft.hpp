#pragma once

#include "editing/view.hpp"
#include "pipeline/document_parts.hpp"
#include "pipeline/framing.hpp"

namespace flyaway {

/// Gives previews the crop, the outline, the shadows and the backdrop, as far as a view shows them. A draft of those is
/// made from the preview's own cut-out, so it is as quick for a large photo as for a small one.
class SceneDraft {
public:
    /// Adds the exported picture itself to a preview of `full`'s results. `last` is the settled one before it.
    void settle(Queue& queue, Pipeline& full, const View& view, const Preview& last, Preview& preview);

    /// Whether the cut-out of the last settled preview is still the document's.
    bool keepsCutout(const Document& document) const;
    /// Whether a draft of the scene alone comes much sooner than the scene.
    bool isWorthDrafting(Queue& queue, Pipeline& full, const View& view) const;

    /// Adds a likeness of it to a draft, or to a copy of the settled preview. Until a new matte has settled, the crop
    /// and the contact shadow are those of the last.
    void draft(Queue& queue, Pipeline& full, const View& view, Preview& preview);

private:
    struct CutoutKey {
        std::vector<PartState> parts;
        Settings settings;

        explicit CutoutKey(const Document& document);
        bool operator==(const CutoutKey&) const = default;
    };

    Layout layoutFor(Queue& queue, Pipeline& full);
    /// With the colours that pyramids have, and a backdrop picture that is quick to scale.
    Document forDisplay(Queue& queue, const Document& document);

    std::optional<CutoutKey> settled_;
    std::optional<Layout> layout_;
    Identity backdropOrigin_;
    Picture backdrop_;
};

} // namespace flyaway
