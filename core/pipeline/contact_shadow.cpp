#include "pipeline/contact_shadow.hpp"

#include <cmath>
#include <numbers>

#include "flyaway/resize.hpp"
#include "pipeline/ground.hpp"
#include "selection/float_map.hpp"

namespace flyaway {
namespace {

constexpr int workingSide = 640;
/// How far a shadow reaches beyond its subject, against that one's longer side. It fits a canvas at the usual fill.
constexpr float reachShare = 0.083F;

/// The shadow is the ground line under several blurs. A wider one is fainter, and also comes from what is higher up.
struct Blur {
    /// Against the subject's bulk.
    float sigma;
    float opacity;
    /// The height, in sigmas, at which it has fallen to 1/e.
    float height;
    /// Perspective flattens it no more than this, or it would hide behind the subject.
    float leastDepth;
};

constexpr std::array<Blur, 4> blurs{
    {{0.004F, 0.9F, 0.75F, 0.7F}, {0.011F, 0.56F, 1, 0.5F}, {0.03F, 0.36F, 1.7F, 0}, {0.072F, 0.28F, 6, 0}}};

/// A part of the subject, in the pixels of its small copy.
struct Stand {
    Rect bounds;
    std::vector<float> sole;
    std::vector<float> ground;
    /// Where its shadow has come to nothing.
    Rect reach;
    /// Over how many pixels it fades out before that.
    float fade = 0;
};

std::vector<float> soleOf(const FloatMap& alpha, const Regions& parts, int part) {
    const Rect bounds = parts.regions[part].bounds;
    const Size size = alpha.size();
    std::vector<float> sole(bounds.width());
    for (const Regions::Run& run : parts.runs) {
        for (int x = run.left; run.region == part && x < run.right; ++x) {
            const size_t i = static_cast<size_t>(run.y) * size.width + x;
            const float below = run.y + 1 < size.height ? alpha[i + size.width] : 0;
            sole[x - bounds.left] = static_cast<float>(run.y) + alpha[i] + below;
        }
    }
    return sole;
}

/// A cut is as wide just above the edge as on it, and a ball or a corner that only touches the edge is not.
bool isCutAt(const std::vector<float>& sole, float edge, float above) {
    const auto reaching = [&](float y) { return std::ranges::count_if(sole, [y](float own) { return own >= y; }); };
    return 5 * reaching(edge) > 3 * reaching(edge - above);
}

/// A small part does not stand, nor does one that ends beside the upper half of a larger.
bool stands(const Regions& parts, const Regions::Region& part) {
    const Point foot{(part.bounds.left + part.bounds.right) / 2, part.bounds.bottom};
    return std::ranges::none_of(parts.regions, [&](const Regions::Region& other) {
        const Rect upper{other.bounds.left, other.bounds.top - other.bounds.height() / 8, other.bounds.right,
                         (other.bounds.top + other.bounds.bottom) / 2};
        return other.area > 16 * part.area || (other.area > part.area && upper.contains(foot));
    });
}

/// `inner` is the photo without the rim that a matte may stop short by.
std::vector<Stand> standsOf(const FloatMap& alpha, Rect inner) {
    const Regions parts = partsOf(alpha, Connectivity::Eight);
    std::vector<Stand> found;
    const size_t largest = parts.regions.empty() ? 0 : parts.regions[parts.largest()].area;
    for (int i = 0; i < std::ssize(parts.regions); ++i) {
        const Regions::Region& part = parts.regions[i];
        if (16 * part.area < largest || part.area < 100 || !stands(parts, part)) continue;
        const Rect bounds = part.bounds;
        const auto side = static_cast<float>(bounds.size().longSide());
        Stand stand{.bounds = bounds, .sole = soleOf(alpha, parts, i), .fade = 1.3F * reachShare * side};
        if (isCutAt(stand.sole, static_cast<float>(inner.bottom), 0.025F * side)) continue;
        stand.ground = groundUnder(stand.sole, static_cast<float>(bounds.height()));
        stand.reach = bounds.grown(static_cast<int>(reachShare * side));
        if (bounds.left <= inner.left) stand.reach.left = bounds.left;
        if (bounds.right >= inner.right) stand.reach.right = bounds.right;
        found.push_back(std::move(stand));
    }
    return found;
}

/// How round a circle on the ground looks: the deeper the line of contact, the higher the camera.
float depthOf(const Stand& stand, float bulk) {
    float nearest = 0;
    auto farthest = static_cast<float>(stand.bounds.bottom);
    for (size_t x = 0; x < stand.sole.size(); ++x) {
        if (stand.ground[x] - stand.sole[x] > 0.01F * bulk) continue;
        nearest = std::max(nearest, stand.ground[x]);
        farthest = std::min(farthest, stand.ground[x]);
    }
    return std::clamp(0.27F + 1.5F * (nearest - farthest) / static_cast<float>(stand.bounds.width()), 0.27F, 0.7F);
}

float bell(float sigmas) {
    return std::exp(-0.5F * sigmas * sigmas);
}

/// The blurred ground line within the stand's reach. It comes to 1 along an endless line of contact.
std::vector<float> blurredGround(const Stand& stand, const Blur& blur, float bulk) {
    const Rect area = stand.reach;
    const float depth = std::max(depthOf(stand, bulk), blur.leastDepth);
    const float across = std::max(blur.sigma * bulk, 0.9F);
    const float down = across * depth;
    const int count = stand.bounds.width();
    const int step = std::max(static_cast<int>(across / 8), 1);
    const auto reach = static_cast<int>(3.5F * across) + 1;
    std::vector<float> profile(2 * reach + 1);
    for (int i = -reach; i <= reach; ++i) profile[i + reach] = bell(static_cast<float>(i) / across);

    std::vector<float> sum(area.size().area());
    for (int column = (count - 1) % step / 2; column < count; column += step) {
        const float ground = stand.ground[column];
        const float slope = (stand.ground[std::min(column + 1, count - 1)] - stand.ground[std::max(column - 1, 0)]) / 2;
        const float length = static_cast<float>(step) * std::hypot(1.F, std::clamp(slope, -2.F, 2.F) / depth);
        const float weight = std::exp((stand.sole[column] - ground) / (blur.height * across)) * length /
                             (across * std::sqrt(2 * std::numbers::pi_v<float>));
        // The narrow blurs lie a little in front, or their darkest part would be hidden.
        const float level = ground + std::min(0.6F * down, 0.003F * bulk);
        const Point middle{stand.bounds.left + column, static_cast<int>(level)};
        const auto rows = static_cast<int>(3.5F * down) + 2;
        const Rect blot = Rect{middle.x - reach, middle.y - rows, middle.x + reach + 1, middle.y + rows}.clipped(area);
        for (int y = blot.top; y < blot.bottom; ++y) {
            const float share = weight * bell((static_cast<float>(y) + 0.5F - level) / down);
            float* row = &sum[static_cast<size_t>(y - area.top) * area.width() + blot.left - area.left];
            const float* shape = &profile[blot.left - middle.x + reach];
            for (int i = 0; i < blot.width(); ++i) row[i] += share * shape[i];
        }
    }
    return sum;
}

/// Takes a stand's shadow out of the light, which covers `whole`.
void shade(const Stand& stand, Rect whole, std::vector<float>& light) {
    const Rect area = stand.reach;
    const float bulk = bulkOf(static_cast<float>(stand.bounds.width()), static_cast<float>(stand.bounds.height()));
    std::vector<float> left(area.size().area(), 1);
    for (const Blur& blur : blurs) {
        const std::vector<float> sum = blurredGround(stand, blur, bulk);
        for (size_t i = 0; i < sum.size(); ++i) left[i] *= 1 - blur.opacity * std::min(sum[i], 1.F);
    }
    const auto fade = [&](int at, int start, int end) {
        const float share = std::min(static_cast<float>(std::min(at - start, end - 1 - at)) / stand.fade, 1.F);
        return share * share * (3 - 2 * share);
    };
    for (int y = area.top, i = 0; y < area.bottom; ++y) {
        const float rowFade = fade(y, area.top, area.bottom);
        for (int x = area.left; x < area.right; ++x, ++i) {
            light[static_cast<size_t>(y - whole.top) * whole.width() + x - whole.left] *=
                1 - (1 - left[i]) * rowFade * fade(x, area.left, area.right);
        }
    }
}

/// With a clear pixel all around.
Rect shadedPart(const std::vector<float>& light, Rect whole) {
    Rect part;
    for (int y = whole.top, i = 0; y < whole.bottom; ++y) {
        for (int x = whole.left; x < whole.right; ++x, ++i) {
            if (light[i] < 0.999F) part = part.united(Rect::at({x, y}, {1, 1}));
        }
    }
    return part.empty() ? part : part.grown(1);
}

} // namespace

LaidMap contactShadow(Queue& queue, const Image& alpha, Rect bounds) {
    if (bounds.empty()) return {};
    const Size size = fitted(bounds.size(), {workingSide, workingSide});
    const Rect photo = Rect::of(alpha.size()).grown(-std::max(alpha.size().longSide() / 400, 1));
    const Rect inner = rescaled(photo, bounds, Rect::of(size)).grown(-1);
    const std::vector<Stand> found =
        standsOf({queue, resize(queue, alpha, size, {.filter = Filter::Bilinear, .region = bounds})}, inner);

    Rect whole;
    for (const Stand& stand : found) whole = whole.united(stand.reach);
    std::vector<float> light(whole.size().area(), 1);
    for (const Stand& stand : found) shade(stand, whole, light);
    const Rect part = shadedPart(light, whole);
    if (part.empty()) return {};

    const FloatMap shadow = FloatMap::of(part.size(), [&](size_t i) {
        const Point at{part.left + static_cast<int>(i % part.width()), part.top + static_cast<int>(i / part.width())};
        return part.grown(-1).contains(at)
                   ? 1 - light[static_cast<size_t>(at.y - whole.top) * whole.width() + at.x - whole.left]
                   : 0;
    });
    const Position cell{static_cast<float>(bounds.width()) / static_cast<float>(size.width),
                        static_cast<float>(bounds.height()) / static_cast<float>(size.height)};
    const Position corner{static_cast<float>(bounds.left) + cell.x * static_cast<float>(part.left),
                          static_cast<float>(bounds.top) + cell.y * static_cast<float>(part.top)};
    return LaidMap::at(queue.upload(shadow.picture()), corner, cell);
}

} // namespace flyaway
