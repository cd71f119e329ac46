#pragma once

#include "selection/backdrop_plate.hpp"
#include "selection/patches.hpp"

namespace flyaway {

/// Splits a photo's patches into subject and backdrop by a minimum cut. The backdrop flows in from its seeds, freely
/// through shadows and folds, and hardly at all across an edge. Every pixel takes up a little of it, so that a gap in
/// the outline lets in too little to fill the subject.
class BackdropCut {
public:
    BackdropCut(const BackdropSurvey& survey, const BackdropPaint& paint);

    FloatMap subject() const { return patches_.maskOf(isSubject_); }

    /// Gives the backdrop each smooth area of the subject of which a good part is `bare`.
    void openGaps(const FloatMap& bare);
    /// Gives the patches that lie mostly within a mask to one side.
    void assign(const FloatMap& mask, bool toSubject);
    /// Spreads each stroke that contradicts the cut over the area of like colour that it lies on.
    void correct(const BackdropSurvey& survey, const BackdropPaint& paint);

private:
    std::vector<bool> reachOf(const FloatMap& strokes, bool toSubject, const std::vector<Rgb>& colours) const;

    /// Takes over the changes that end at an edge in good part. A stroke with no such patch under it keeps its own
    /// shape.
    void adoptOutlined(const std::vector<bool>& wanted);

    Patches patches_;
    /// What the seeds and the paint say of each patch.
    std::vector<float> anchors_;
    std::vector<bool> isSubject_;
};

} // namespace flyaway
