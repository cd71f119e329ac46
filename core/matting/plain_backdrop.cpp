#include "matting/plain_backdrop.hpp"

#include <cmath>

#include "imaging/convert.hpp"
#include "imaging/convolution.hpp"
#include "imaging/expression.hpp"
#include "imaging/morphology.hpp"
#include "imaging/regions.hpp"
#include "imaging/resize.hpp"
#include "matting/trimap_making.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "plain_backdrop.cl";
constexpr size_t termCount = 6;
using Terms = std::array<double, termCount>;

float median(std::vector<float> values) {
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

/// A quadratic in each colour, fitted to those pixels of the border that agree with one.
class BorderFit {
public:
    BorderFit(const Picture& photo, float tolerance) : photo_(photo) {
        const Size size = photo.size();
        const Rect inner = Rect::of(size).grown(-std::max(size.longSide() / 100, 1));
        for (int y = 0; y < size.height; y += 2) {
            for (int x = 0; x < size.width; x += 2) {
                if (!inner.contains({x, y})) border_.push_back({x, y});
            }
        }
        for (int c = 0; c < 3; ++c) fit_[c][0] = medianOver(border_, [&](Point p) { return photo.value(p, c); });
        for (const float widening : {3.F, 1.5F, 0.7F, 0.5F}) {
            agreeing_.clear();
            std::ranges::copy_if(border_, std::back_inserter(agreeing_),
                                 [&](Point p) { return distance(p) < tolerance * widening; });
            if (agreeing_.empty()) return;
            for (int c = 0; c < 3; ++c) solve(c);
        }
    }

    double agreement() const { return static_cast<double>(agreeing_.size()) / static_cast<double>(border_.size()); }
    const std::vector<Point>& agreeing() const { return agreeing_; }

    template <class Value>
    static float medianOver(const std::vector<Point>& points, const Value& value) {
        std::vector<float> values(points.size());
        std::ranges::transform(points, values.begin(), value);
        return median(values);
    }

    std::vector<float> coefficients() const {
        std::vector<float> all;
        for (const Terms& colour : fit_) all.insert(all.end(), colour.begin(), colour.end());
        return all;
    }

    Colour middle() const {
        const auto part = [&](int c) {
            return static_cast<uint8_t>(std::lround(std::clamp(fit_[c][0], 0.0, 1.0) * 255));
        };
        return {part(0), part(1), part(2)};
    }

private:
    Terms termsAt(Point p) const {
        const double u = (p.x + 0.5) * 2 / photo_.size().width - 1;
        const double v = (p.y + 0.5) * 2 / photo_.size().height - 1;
        return {1, u, v, u * u, v * v, u * v};
    }

    double distance(Point p) const {
        const Terms terms = termsAt(p);
        double largest = 0;
        for (int c = 0; c < 3; ++c) {
            double rest = photo_.value(p, c);
            for (size_t i = 0; i < termCount; ++i) rest -= fit_[c][i] * terms[i];
            largest = std::max(largest, std::abs(rest));
        }
        return largest;
    }

    /// Least squares by elimination. The small ridge keeps a fit to part of the border from running wild.
    void solve(int channel) {
        std::array<Terms, termCount> matrix{};
        Terms& right = fit_[channel] = {};
        for (const Point p : agreeing_) {
            const Terms terms = termsAt(p);
            for (size_t i = 0; i < termCount; ++i) {
                right[i] += terms[i] * photo_.value(p, channel);
                for (size_t j = 0; j < termCount; ++j)
                    matrix[i][j] += terms[i] * terms[j] + (i == j && i > 0 ? 1e-4 : 0);
            }
        }
        for (size_t i = 0; i < termCount; ++i) {
            for (size_t row = 0; row < termCount; ++row) {
                const double factor = row == i ? 0 : matrix[row][i] / matrix[i][i];
                for (size_t j = 0; j < termCount; ++j) matrix[row][j] -= factor * matrix[i][j];
                right[row] -= factor * right[i];
            }
        }
        for (size_t i = 0; i < termCount; ++i) right[i] /= matrix[i][i];
    }

    const Picture& photo_;
    std::vector<Point> border_;
    std::vector<Point> agreeing_;
    std::array<Terms, 3> fit_{};
};

Regions regionsOf(Queue& queue, const Image& mask, uint8_t value) {
    return findRegions(queue.download(convert(queue, mask, 1, Depth::U8)), value, Connectivity::Four);
}

Picture paint(Size size, const Regions& found, const std::vector<bool>& chosen, float value) {
    Picture picture(Format{size});
    std::ranges::fill(picture.samples<float>(), 1 - value);
    for (const auto& run : found.runs) {
        if (chosen[run.region])
            std::fill(&picture.row<float>(run.y)[run.left], picture.row<float>(run.y).data() + run.right, value);
    }
    return picture;
}

/// For each area, whether it shows the backdrop itself in good part. A white subject or label is seldom just that
/// colour.
std::vector<bool> matchBackdrop(const Regions& areas, const Picture& distance, float noise) {
    std::vector<size_t> matching(areas.regions.size());
    for (const auto& run : areas.runs) {
        const auto row = distance.row<float>(run.y).subspan(run.left, run.right - run.left);
        matching[run.region] += std::ranges::count_if(row, [&](float away) { return away < 2 * noise + 0.008F; });
    }
    std::vector<bool> matches(matching.size());
    for (size_t i = 0; i < matches.size(); ++i) matches[i] = matching[i] * 4 > areas.regions[i].area;
    return matches;
}

/// A gap has nothing printed on it.
void dropPrinted(const Regions& open, const Regions& closed, std::vector<bool>& gaps) {
    for (const auto& run : closed.runs) {
        // What lies above an island's top row surrounds it.
        if (run.y != closed.regions[run.region].bounds.top) continue;
        if (const int around = open.at({run.left, run.y - 1}); around >= 0) gaps[around] = false;
    }
}

std::vector<bool> touching(const Regions& areas, const std::vector<Point>& points) {
    std::vector<bool> touches(areas.regions.size());
    for (const Point p : points) {
        if (const int region = areas.at(p); region >= 0) touches[region] = true;
    }
    return touches;
}

/// Where a white subject meets its shadow there is no edge, and the backdrop leaks in through the opening. So the wide
/// parts of what was reached are judged one by one, and every other pixel goes with the nearest of them.
void closeLeaks(const Picture& subject, const Regions& wide, const std::vector<bool>& background) {
    const Size size = subject.size();
    std::vector<bool> seen(size.area());
    std::vector<Point> frontier;
    const auto visit = [&](Point p, float value) {
        const size_t index = static_cast<size_t>(p.y) * size.width + p.x;
        if (!Rect::of(size).contains(p) || seen[index] || subject.samples<float>()[index] != 0) return;
        seen[index] = true;
        subject.samples<float>()[index] = value;
        frontier.push_back(p);
    };
    for (const auto& run : wide.runs) {
        for (int x = run.left; x < run.right; ++x) visit({x, run.y}, background[run.region] ? 0 : 1);
    }
    for (size_t next = 0; next < frontier.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const auto [x, y] = frontier[next];
        for (const Point near : {Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}})
            visit(near, subject.row<float>(y)[x]);
    }
}

std::vector<bool> either(std::vector<bool> first, const std::vector<bool>& second) {
    for (size_t i = 0; i < first.size(); ++i) first[i] = first[i] || second[i];
    return first;
}

} // namespace

PlainBackdrop findPlainBackdrop(Queue& queue, const Image& photo, float tolerance, bool openGaps) {
    const Size size = workingSize(photo.size(), 400'000);
    const auto blur = [&](const Image& image, float sigma) {
        return convolve(queue, image, Weights::gaussian(sigma), Border::Clamp);
    };
    const Image small =
        blur(convert(queue, resize(queue, photo, size, {.filter = Filter::Bilinear}), 3, Depth::F32), 1.1F);
    const Picture pixels = queue.download(small);
    const BorderFit fit(pixels, tolerance);
    const Image edges = queue.image({size});
    queue.launch({file, "backdrop_edges"}, {size}, small, blur(small, 2.2F), edges);
    const Picture bends = queue.download(edges);
    const float noise =
        fit.agreeing().empty() ? 1 : BorderFit::medianOver(fit.agreeing(), [&](Point p) { return bends.value(p); });
    if (fit.agreement() < 0.55 || noise > tolerance / 7) {
        throw Error(
            "the backdrop is not plain: only " + std::to_string(std::lround(fit.agreement() * 100)) +
            "% of the photo's border has one smooth colour. Raise the tolerance, or use strokes, a mask or a trimap");
    }

    const Image open = queue.image({size});
    const Image distance = queue.image({size});
    const Image shade = queue.image({size});
    queue.launch({file, "backdrop_compare"}, {size}, small, edges.buffer, queue.upload<float>(fit.coefficients()),
                 Float2{tolerance, 3 * noise + tolerance / 45}, open.buffer, distance.buffer, shade.buffer);

    // Narrowing the open area keeps it from leaking through a short gap in a faint edge.
    constexpr float narrowing = 2;
    const Image passable = dilate(queue, open, -narrowing);
    const Regions areas = regionsOf(queue, passable, 255);
    const Picture away = queue.download(distance);
    const float unevenness = BorderFit::medianOver(fit.agreeing(), [&](Point p) { return away.value(p); });
    auto gaps = openGaps ? matchBackdrop(areas, away, unevenness) : std::vector<bool>(areas.regions.size());
    dropPrinted(areas, regionsOf(queue, passable, 0), gaps);
    const Picture unreached = paint(size, areas, either(touching(areas, fit.agreeing()), gaps), 0);
    const Regions wide =
        regionsOf(queue, dilate(queue, queue.upload(unreached), static_cast<float>(size.longSide()) / 40), 0);
    closeLeaks(unreached, wide, either(touching(wide, fit.agreeing()), matchBackdrop(wide, away, unevenness)));
    const Image notBackdrop = queue.upload(unreached);
    const Regions things = regionsOf(queue, dilate(queue, notBackdrop, -(narrowing + 4)), 255);
    if (things.regions.empty())
        throw Error("nothing stands out from the plain backdrop. Lower the tolerance, or use strokes");
    std::vector<bool> subject(things.regions.size());
    const size_t dust = things.regions[things.largest()].area / 200;
    std::transform(things.regions.begin(), things.regions.end(), subject.begin(),
                   [&](const auto& thing) { return thing.area > dust; });

    // Only the backdrop's own shade counts. Widening carries it in under the subject's edge.
    const Expression covered = Expression::input("covered");
    const Image cast =
        evaluate(queue, Expression::input("shade") * (1 - covered), {{"shade", shade}, {"covered", notBackdrop}});
    const Image shadow =
        evaluate(queue, Expression::input("cast") + Expression::input("wider") * covered,
                 {{"cast", cast}, {"wider", dilate(queue, cast, narrowing + 8)}, {"covered", notBackdrop}});
    return {queue.upload(paint(size, things, subject, 1)), blur(shadow, 1), fit.middle()};
}

} // namespace flyaway
