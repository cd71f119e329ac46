#include "imaging/band.hpp"

#include <climits>
#include <numeric>

namespace flyaway {
namespace {

/// As Tile in kernels/band.clh.
struct Tile {
    Point corner;
    std::array<int, 3> slots{};
    std::array<int, 9> around{};
    std::array<int, 2> padding{};
};

/// What is known of each tile in a rectangle while a band is laid out.
class Layout {
public:
    static constexpr int notStored = Band::Stored + 1;
    struct Cell {
        int reach = notStored;
        int slot = 0;
        int position = INT_MAX;
    };

    explicit Layout(Rect tiles) : tiles_(tiles), cells_(tiles.size().area()) {}
    Cell& operator[](Point p) {
        return cells_[static_cast<size_t>(p.y - tiles_.top) * tiles_.width() + p.x - tiles_.left];
    }

private:
    Rect tiles_;
    std::vector<Cell> cells_;
};

template <class Visit>
void forEachTile(Rect tiles, const Visit& visit) {
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) visit(Point{x, y});
    }
}

void splitInto(const TileSet& set, Rect tiles, int mostTiles, std::vector<Rect>& parts) {
    const int count = set.count(tiles);
    if (count <= mostTiles) {
        if (count > 0) parts.push_back(tiles);
        return;
    }
    Rect first = tiles;
    Rect second = tiles;
    if (tiles.width() > tiles.height()) {
        first.right = second.left = std::midpoint(tiles.left, tiles.right);
    } else {
        first.bottom = second.top = std::midpoint(tiles.top, tiles.bottom);
    }
    splitInto(set, first, mostTiles, parts);
    splitInto(set, second, mostTiles, parts);
}

} // namespace

TileSet::TileSet(Size picture)
    : picture_(picture),
      grid_{divideUp(picture.width, tileSide), divideUp(picture.height, tileSide)},
      marks_(grid_.area()) {}

int TileSet::count(Rect tiles) const {
    int total = 0;
    forEachTile(tiles, [&](Point tile) { total += marks_[index(tile)]; });
    return total;
}

TileSet TileSet::coarser() const {
    TileSet result(picture_.halved());
    forEachTile(Rect::of(grid_), [&](Point tile) {
        if (!contains(tile)) return;
        const Rect under{(tile.x - 1) >> 1, (tile.y - 1) >> 1, (tile.x + 1) / 2 + 1, (tile.y + 1) / 2 + 1};
        forEachTile(under.clipped(Rect::of(result.grid_)), [&](Point coarse) { result.insert(coarse); });
    });
    return result;
}

std::vector<Rect> TileSet::split(int mostTiles) const {
    std::vector<Rect> parts;
    splitInto(*this, Rect::of(grid_), mostTiles, parts);
    return parts;
}

Band::Band(Queue& queue, const TileSet& set, Rect own, int margin) {
    const Rect picture = Rect::of(set.grid());
    const Rect active = own.grown(margin).clipped(picture);
    Layout layout(active.grown(2));
    forEachTile(active, [&](Point tile) {
        if (!set.contains(tile)) return;
        forEachTile(Rect::at(tile, {1, 1}).grown(1), [&](Point near) {
            layout[near].reach = std::min<int>(layout[near].reach, picture.contains(near) ? Visible : Stored);
        });
        layout[tile].reach = own.contains(tile) ? Own : Active;
    });

    // Slots go in the picture's order, and the list in the order of reach.
    std::array<std::vector<Point>, 4> byReach;
    int slots = 0;
    forEachTile(active.grown(1), [&](Point tile) {
        if (layout[tile].reach == Layout::notStored) return;
        layout[tile].slot = slots++;
        byReach[layout[tile].reach].push_back(tile);
    });
    std::vector<Point> list;
    for (size_t reach = 0; reach < byReach.size(); ++reach) {
        for (const Point tile : byReach[reach]) {
            layout[tile].position = static_cast<int>(list.size());
            list.push_back(tile);
        }
        counts_[reach] = static_cast<int>(list.size());
    }

    std::vector<Tile> tiles;
    for (const auto [x, y] : list) {
        Tile& tile = tiles.emplace_back(Tile{{x * tileSide, y * tileSide}});
        for (int i = 0; i < 3; ++i) tile.slots[i] = layout[{x, y + i - 1}].slot;
        for (int i = 0; i < 9; ++i) tile.around[i] = layout[{x + i % 3 - 1, y + i / 3 - 1}].position;
        corners_.push_back(tile.corner);
    }
    tiles_ = queue.upload<Tile>(tiles);
    // An odd number of cache lines to a row keeps the rows out of each other's cache sets.
    pitch_ = (slots | 1) * tileSide;
}

Rect Band::bounds() const {
    Rect pixels;
    for (const Point corner : std::span(corners_).first(count(Active)))
        pixels = pixels.united(Rect::at(corner, {tileSide, tileSide}));
    return pixels;
}

Buffer Band::planes(Queue& queue, int count, Depth depth) const {
    return queue.buffer(Format{{pitch_, tileSide}, 1, depth, count}.bytes());
}

void Band::store(Queue& queue, const Buffer& planes, int plane, const Image& image) const {
    queue.launch({"band.cl", "band_store"}, grid(Own), *this, planes, plane, image);
}

void Band::bind(Queue::Arguments& arguments) const {
    arguments.add(tiles_);
    arguments.add(pitch_);
}

void forEachBand(Queue& queue, const TileSet& set, Tiling tiling, const std::function<void(const Band&)>& work) {
    const auto total = static_cast<float>(set.count());
    for (const Rect own : set.split(tiling.mostTiles)) {
        const Band band(queue, set, own, tiling.margin);
        const Progress::Step step(queue.progress(), static_cast<float>(band.count(Band::Own)) / total);
        work(band);
    }
}

} // namespace flyaway
