#pragma once

#include "flyaway/expression.hpp"

namespace flyaway {

constexpr size_t longestExpression = 2000;
constexpr int deepestExpression = 50;

/// A mistake in an expression's text. The message gives its position and what was expected.
class ExpressionError : public Error {
public:
    /// `position` counts characters from 1.
    ExpressionError(size_t position, const std::string& cause)
        : Error("In the expression, at position " + std::to_string(position) + ": " + cause + "."),
          position_(position) {}

    size_t position() const { return position_; }

private:
    size_t position_;
};

/// Reads an expression over the pictures with these names. The syntax and precedence are those of C.
Expression parseExpression(std::string_view text, const std::vector<std::string>& names);

/// Whether a picture can go by this name: a letter or underscore, then also digits.
bool isExpressionName(std::string_view name);

} // namespace flyaway
