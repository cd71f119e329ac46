#include "network/transformer_block.hpp"

#include "network/attention.hpp"

namespace flyaway {

TransformerBlock::Result TransformerBlock::operator()(Queue& queue, const Tokens& source) const {
    const Tokens normal = firstNorm(queue, source);
    const Tokens projected = projection(queue, normal);
    const Tokens attended =
        attend(queue, {.queries = shortcut ? maxPooled(queue, projected.share(0, 3)) : projected.share(0, 3),
                       .keys = projected.share(1, 3),
                       .values = projected.share(2, 3),
                       .heads = heads,
                       .window = window,
                       .paddingKey = projection.biases().share(1, 3),
                       .paddingValue = projection.biases().share(2, 3)});
    const Tokens mixed =
        mixing(queue, attended, {.added = shortcut ? maxPooled(queue, (*shortcut)(queue, normal)) : source});
    const Tokens wide = widening(queue, secondNorm(queue, mixed), {.activation = Activation::Gelu});
    return {narrowing(queue, wide, {.added = mixed}), projected};
}

} // namespace flyaway
