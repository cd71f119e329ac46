// How far to each side a path overrules a matte: as far as the matte disagrees with it, and no further.
#pragma once

#include "flyaway/picture.hpp"
#include "imaging/polyline.hpp"

namespace flyaway {

/// For each point of a line that has the subject on its right.
struct PathReach {
    std::vector<float> left;
    std::vector<float> right;
    /// The distance along the line to where the matte takes over again, which may be infinite.
    std::vector<float> toHandover;
    /// Places some way off the line, on what disagrees with it.
    std::vector<Position> beyondLeft;
    std::vector<Position> beyondRight;
};

/// Bends an open line's ends onto the matte's edge, if that is near. An end that stood off it would leave a horn.
/// Over the length `fade` the matte still counts.
void joinEndsToEdge(Polyline& line, const Picture& matte, float grain, float fade);

/// It hands over at its ends, unless they are at the picture's border.
PathReach reachOfOpen(const Polyline& line, const Picture& matte, float grain);

/// Only the outside is measured, which is the left if `kept`. It hands over where it runs through the depth of the
/// subject, as across a neck, or for a hole through the depth of the background.
PathReach reachOfClosed(const Polyline& line, const Picture& matte, bool kept, float grain);

/// After an open path was applied: removes what it has cut off the subject, and fills what it has enclosed.
void dropSevered(WritablePicture& matte, const Polyline& line, const PathReach& reach, float grain);

} // namespace flyaway
