#include "imaging/band.hpp"

#include <climits>

namespace flyaway {
namespace {

/// The order of a band's list.
enum Rank { OwnTile, MarginTile, ContextTile, VisibleTile, OutsideTile, NotStored };

/// What is known of each tile in a rectangle while a band is laid out.
class Cells {
public:
    struct Cell {
        Rank rank = NotStored;
        int slot = 0;
        int position = INT_MAX;
    };

    explicit Cells(Rect tiles) : tiles_(tiles), cells_(tiles.size().area()) {}
    Cell& operator[](Point p) {
        return cells_[static_cast<size_t>(p.y - tiles_.top) * tiles_.width() + p.x - tiles_.left];
    }
    void promote(Point tile, Rank rank) { (*this)[tile].rank = std::min((*this)[tile].rank, rank); }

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

Rect around(Point tile, int reach) {
    return Rect::at(tile, {1, 1}).grown(reach);
}

} // namespace

struct Band::Tile {
    Point corner;
    std::array<int, 3> slots{};
    std::array<int, 9> around{};
    std::array<int, 2> padding{};
};

Band::Band(const Part& part, std::vector<Tile>& table) : first_(static_cast<int>(table.size())) {
    const Rect picture = Rect::of(part.set.grid());
    const int farthest = std::max(part.tiling.margin, part.tiling.context);
    const Rect working = part.own.grown(farthest).clipped(picture);
    Cells cells(working.grown(2));
    const int searched = part.set.count(working) > part.wanted.count(part.own) ? farthest : 0;
    forEachTile(part.own, [&](Point tile) {
        if (!part.wanted.contains(tile)) return;
        const Rect margin = around(tile, part.tiling.margin);
        forEachTile(around(tile, searched), [&](Point near) {
            if (part.set.contains(near)) cells.promote(near, margin.contains(near) ? MarginTile : ContextTile);
        });
        cells.promote(tile, OwnTile);
    });
    forEachTile(working, [&](Point tile) {
        if (cells[tile].rank > ContextTile) return;
        forEachTile(around(tile, 1),
                    [&](Point near) { cells.promote(near, picture.contains(near) ? VisibleTile : OutsideTile); });
    });

    // Slots go in the picture's order, and the list in the order of rank.
    std::array<std::vector<Point>, NotStored> byRank;
    int slots = 0;
    forEachTile(working.grown(1), [&](Point tile) {
        if (cells[tile].rank == NotStored) return;
        cells[tile].slot = slots++;
        byRank[cells[tile].rank].push_back(tile);
    });
    std::vector<Point> list;
    std::array<int, NotStored> ends{};
    for (size_t rank = 0; rank < byRank.size(); ++rank) {
        for (const Point tile : byRank[rank]) {
            cells[tile].position = static_cast<int>(list.size());
            list.push_back(tile);
        }
        ends[rank] = static_cast<int>(list.size());
    }
    counts_ = {ends[OwnTile], ends[MarginTile], ends[VisibleTile], ends[OutsideTile]};
    countOfSet_ = ends[ContextTile];

    for (const auto [x, y] : list) {
        Tile& tile = table.emplace_back(Tile{{x * tileSide, y * tileSide}});
        for (int i = 0; i < 3; ++i) tile.slots[i] = cells[{x, y + i - 1}].slot;
        for (int i = 0; i < 9; ++i) tile.around[i] = cells[{x + i % 3 - 1, y + i / 3 - 1}].position;
        corners_.push_back(tile.corner);
    }
    // An odd number of cache lines to a row keeps the rows out of each other's cache sets.
    pitch_ = (slots | 1) * tileSide;
}

Band::Band(Queue& queue, const Part& part) : Band(together(queue, {&part, 1}).front()) {}

std::vector<Band> Band::together(Queue& queue, std::span<const Part> parts) {
    std::vector<Tile> table;
    std::vector<Band> bands;
    for (const Part& part : parts) bands.push_back(Band(part, table));
    const Buffer uploaded = queue.upload<Tile>(table);
    for (Band& band : bands) band.tiles_ = uploaded;
    return bands;
}

Rect Band::bounds() const {
    Rect pixels;
    for (const Point corner : std::span(corners_).first(countOfSet_))
        pixels = pixels.united(Rect::at(corner, {tileSide, tileSide}));
    return pixels;
}

Buffer Band::planes(Queue& queue, int count, Depth depth) const {
    return queue.buffer(Format{{pitch_, tileSide}, 1, depth, count}.bytes());
}

void Band::store(Queue& queue, const Buffer& planes, int plane, const Image& image, int steps) const {
    queue.launch({"band.cl", "band_store"}, grid(Own), *this, planes, plane, static_cast<float>(steps), image);
}

void Band::bind(Queue::Arguments& arguments) const {
    arguments.add(tiles_);
    arguments.add(pitch_);
}

void forEachBand(Queue& queue, const TileSet& set, const TileSet& wanted, Tiling tiling,
                 const std::function<void(const Band&)>& work) {
    const auto total = static_cast<float>(wanted.count());
    for (const Rect own : wanted.split(tiling.mostTiles)) {
        const Band band(queue, {set, wanted, own, tiling});
        const Progress::Step step(queue.progress(), static_cast<float>(band.count(Band::Own)) / total);
        work(band);
    }
}

} // namespace flyaway
