#include "imaging/regions.hpp"

#include <cstring>

namespace flyaway {
namespace {

void findRuns(std::span<const uint8_t> row, int y, uint8_t value, std::vector<Regions::Run>& runs) {
    for (size_t x = 0; x < row.size();) {
        const auto* found = static_cast<const uint8_t*>(std::memchr(&row[x], value, row.size() - x));
        if (found == nullptr) return;
        const size_t left = found - row.data();
        x = endOfRun(row, left);
        runs.push_back({y, static_cast<int>(left), static_cast<int>(x), static_cast<int>(runs.size())});
    }
}

} // namespace

size_t endOfRun(std::span<const uint8_t> row, size_t x) {
    constexpr size_t stride = 16;
    while (x + stride < row.size() && std::memcmp(&row[x], &row[x + 1], stride) == 0) x += stride;
    while (x + 1 < row.size() && row[x] == row[x + 1]) ++x;
    return x + 1;
}

int Regions::largest() const {
    return regions.empty() ? -1
                           : static_cast<int>(std::ranges::max_element(regions, {}, &Region::area) - regions.begin());
}

int Regions::at(Point pixel) const {
    const auto found = std::ranges::partition_point(
        runs, [&](const Run& run) { return std::pair(run.y, run.right) <= std::pair(pixel.y, pixel.x); });
    return found != runs.end() && found->y == pixel.y && found->left <= pixel.x ? found->region : -1;
}

Regions findRegions(const Picture& mask, uint8_t value, Connectivity connectivity) {
    Regions result;
    auto& runs = result.runs;
    // Until the end, a run's region is its parent in a union-find forest, and parents come first.
    const auto root = [&](size_t run) {
        auto i = static_cast<int>(run);
        while (runs[i].region != i) {
            runs[i].region = runs[runs[i].region].region;
            i = runs[i].region;
        }
        return i;
    };
    const int slack = connectivity == Connectivity::Eight ? 1 : 0;
    size_t above = 0;
    for (int y = 0; y < mask.size().height; ++y) {
        const size_t first = runs.size();
        findRuns(mask.row<const uint8_t>(y), y, value, runs);
        for (size_t here = first; above < first && here < runs.size();) {
            if (runs[above].left < runs[here].right + slack && runs[here].left < runs[above].right + slack) {
                const int a = root(above);
                const int b = root(here);
                runs[std::max(a, b)].region = std::min(a, b);
            }
            ++(runs[above].right < runs[here].right ? above : here);
        }
        above = first;
    }
    for (size_t i = 0; i < runs.size(); ++i) {
        Regions::Run& run = runs[i];
        if (run.region == static_cast<int>(i)) {
            run.region = static_cast<int>(result.regions.size());
            result.regions.emplace_back();
        } else {
            run.region = runs[run.region].region;
        }
        Regions::Region& region = result.regions[run.region];
        region.area += run.right - run.left;
        region.bounds = region.bounds.united({run.left, run.y, run.right, run.y + 1});
    }
    return result;
}

} // namespace flyaway
