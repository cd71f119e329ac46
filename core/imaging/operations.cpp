#include "imaging/operations.hpp"

#include <array>

namespace flyaway {

std::span<const Operation> operations() {
    static constexpr auto table = std::to_array<Operation>({
        {"+", 2, "$0 + $1", "WRAPPING($0, +, $1)"},
        {"-", 2, "$0 - $1", "WRAPPING($0, -, $1)"},
        {"*", 2, "$0 * $1", "WRAPPING($0, *, $1)"},
        {"/", 2, "$0 / $1"},
        {"%", 2, "realRemainder($0, $1)", "wholeRemainder($0, $1)"},
        {"-", 1, "-$0", "WRAPPING((Longs)0, -, $0)"},

        {"<", 2, "TRUTH($0 < $1)", "TRUTH($0 < $1)", true},
        {"<=", 2, "TRUTH($0 <= $1)", "TRUTH($0 <= $1)", true},
        {">", 2, "TRUTH($0 > $1)", "TRUTH($0 > $1)", true},
        {">=", 2, "TRUTH($0 >= $1)", "TRUTH($0 >= $1)", true},
        {"==", 2, "TRUTH($0 == $1)", "TRUTH($0 == $1)", true},
        {"!=", 2, "TRUTH($0 != $1)", "TRUTH($0 != $1)", true},
        {"&&", 2, "TRUTH(($0 != 0.0f) & ($1 != 0.0f))", {}, true},
        {"||", 2, "TRUTH(($0 != 0.0f) | ($1 != 0.0f))", {}, true},
        {"!", 1, "TRUTH($0 == 0.0f)", {}, true},
        {"?:", 3, "$0 != 0.0f ? $1 : $2", "$0 != 0 ? $1 : $2"},

        {"&", 2, {}, "$0 & $1"},
        {"|", 2, {}, "$0 | $1"},
        {"^", 2, {}, "$0 ^ $1"},
        {"~", 1, {}, "~$0"},
        {"<<", 2, {}, "WRAPPING($0, <<, shiftCount($1))"},
        {">>", 2, {}, "$0 >> shiftCount($1)"},

        {"min", 2, "lesser($0, $1)", "min($0, $1)"},
        {"max", 2, "greater($0, $1)", "max($0, $1)"},
        {"clamp", 3, "lesser(greater($0, $1), $2)", "min(max($0, $1), $2)"},
        {"mix", 3, "$0 + ($1 - $0) * $2"},
        {"abs", 1, "absolute($0)", "asLongs(abs($0))"},
        {"absdiff", 2, "absolute($0 - $1)", "WRAPPING(max($0, $1), -, min($0, $1))"},
        {"sqr", 1, "$0 * $0", "WRAPPING($0, *, $0)"},
        {"sqrt", 1, "sqrt($0)"},
        {"pow", 2, "power($0, $1)"},
        {"floor", 1, "floor($0)"},
        {"ceil", 1, "ceil($0)"},
        {"round", 1, "rint($0)"},
        {"exp", 1, "exp($0)"},
        {"exp2", 1, "exp2($0)"},
        {"exp10", 1, "exp10($0)"},
        {"log", 1, "log($0)"},
        {"log2", 1, "log($0) * M_LOG2E_F"},
        {"log10", 1, "log10($0)"},
        {"sin", 1, "sin($0)"},
        {"cos", 1, "cos($0)"},
        {"tan", 1, "tan($0)"},
        {"asin", 1, "asin($0)"},
        {"acos", 1, "acos($0)"},
        {"atan", 1, "atan($0)"},
        {"sinh", 1, "sinh($0)"},
        {"cosh", 1, "cosh($0)"},
        {"tanh", 1, "tanh($0)"},
        {"asinh", 1, "asinh($0)"},
        {"acosh", 1, "acosh($0)"},
        {"atanh", 1, "atanh($0)"},
        {"atan2", 2, "atan2($0, $1)"},
        {"hypot", 2, "hypot($0, $1)"},
        {"magnitude", 2, "sqrt($0 * $0 + $1 * $1)"},

        {"threshold", 2, "onesWhere($0 > $1)"},
        {"threshold", 3, "$0 > $1 ? $2 : (Floats)0.0f"},
        {"threshold_inv", 2, "onesWhere(!($0 > $1))"},
        {"threshold_inv", 3, "$0 > $1 ? (Floats)0.0f : $2"},
        {"threshold_trunc", 2, "$0 > $1 ? $1 : $0"},
        {"threshold_tozero", 2, "$0 > $1 ? $0 : (Floats)0.0f"},
        {"threshold_tozero_inv", 2, "$0 > $1 ? (Floats)0.0f : $0"},

        {"u8", 1, "castReal($0, 0, UCHAR_MAX)", "castWhole($0, 0, UCHAR_MAX)", true},
        {"i8", 1, "castReal($0, SCHAR_MIN, SCHAR_MAX)", "castWhole($0, SCHAR_MIN, SCHAR_MAX)", true},
        {"u16", 1, "castReal($0, 0, USHRT_MAX)", "castWhole($0, 0, USHRT_MAX)", true},
        {"i16", 1, "castReal($0, SHRT_MIN, SHRT_MAX)", "castWhole($0, SHRT_MIN, SHRT_MAX)", true},
        {"u32", 1, "castReal($0, 0, UINT_MAX)", "castWhole($0, 0, UINT_MAX)", true},
        {"i32", 1, "castReal($0, INT_MIN, INT_MAX)", "castWhole($0, INT_MIN, INT_MAX)", true},
    });
    return table;
}

} // namespace flyaway
