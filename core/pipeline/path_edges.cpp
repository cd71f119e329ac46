#include "pipeline/path_edges.hpp"

#include <optional>

#include "flyaway/convolution.hpp"
#include "flyaway/expression.hpp"
#include "imaging/coverage.hpp"
#include "imaging/regions.hpp"
#include "pipeline/path_reach.hpp"
#include "selection/path.hpp"

namespace flyaway {
namespace {

float smoothStep(float value) {
    value = std::clamp(value, 0.F, 1.F);
    return value * value * (3 - 2 * value);
}

/// Applies one path to a matte.
class PathEdge {
public:
    /// `subject` is PathSides::Side's.
    PathEdge(const Path& path, bool subject, float grain, float rimDepth, const Picture& matte)
        : closed_(path.closed),
          kept_(subject),
          feather_(path.feather),
          grain_(grain),
          band_(std::max(4 * feather_ + 1.5F, rimDepth)),
          line_(lineOf(path, matte)),
          coverage_(line_, matte.size()) {}

    /// Unless `alone`, the matte has an edge of its own nearby, which has to go.
    void apply(WritablePicture& matte, bool alone, std::vector<RimPixel>& rim) {
        if (line_.pieces() == 0) return;
        if (!closed_) {
            reach_ = reachOfOpen(line_, matte.view(), grain_);
        } else if (!alone) {
            reach_ = reachOfClosed(line_, matte.view(), kept_, grain_);
        }
        std::vector<float> reaches(line_.pieces(), band_);
        for (size_t i = 0; reach_ && i < reaches.size(); ++i)
            reaches[i] =
                std::max({band_, reach_->left[i], reach_->left[i + 1], reach_->right[i], reach_->right[i + 1]}) +
                grain_;
        // The pixels near the line are worked out from the matte as it was, and so are written after its inside.
        std::vector<std::pair<float*, float>> near;
        forEachPixelNear(line_, reaches, band_, matte.size(), [&](Point pixel, const Foot& foot) {
            float& alpha = matte.row<float>(pixel.y)[pixel.x];
            near.emplace_back(&alpha, valueAt(pixel, foot, alpha, rim));
        });
        if (closed_) {
            coverage_.forEachRunInside([&](int y, int left, int right, float /*share*/) {
                std::ranges::fill(matte.row<float>(y).subspan(left, right - left), kept_ ? 1.F : 0.F);
            });
        }
        for (const auto& [alpha, value] : near) *alpha = value;
        if (!closed_) dropSevered(matte, line_, *reach_, grain_);
    }

private:
    /// With the subject on its right.
    Polyline lineOf(const Path& path, const Picture& matte) const {
        Polyline line = path.flattened(std::max(grain_ / 2, 1.5F));
        if (closed_ ? (line.area() > 0) != kept_ : !kept_) std::ranges::reverse(line.points);
        if (closed_ || line.pieces() == 0) return line;
        // An end that is all but at the border is meant to run out of the picture.
        const Rect inner = Rect::of(matte.size()).grown(-static_cast<int>(std::ceil(grain_)));
        for (int end = 0; end < 2; ++end) {
            const Position last = line.points.back();
            if (!inner.contains(pixelAt(last)))
                line.points.push_back(last + normalised(last - line.points[line.pieces() - 1]) * (2 * grain_));
            std::ranges::reverse(line.points);
        }
        joinEndsToEdge(line, matte, grain_, fade() - grain_);
        return line;
    }

    /// The length over which the path takes over from the matte.
    float fade() const { return 4 * grain_ + 2 * feather_; }

    /// How much the path counts, against the matte.
    float weightAt(const Foot& foot, bool onRight) const {
        if (!reach_) return 1;
        const auto at = [&](const std::vector<float>& values) {
            const float first = values[foot.piece];
            return std::isinf(first) ? first : std::lerp(first, values[foot.piece + 1], foot.along);
        };
        const float reach = std::max(at(onRight ? reach_->right : reach_->left), band_);
        // The zone narrows to a point, so the matte's edge runs into the path and does not jump onto it.
        const float narrowed = at(reach_->toHandover) - (closed_ ? 1.F : 2.F) * std::max(foot.distance - band_, 0.F);
        return smoothStep((reach - foot.distance) / grain_ + 1) * smoothStep(narrowed / fade());
    }

    float valueAt(Point pixel, const Foot& foot, float alpha, std::vector<RimPixel>& rim) const {
        const Position inward = line_.normalAt(foot);
        const Position middle{static_cast<float>(pixel.x) + 0.5F, static_cast<float>(pixel.y) + 0.5F};
        bool onRight = dot(middle - line_.placeOf(foot), inward) > 0;
        float share = 0;
        if (closed_) {
            share = kept_ ? coverage_.inside(pixel) : 1 - coverage_.inside(pixel);
            if (share == 0 || share == 1) onRight = share == 1;
        } else {
            share = foot.distance < 1 ? coverage_.onRight(pixel, onRight) : onRight ? 1.F : 0.F;
        }
        const float depth = onRight ? foot.distance : -foot.distance;
        if (feather_ > 0 && foot.distance < band_) {
            // A pixel's own width adds its variance of 1/12.
            const float blurred = std::erfc(-depth / std::sqrt(2 * feather_ * feather_ + 1.F / 6)) / 2;
            share = std::lerp(share, std::clamp(blurred * 1.0002F - 0.0001F, 0.F, 1.F), std::min(2 * feather_, 1.F));
        }
        const float weight = weightAt(foot, onRight);
        if (share > 0 && weight > 0 && foot.distance < band_) rim.push_back({pixel, inward, depth, weight});
        if (!closed_) return std::lerp(alpha, share, weight);
        const float outside = reach_ ? std::lerp(alpha, kept_ ? 0.F : 1.F, weight) : alpha;
        return kept_ ? std::lerp(outside, 1.F, share) : outside * share;
    }

    bool closed_;
    bool kept_;
    float feather_;
    float grain_;
    /// Within this of the line it always counts.
    float band_;
    Polyline line_;
    Coverage coverage_;
    std::optional<PathReach> reach_;
};

bool isBlank(const Picture& labels) {
    const auto all = labels.samples<uint8_t>();
    return static_cast<Label>(all.front()) == Label::Unpainted && endOfRun(all, 0) == all.size();
}

/// Where the paths are the source, paint overrules them. The solved matte fades in within the paint, since just outside
/// it that has the trimap's steps.
WritablePicture withPainted(Queue& queue, const Picture& exact, const Image& solved, const Picture& labels,
                            float grain) {
    const Image painted = evaluate(queue, Expression::input("l") > 0.0, {{"l", queue.upload(labels)}}, solved.format);
    const Image blurred = convolve(queue, painted, Weights::gaussian(std::max(grain / 2, 0.5F)), Border::Clamp);
    const Expression weight = call("clamp", {Expression::input("p") * 2.1 - 1.05, 0.0, 1.0});
    return queue
        .download(evaluate(queue, call("mix", {Expression::input("e"), Expression::input("a"), weight}),
                           {{"e", queue.upload(exact)}, {"a", solved}, {"p", blurred}}))
        .copy();
}

/// Of two paths at one pixel, the nearer counts.
void keepNearest(std::vector<RimPixel>& rim) {
    std::ranges::sort(rim, {},
                      [](const RimPixel& at) { return std::tuple(at.pixel.y, at.pixel.x, std::abs(at.depth)); });
    rim.erase(std::ranges::unique(rim, {}, &RimPixel::pixel).begin(), rim.end());
}

} // namespace

PathEdges followPaths(Queue& queue, const Image& matte, const Document& document, const PathSides& sides, float grain) {
    if (sides.sides.empty()) return {matte};
    const Paths paths = pathsOf(document);
    const float rimDepth = 1.5F + grain / 4;
    grain = std::max(grain, 1.F);
    WritablePicture result = sides.alone ? WritablePicture(matte.format) : queue.download(matte).copy();
    if (sides.alone) std::ranges::fill(result.samples<float>(), sides.keepsOutside() ? 1.F : 0.F);
    std::vector<RimPixel> rim;
    const auto applyAll = [&](bool closed) {
        for (const auto& [index, subject] : sides.sides) {
            queue.progress().throwIfStopped();
            if (paths[index].closed == closed)
                PathEdge(paths[index], subject, grain, rimDepth, result.view()).apply(result, sides.alone, rim);
        }
    };
    applyAll(true);
    if (document.settings.trimap.source == Source::Paths && !isBlank(document.labels)) {
        result = withPainted(queue, std::move(result), matte, document.labels, grain);
        std::erase_if(rim, [&](const RimPixel& at) {
            return document.labels.row<Label>(at.pixel.y)[at.pixel.x] != Label::Unpainted;
        });
    }
    applyAll(false);
    if (sides.sides.size() > 1) keepNearest(rim);
    return {.matte = queue.upload(std::move(result)),
            .rim = rim.empty() ? Buffer() : queue.upload(std::span<const RimPixel>(rim)),
            .rimPixels = static_cast<int>(rim.size()),
            .rimDepth = rimDepth};
}

Image cleanRim(Queue& queue, const PathEdges& edges, const Image& photo, const Image& matte, const Image& colours) {
    constexpr int columns = 1024;
    if (edges.rimPixels == 0) return colours;
    Image result = evaluate(queue, Expression::input("c"), {{"c", colours}}, colours.format);
    queue.launch({"path_edges.cl", "path_edges_clean_rim", 100}, {{columns, divideUp(edges.rimPixels, columns)}, false},
                 edges.rim, edges.rimPixels, columns, edges.rimDepth, photo, matte, result);
    return result;
}

} // namespace flyaway
