#include "pipeline/path_reach.hpp"

#include <set>

#include "imaging/regions.hpp"

namespace flyaway {
namespace {

// In grains, which are 1/500 of the photo's long side.
constexpr float openReach = 25;
constexpr float closedReach = 12;

struct Ray {
    float length = 0;
    /// It ended at its limit, where the matte was still on the wrong side of one half.
    bool deep = false;
};

/// Goes on until the matte has the value that the path asks for.
Ray cast(const Picture& matte, Position from, Position way, float wanted, float limit) {
    float wrong = 0;
    for (int step = 1; static_cast<float>(step) < limit; ++step) {
        const Point pixel = pixelAt(from + way * static_cast<float>(step));
        wrong = Rect::of(matte.size()).contains(pixel) ? std::abs(matte.row<float>(pixel.y)[pixel.x] - wanted) : 0;
        if (wrong < 0.002F) return {static_cast<float>(step)};
    }
    return {limit, wrong > 0.5F};
}

/// Lowers each value to its neighbour's plus `slope` times the distance between them.
void limitSlope(const Polyline& line, std::vector<float>& values, float slope) {
    const auto relax = [&](size_t to, size_t from) {
        values[to] = std::min(values[to], values[from] + slope * lengthOf(line.points[to] - line.points[from]));
    };
    for (int round = 0; round < (line.closed() ? 2 : 1); ++round) {
        for (size_t i = 0; i < line.pieces(); ++i) relax(i + 1, i);
        for (size_t i = line.pieces(); i > 0; --i) relax(i - 1, i);
        if (line.closed()) values.front() = values.back() = std::min(values.front(), values.back());
    }
}

/// Rays miss what lies between them, so each speaks for its neighbours too.
void spread(const Polyline& line, std::vector<float>& reaches, float grain) {
    for (float& reach : reaches) reach = -reach;
    limitSlope(line, reaches, 0.5F);
    for (float& reach : reaches) reach = 1 + grain / 2 - reach;
}

/// The way along a line's normal to where the matte passes one half, or no way if that is beyond the limit.
Position wayToEdge(const Picture& matte, Position from, Position right, float limit) {
    const auto isInside = [&](Position at) { return Rect::of(matte.size()).contains(pixelAt(at)); };
    const auto isSubject = [&](Position at) { return matte.row<float>(pixelAt(at).y)[pixelAt(at).x] > 0.5F; };
    const Position way = right * (isSubject(from) ? -1.F : 1.F);
    for (int step = 0; static_cast<float>(step) < limit; ++step) {
        const Position next = from + way * static_cast<float>(step + 1);
        if (!isInside(next)) break;
        if (isSubject(next) != isSubject(from)) return way * static_cast<float>(step);
    }
    return {};
}

bool handsOver(Position end, Size size, float grain) {
    return Rect::of(size).grown(-static_cast<int>(std::ceil(grain))).contains(pixelAt(end));
}

} // namespace

void joinEndsToEdge(Polyline& line, const Picture& matte, float grain, float fade) {
    if (line.pieces() == 0) return;
    const Polyline drawn = line;
    for (const size_t end : {size_t{0}, drawn.pieces()}) {
        if (!handsOver(drawn.points[end], matte.size(), grain)) continue;
        const Position way = wayToEdge(matte, drawn.points[end], drawn.normalAt(end), openReach * grain);
        std::vector<float> along(drawn.points.size(), INFINITY);
        along[end] = 0;
        limitSlope(drawn, along, 1);
        // It follows the matte's edge while it fades in, and then leaves it gently, and no faster than its zone widens.
        const float glide = std::min(std::clamp(8 * grain, 2 * lengthOf(way), 6 * lengthOf(way)),
                                     along[drawn.pieces() - end] / 2 - fade);
        for (size_t i = 0; i < along.size() && glide > 0; ++i)
            line.points[i] = line.points[i] + way * std::clamp(1 - (along[i] - fade) / glide, 0.F, 1.F);
    }
}

PathReach reachOfOpen(const Polyline& line, const Picture& matte, float grain) {
    const size_t count = line.points.size();
    PathReach reach{.toHandover = std::vector<float>(count, INFINITY)};
    for (const size_t end : {size_t{0}, count - 1}) {
        if (handsOver(line.points[end], matte.size(), grain)) reach.toHandover[end] = 0;
    }
    limitSlope(line, reach.toHandover, 1);
    const auto measure = [&](float side, std::vector<float>& reaches, std::vector<Position>& beyond) {
        for (size_t i = 0; i < count; ++i) {
            const Position way = line.normalAt(i) * side;
            const Ray ray =
                cast(matte, line.points[i], way, side > 0 ? 1 : 0, std::min(openReach * grain, reach.toHandover[i]));
            reaches.push_back(ray.length);
            const float end = ray.length + (ray.deep ? 3 * grain : 0);
            for (int step = 3; static_cast<float>(step) * grain <= end; step += 2)
                beyond.push_back(line.points[i] + way * (static_cast<float>(step) * grain));
        }
        spread(line, reaches, grain);
    };
    measure(-1, reach.left, reach.beyondLeft);
    measure(1, reach.right, reach.beyondRight);
    return reach;
}

PathReach reachOfClosed(const Polyline& line, const Picture& matte, bool kept, float grain) {
    const size_t count = line.points.size();
    PathReach reach{.left = std::vector<float>(count),
                    .right = std::vector<float>(count),
                    .toHandover = std::vector<float>(count, INFINITY)};
    std::vector<float>& outside = kept ? reach.left : reach.right;
    const size_t stride = count / 400 + 1;
    for (size_t i = 0; i < count; ++i) {
        const Position way = line.normalAt(i) * (kept ? -1.F : 1.F);
        const Ray ray = cast(matte, line.points[i], way, kept ? 0 : 1, closedReach * grain);
        outside[i] = ray.length;
        // In a bay a ray may run on, and yet stay near the path.
        const Position end = line.points[i] + way * ray.length;
        bool deep = ray.deep;
        for (size_t other = 0; deep && other < count; other += stride)
            deep = lengthOf(line.points[other] - end) > 0.7F * ray.length;
        if (deep) reach.toHandover[i] = 0;
    }
    limitSlope(line, reach.toHandover, 1);
    spread(line, outside, grain);
    return reach;
}

namespace {

/// A matte in squares of a few pixels.
class Cells {
public:
    Cells(WritablePicture& matte, float grain)
        : matte_(matte),
          side_(static_cast<int>(std::ceil(grain / 2))),
          size_{divideUp(matte.size().width, side_), divideUp(matte.size().height, side_)} {}

    /// Where the matte is nearer to the other value than to this.
    Regions regionsUnlike(float value) const {
        WritablePicture mask(Format{size_, 1, Depth::U8});
        for (int y = 0; y < size_.height; ++y) {
            const auto from = matte_.row<float>(y * side_);
            const auto to = mask.row<uint8_t>(y);
            for (int x = 0; x < size_.width; ++x) to[x] = std::abs(from[x * side_] - value) > 0.5F ? 1 : 0;
        }
        return findRegions(std::move(mask), 1, Connectivity::Four);
    }

    std::set<int> regionsAt(const Regions& regions, const std::vector<Position>& places) const {
        std::set<int> found;
        for (const Position place : places) found.insert(regions.at(pixelAt(place * (1 / static_cast<float>(side_)))));
        found.erase(-1);
        return found;
    }

    /// With their soft surroundings, as far as those are nearer to them than to a region that stays.
    void fill(const Regions& regions, const std::set<int>& chosen, float value) {
        enum : uint8_t { Free, Taken, Stays };
        std::vector<uint8_t> owners(size_.area(), Free);
        std::vector<Point> front;
        const auto ownerAt = [&](Point cell) -> uint8_t& {
            return owners[static_cast<size_t>(cell.y) * size_.width + cell.x];
        };
        for (const auto& run : regions.runs) {
            const uint8_t owner = chosen.contains(run.region) ? Taken : Stays;
            for (int x = run.left; x < run.right; ++x) ownerAt(front.emplace_back(x, run.y)) = owner;
        }
        for (size_t i = 0; i < front.size(); ++i) {
            const Point cell = front[i];
            const Rect pixels =
                Rect::at({cell.x * side_, cell.y * side_}, {side_, side_}).clipped(Rect::of(matte_.size()));
            const bool goesOn = std::abs(matte_.row<float>(pixels.top)[pixels.left] - value) > 0.002F;
            for (int y = pixels.top; ownerAt(cell) == Taken && y < pixels.bottom; ++y)
                std::ranges::fill(matte_.row<float>(y).subspan(pixels.left, pixels.width()), value);
            for (int n = 0; goesOn && n < 9; ++n) {
                const Point next{cell.x + n % 3 - 1, cell.y + n / 3 - 1};
                if (Rect::of(size_).contains(next) && ownerAt(next) == Free)
                    ownerAt(front.emplace_back(next)) = ownerAt(cell);
            }
        }
    }

private:
    WritablePicture& matte_;
    int side_;
    Size size_;
};

} // namespace

void dropSevered(WritablePicture& matte, const Polyline& line, const PathReach& reach, float grain) {
    Cells cells(matte, grain);
    for (const bool right : {false, true}) {
        const std::vector<Position>& beyond = right ? reach.beyondRight : reach.beyondLeft;
        if (beyond.empty()) continue;
        const float wanted = right ? 1 : 0;
        const Regions regions = cells.regionsUnlike(wanted);
        std::vector<Position> across = line.points;
        for (size_t i = 0; i < across.size(); ++i) across[i] = across[i] + line.normalAt(i) * (right ? -grain : grain);
        std::set<int> severed = cells.regionsAt(regions, beyond);
        for (const int joined : cells.regionsAt(regions, across)) severed.erase(joined);
        if (!severed.empty()) cells.fill(regions, severed, wanted);
    }
}

} // namespace flyaway
