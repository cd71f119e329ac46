#pragma once

#include "editing/draft.hpp"
#include "editing/scene_draft.hpp"
#include "editing/view.hpp"

namespace flyaway {

/// Keeps previews up with a changing document. One worker at a time uses it.
///
/// Where the full result would be slow, a Draft of the visible part comes first, at the canvas's resolution. Drafts
/// never feed the full result.
class Previewer {
public:
    /// `settled` is false for a draft.
    using Show = std::function<void(std::shared_ptr<const Preview> preview, bool settled)>;

    /// Shows the photo as soon as it is new, then perhaps a draft, then the full result. If the document has no matte,
    /// it shows the photo alone and throws the Error that says why. On another device than before, it starts afresh.
    void update(Queue& queue, const Document& document, const View& view, const Show& show);

    /// With the results that were last settled, for an export to go on from.
    const Pipeline& pipeline() const { return full_; }
    /// Where they lie. Null before the first update.
    const Device* device() const { return device_; }

private:
    void noteSolved(Queue& queue);
    void showPhoto(Queue& queue, const Show& show);
    bool wantsDraft(Queue& queue, const View& view);
    void showDraft(Queue& queue, const View& view, const Show& show);
    void showSceneDraft(Queue& queue, const View& view, const Show& show);
    Preview previewOf(Queue& queue, const Image& cutout, int levels);

    const Device* device_ = nullptr;
    Pipeline full_;
    Draft draft_;
    SceneDraft scene_;
    std::shared_ptr<const Preview> settled_;
};

} // namespace flyaway
