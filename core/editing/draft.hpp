#pragma once

#include "editing/miniature.hpp"
#include "flyaway/pipeline.hpp"
#include "pipeline/finisher.hpp"

namespace flyaway {

/// A quick likeness of a pipeline's results on a miniature. It starts from the last matte that was solved in full,
/// patches a Fast one in around what was painted since, and finishes that as the pipeline would.
class Draft {
public:
    Draft() { finisher_.expectEdits(); }

    /// Has later drafts start from a matte of the whole photo, which was solved for these labels.
    void startFrom(const Image& matte, const Image& labels);
    /// Whether it starts from a matte of other labels.
    bool lagsBehind(const Image& labels) const { return solvedMatte_ && labels != solvedLabels_; }

    /// The cut-out. It has `full` make its trimap, and not its matte.
    Image make(Queue& queue, Pipeline& full, const Miniature& miniature);

private:
    struct Patched {
        /// The solved matte that this began as.
        Identity origin;
        Picture unpatched;
        Picture labels;
        Picture matte;
        Image onDevice;
    };

    void shrinkInputs(Queue& queue, const Document& document, const Miniature& miniature);
    void patchMatte(Queue& queue, const Picture& labels, const Metadata& metadata);

    Image solvedMatte_;
    Image solvedLabels_;
    Miniature miniature_;
    Picture photo_;
    Image visiblePhoto_;
    Patched patched_;
    Finisher finisher_;
};

} // namespace flyaway
