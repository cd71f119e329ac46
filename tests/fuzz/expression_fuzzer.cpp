// Any text is either an expression within the limits, or refused with a position that lies in it.
#include <cmath>
#include <cstdlib>

#include "flyaway/expression_parser.hpp"
#include "imaging/operations.hpp"

namespace {

using namespace flyaway;

/// Counts the nodes, and stops at one that no kernel could be made from.
int checkedSize(const Expression::Node& node) {
    if (std::ssize(node.operands) != (node.operation != nullptr ? node.operation->operands : 0)) std::abort();
    if (node.channel < -1 || node.channel > 3 || !std::isfinite(static_cast<float>(node.constant))) std::abort();
    int size = 1;
    for (const Expression& operand : node.operands) size += checkedSize(operand.node());
    return size;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        const Expression parsed = parseExpression({reinterpret_cast<const char*>(data), size}, {"a", "photo"});
        if (checkedSize(parsed.node()) != parsed.node().size || parsed.node().size > Expression::mostNodes)
            std::abort();
    } catch (const ExpressionError& refusal) {
        if (refusal.position() < 1 || refusal.position() > size + 1) std::abort();
    }
    return 0;
}
