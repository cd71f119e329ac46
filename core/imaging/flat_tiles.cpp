#include "imaging/flat_tiles.hpp"

#include "flyaway/tile_set.hpp"

namespace flyaway {

Image flatTiles(Queue& queue, const Image& image, int reach) {
    constexpr std::string_view file = "flat_tiles.cl";
    const Size grid{divideUp(image.size().width, tileSide), divideUp(image.size().height, tileSide)};
    const int tiles = divideUp(reach, tileSide);
    Image flats = queue.image({grid});
    queue.launch({file, "flat_tiles_find", 60}, {grid, false}, image, flats);
    for (const Int2 step : {Int2{1, 0}, Int2{0, 1}}) {
        const Image narrowed = queue.image({grid});
        queue.launch({file, "flat_tiles_narrow", static_cast<float>(tiles + 1) / 4}, {grid}, flats, step, tiles,
                     narrowed);
        flats = narrowed;
    }
    return flats;
}

} // namespace flyaway
