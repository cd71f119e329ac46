#pragma once

#include <span>
#include <string_view>

namespace flyaway {

/// One function or operator of expressions. This table is the only source of kernel text.
struct Operation {
    std::string_view name;
    int operands = 1;
    /// OpenCL C over lanes of floats, with $0, $1 and $2 for the operands. Empty if it takes only integers.
    std::string_view onReals;
    /// The same over 64-bit integers, used when all operands are integers. Empty if they are converted first.
    std::string_view onIntegers;
    /// Whether onReals gives an integer too.
    bool givesInteger = false;
};

std::span<const Operation> operations();

} // namespace flyaway
