#pragma once

#include "editing/view.hpp"
#include "imaging/resize.hpp"

namespace flyaway {

/// Keeps previews up with a changing document. One worker at a time uses it.
///
/// Where the full result would be slow, a draft comes first: the same pipeline on a copy of the visible part at the
/// canvas's resolution, with a Fast matte patched in around what was painted. Drafts never feed the full result.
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
    /// The inputs of a draft, at its size, and what they were made from.
    struct Miniature {
        Rect region;
        Size size;
        Picture photo;
        Image solved;
        Picture labels;
        Picture matte;

        float scale() const { return static_cast<float>(size.width) / static_cast<float>(region.width()); }
        /// The region of something as large as the photo, at this size.
        Picture of(Queue& queue, const Image& image, Filter filter) const;
        Picture of(Queue& queue, const Picture& picture) const;
    };

    bool importsMatte() const;
    void noteSolved(Queue& queue);
    void showPhoto(Queue& queue, const Show& show);
    bool wantsDraft(Queue& queue, const View& view);
    void showDraft(Queue& queue, const View& view, const Show& show);
    void updateMiniature(Queue& queue, Rect region, Size size);
    Document draftDocument(Queue& queue, const View& view) const;
    void patchMatte(Queue& queue, const Picture& labels);
    Preview resultsOf(Queue& queue, Pipeline& pipeline, const View& view, int levels);

    const Device* device_ = nullptr;
    Pipeline full_;
    Pipeline draft_;
    /// The last full matte, and the labels that it was solved for.
    Image solvedMatte_;
    Image solvedLabels_;
    Miniature miniature_;
    std::shared_ptr<const Preview> settled_;
};

} // namespace flyaway
