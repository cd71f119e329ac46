#include "network/attention.hpp"

namespace flyaway {

Tokens attend(Queue& queue, const Attention& attention) {
    constexpr int mostDepth = 96;
    constexpr float productsInNanosecond = 35;
    const auto& [queries, keys, values, heads, window, paddingKey, paddingValue] = attention;
    const int depth = queries.channels / heads;
    if (depth > mostDepth || depth % 4 != 0) throw std::logic_error("Attention cannot have heads of this size.");

    const int querySide = window * queries.grid.width / keys.grid.width;
    const Size asking = window > 0 ? Size{querySide, querySide} : queries.grid;
    const Size seen = window > 0 ? Size{window, window} : keys.grid;
    const int windows = divideUp(queries.grid.width, asking.width) * divideUp(queries.grid.height, asking.height);
    const int lanes = queue.device().info().lanes;
    const int queriesInItem = lanes == 1 ? 1 : 2 * lanes;
    const int items = windows * heads * divideUp(asking.width * asking.height, queriesInItem);
    const auto products = static_cast<float>(2 * seen.area() * depth * queriesInItem);
    // A processor's work-item may take a third of a millisecond, so its cores share them out one by one.
    const Size group{lanes == 1 ? 64 : 1, 1};

    Tokens result = Tokens::on(queue, queries.grid, queries.channels);
    queue.launch({"attention.cl", "attention", products / productsInNanosecond},
                 Grid::ofGroups({1, divideUp(items, group.width)}, group), queries, keys, values, paddingKey,
                 paddingValue, heads, Int4{asking.width, asking.height, seen.width, seen.height}, result);
    return result;
}

} // namespace flyaway
