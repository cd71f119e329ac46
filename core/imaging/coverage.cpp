#include "imaging/coverage.hpp"

namespace flyaway {
namespace {

constexpr double noise = 1e-6;

float insideOf(double winding) {
    const double share = std::abs(winding - 2 * std::round(winding / 2));
    return share < noise ? 0.F : share > 1 - noise ? 1.F : static_cast<float>(share);
}

} // namespace

Coverage::Coverage(const Polyline& line, Size size) : width_(size.width), rows_(size.height) {
    for (size_t i = 0; i < line.pieces(); ++i) addPiece(line.points[i], line.points[i + 1]);
    if (line.pieces() > 0 && !line.closed()) {
        // It is closed along the pixels' sides, which adds only whole numbers to their windings.
        const Position first = line.points.front();
        const Position last = line.points.back();
        addPiece({first.x, std::round(first.y)}, first);
        addPiece(last, {last.x, std::round(last.y)});
    }
    // Until here a cell held what one piece adds.
    for (std::vector<Cell>& row : rows_) {
        std::ranges::sort(row, {}, &Cell::x);
        std::vector<Cell> summed;
        for (const Cell& added : row) {
            const double before = summed.empty() ? 0 : summed.back().after;
            if (summed.empty() || summed.back().x != added.x) summed.push_back({added.x, before, before});
            summed.back().within += added.within;
            summed.back().after += added.after;
        }
        row = std::move(summed);
    }
}

void Coverage::addPiece(Position from, Position to) {
    const double top = std::max<double>(std::min(from.y, to.y), 0);
    const double bottom = std::min<double>(std::max(from.y, to.y), static_cast<double>(rows_.size()));
    if (top >= bottom) return;
    const double slope = (double{to.x} - from.x) / (double{to.y} - from.y);
    for (int y = static_cast<int>(top); y < bottom; ++y) {
        const double upper = std::max<double>(y, top);
        const double lower = std::min<double>(y + 1, bottom);
        addWithinRow(y, from.x + (upper - from.y) * slope, from.x + (lower - from.y) * slope,
                     to.y < from.y ? lower - upper : upper - lower);
    }
}

void Coverage::addWithinRow(int y, double fromX, double toX, double rise) {
    const double left = std::min(fromX, toX);
    const double right = std::max(fromX, toX);
    if (left >= width_) return;
    // Column -1 takes all that is left of the picture.
    for (int x = static_cast<int>(std::floor(std::max(left, -1.0))); x < width_; ++x) {
        const double start = x < 0 ? left : std::max<double>(x, left);
        const double end = std::min<double>(x + 1, right);
        const double part = right > left ? rise * (end - start) / (right - left) : rise;
        rows_[y].push_back({x, part * (x + 1 - (start + end) / 2), part});
        if (end >= right) break;
    }
}

double Coverage::winding(Point pixel) const {
    const std::vector<Cell>& row = rows_[pixel.y];
    const auto next = std::ranges::upper_bound(row, pixel.x, {}, &Cell::x);
    if (next == row.begin()) return 0;
    const Cell& cell = *std::prev(next);
    return cell.x == pixel.x ? cell.within : cell.after;
}

float Coverage::inside(Point pixel) const {
    return insideOf(winding(pixel));
}

void Coverage::forEachRunInside(const std::function<void(int y, int left, int right, float share)>& visit) const {
    for (int y = 0; y < std::ssize(rows_); ++y) {
        const std::vector<Cell>& row = rows_[y];
        const auto run = [&](int left, int right, double value) {
            if (const float share = insideOf(value); share > 0 && left >= 0 && left < right)
                visit(y, left, right, share);
        };
        for (size_t i = 0; i < row.size(); ++i) {
            run(row[i].x, row[i].x + 1, row[i].within);
            run(row[i].x + 1, i + 1 < row.size() ? row[i + 1].x : width_, row[i].after);
        }
    }
}

float Coverage::onRight(Point pixel, bool middleIsOnRight) const {
    const double value = winding(pixel);
    const double share = value - std::floor(value);
    return share > noise && share < 1 - noise ? static_cast<float>(share) : middleIsOnRight ? 1.F : 0.F;
}

} // namespace flyaway
