// Per-pixel expressions. Each runs as one kernel. docs/expressions.md defines the operations.
//
//     const Expression a = Expression::input("a");
//     const Expression steeper = call("clamp", {(a - 0.1) / 0.8, 0, 1});
//     Image result = evaluate(queue, steeper, {{"a", matte}});
#pragma once

#include <map>
#include <string>
#include <vector>

#include "flyaway/queue.hpp"

namespace flyaway {

struct Operation;

/// A formula over named pictures. It is a value: combining expressions changes none of them.
class Expression {
public:
    static constexpr int mostNodes = 1000;
    static constexpr int mostInputs = 16;

    /// Constants reach the kernel as data, so an expression with other constants is not compiled again.
    Expression(double constant);
    Expression(int constant) : Expression(whole(constant)) {}
    static Expression whole(int64_t constant);
    /// A picture. With a channel from 0 to 3, its red, green, blue or alpha alone.
    static Expression input(std::string name, int channel = -1);

    struct Node {
        /// Null for a constant or an input.
        const Operation* operation = nullptr;
        std::vector<Expression> operands;
        std::string input;
        int channel = -1;
        double constant = 0;
        bool isInteger = false;
        int size = 1;
    };
    explicit Expression(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}
    const Node& node() const { return *node_; }

private:
    std::shared_ptr<const Node> node_;
};

/// Any function or operator, by its name in text: call("pow", {a, 2}), call("<<", {n, 3}), call("?:", {c, a, b}).
/// Throws an Error for an unknown name or operands that don't suit it.
Expression call(std::string_view name, std::vector<Expression> operands);

#define FLYAWAY_BINARY_OPERATOR(symbol)                                           \
    inline Expression operator symbol(const Expression& a, const Expression& b) { \
        return call(#symbol, {a, b});                                             \
    }
FLYAWAY_BINARY_OPERATOR(+)
FLYAWAY_BINARY_OPERATOR(-)
FLYAWAY_BINARY_OPERATOR(*)
FLYAWAY_BINARY_OPERATOR(/)
FLYAWAY_BINARY_OPERATOR(%)
FLYAWAY_BINARY_OPERATOR(<)
FLYAWAY_BINARY_OPERATOR(<=)
FLYAWAY_BINARY_OPERATOR(>)
FLYAWAY_BINARY_OPERATOR(>=)
FLYAWAY_BINARY_OPERATOR(&)
FLYAWAY_BINARY_OPERATOR(|)
FLYAWAY_BINARY_OPERATOR(^)
FLYAWAY_BINARY_OPERATOR(<<)
FLYAWAY_BINARY_OPERATOR(>>)
#undef FLYAWAY_BINARY_OPERATOR

inline Expression operator-(const Expression& a) {
    return call("-", {a});
}

using NamedImages = std::map<std::string, Image>;

/// The channels and depth of evaluate()'s result: the most of any input that the expression uses.
Format resultFormat(const Expression& expression, const NamedImages& inputs);

/// The expression for each colour channel of pictures of one size. Grey stands in for every colour.
/// The result takes its alpha, if it has one, from the first input in the expression that has alpha.
Image evaluate(Queue& queue, const Expression& expression, const NamedImages& inputs, const Format& format);
Image evaluate(Queue& queue, const Expression& expression, const NamedImages& inputs);

} // namespace flyaway
