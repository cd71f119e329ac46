#pragma once

#include "imaging/polyline.hpp"

namespace flyaway {

/// The exact share of each pixel's square that lies on one side of a line. It keeps only the pixels that are crossed.
class Coverage {
public:
    Coverage(const Polyline& line, Size size);

    /// For a closed line. Where it crosses itself, inside and outside take turns.
    float inside(Point pixel) const;
    /// Calls visit(y, left, right, share) for all pixels with a share inside a closed line.
    void forEachRunInside(const std::function<void(int y, int left, int right, float share)>& visit) const;

    /// For any line: the share on its right. A pixel that it does not cross is wholly where its middle is.
    float onRight(Point pixel, bool middleIsOnRight) const;

private:
    /// The winding number's mean over a pixel, and its value from the next pixel on.
    struct Cell {
        int x;
        double within;
        double after;
    };

    void addPiece(Position from, Position to);
    void addWithinRow(int y, double fromX, double toX, double rise);
    double winding(Point pixel) const;

    int width_;
    std::vector<std::vector<Cell>> rows_;
};

} // namespace flyaway
