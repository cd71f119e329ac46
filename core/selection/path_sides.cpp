#include "selection/path_sides.hpp"

#include <numeric>

#include "flyaway/resize.hpp"
#include "imaging/coverage.hpp"
#include "selection/path.hpp"

namespace flyaway {
namespace {

constexpr float smallSide = 500;

struct Surveyed {
    size_t index;
    Polyline line;
    /// Zero for an open one.
    double area;
};

bool encloses(const Path& path) {
    return path.closed && path.curves() > 0 && path.flattened(INFINITY).closed();
}

Polyline scaled(Polyline line, float scale) {
    for (Position& point : line.points) point = point * scale;
    return line;
}

/// The matte's mean at some distances to the right of a line, or to its left for negative ones.
float meanBeside(const Polyline& line, WritablePicture& matte, std::initializer_list<float> distances, float side) {
    double sum = 0;
    double total = 1e-9;
    const Rect whole = Rect::of(matte.size());
    for (size_t i = 0; i < line.pieces(); ++i) {
        const Position way = line.points[i + 1] - line.points[i];
        for (const float distance : distances) {
            const Point pixel = pixelAt(line.points[i] + normalised(rightOf(way)) * (distance * side));
            total += lengthOf(way);
            if (whole.contains(pixel)) sum += lengthOf(way) * matte.row<float>(pixel.y)[pixel.x];
        }
    }
    return static_cast<float>(sum / total);
}

/// Where both sides look alike nearby, the one with more of the subject further off wins, and then the photo's middle.
bool subjectIsOnRight(const Polyline& line, WritablePicture& matte) {
    const auto lead = [&](std::initializer_list<float> distances) {
        return meanBeside(line, matte, distances, 1) - meanBeside(line, matte, distances, -1);
    };
    const Position middle{static_cast<float>(matte.size().width) / 2, static_cast<float>(matte.size().height) / 2};
    const bool middleOnRight = dot(rightOf(line.points.back() - line.points.front()), middle - line.points.front()) > 0;
    return lead({1.5, 3, 6, 12}) + 0.3F * lead({24, 48, 96, 192}) + (middleOnRight ? 0.002F : -0.002F) > 0;
}

/// A loop within the subject is a hole, unless it holds most of what was solved.
bool subjectIsInside(const Surveyed& loop, const Coverage& coverage, WritablePicture& matte, const Picture& solved) {
    if (meanBeside(loop.line, matte, {1.5, 3, 6}, loop.area > 0 ? -1 : 1) < 0.5F) return true;
    if (!solved) return false;
    double held = 0;
    coverage.forEachRunInside([&](int y, int left, int right, float share) {
        const auto row = solved.row<float>(y);
        held += share * std::accumulate(row.begin() + left, row.begin() + right, 0.0);
    });
    return 2 * held > std::ranges::fold_left(solved.samples<float>(), 0.0, std::plus());
}

} // namespace

PathSides sidesOf(Queue& queue, const Document& document, const Image& matte) {
    const Paths paths = pathsOf(document);
    const Size photo = document.size();
    const float scale = smallSide / static_cast<float>(photo.longSide());
    PathSides result;
    std::vector<Surveyed> surveyed;
    for (size_t i = 0; i < paths.size(); ++i) {
        const Polyline line = scaled(paths[i].flattened(2 / scale), scale);
        if (line.pieces() == 0 || (paths[i].closed && !line.closed())) continue;
        surveyed.push_back({i, line, paths[i].closed ? line.area() : 0});
        result.alone |=
            paths[i].closed && (paths[i].alone || !matte || document.settings.trimap.source == Source::Paths);
    }
    if (surveyed.empty()) return result;
    std::ranges::stable_sort(surveyed, std::greater(), [&](const Surveyed& each) {
        return std::pair(paths[each.index].closed, std::abs(each.area));
    });

    const auto shrunk = [&](int length) {
        return std::max(static_cast<int>(std::lround(static_cast<float>(length) * scale)), 1);
    };
    const Size size{shrunk(photo.width), shrunk(photo.height)};
    const Picture solved =
        matte && !result.alone ? queue.download(resize(queue, matte, size, {.filter = Filter::Nearest})) : Picture();
    WritablePicture soFar = solved ? solved.copy() : WritablePicture(Format{size});
    if (!solved) std::ranges::fill(soFar.samples<float>(), 0.F);
    for (const Surveyed& each : surveyed) {
        const Path& path = paths[each.index];
        if (!path.closed) {
            result.sides.push_back({each.index, subjectIsOnRight(each.line, soFar) != path.flipped});
            continue;
        }
        const Coverage coverage(each.line, size);
        const bool kept = (path.alone || subjectIsInside(each, coverage, soFar, solved)) != path.flipped;
        if (result.alone && result.sides.empty() && !kept) std::ranges::fill(soFar.samples<float>(), 1.F);
        coverage.forEachRunInside([&](int y, int left, int right, float /*share*/) {
            std::ranges::fill(soFar.row<float>(y).subspan(left, right - left), kept ? 1.F : 0.F);
        });
        result.sides.push_back({each.index, kept});
    }
    return result;
}

bool hasClosedPath(const Document& document) {
    return std::ranges::any_of(pathsOf(document), encloses);
}

} // namespace flyaway
