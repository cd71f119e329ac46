#include "flyaway/expression_parser.hpp"

#include <array>
#include <charconv>
#include <numbers>

namespace flyaway {
namespace {

struct Infix {
    std::string_view symbol;
    int precedence;
};

/// Longer symbols come before those that they start with.
constexpr auto infixes = std::to_array<Infix>({{"||", 1},
                                               {"&&", 2},
                                               {"==", 6},
                                               {"!=", 6},
                                               {"<=", 7},
                                               {">=", 7},
                                               {"<<", 8},
                                               {">>", 8},
                                               {"|", 3},
                                               {"^", 4},
                                               {"&", 5},
                                               {"<", 7},
                                               {">", 7},
                                               {"+", 9},
                                               {"-", 9},
                                               {"*", 10},
                                               {"/", 10},
                                               {"%", 10}});

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isNameLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c);
}

class Parser {
public:
    Parser(std::string_view text, const std::vector<std::string>& names) : text_(text), names_(names) {}

    Expression parse() {
        Expression result = conditional();
        if (!rest().empty()) fail("an operator or the end");
        return result;
    }

private:
    class Nesting {
    public:
        explicit Nesting(Parser& parser) : depth_(parser.depth_) {
            if (++depth_ > deepestExpression) {
                throw ExpressionError(parser.at_ + 1, "expected no more than " + std::to_string(deepestExpression) +
                                                          " levels of nesting");
            }
        }
        ~Nesting() { --depth_; }

    private:
        int& depth_;
    };

    /// The text from the next token on.
    std::string_view rest() {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return text_.substr(at_);
    }

    bool accept(std::string_view symbol) {
        if (!rest().starts_with(symbol)) return false;
        at_ += symbol.size();
        return true;
    }

    std::string_view nextWord() {
        const auto text = rest();
        return text.substr(0, std::ranges::find_if_not(text, isNameLetter) - text.begin());
    }

    [[noreturn]] void fail(const std::string& expected) {
        const auto text = rest();
        std::string found = "the end";
        if (!text.empty()) {
            const bool printable = text.front() > ' ' && text.front() <= '~';
            found = printable ? "\"" + std::string(text.substr(0, std::max<size_t>(nextWord().size(), 1))) + "\""
                              : "a character that expressions do not use";
        }
        throw ExpressionError(at_ + 1, "expected " + expected + ", found " + found);
    }

    static Expression callAt(size_t position, std::string_view name, std::vector<Expression> operands) {
        try {
            return call(name, std::move(operands));
        } catch (const Error& mismatch) {
            throw ExpressionError(position + 1, mismatch.what());
        }
    }

    Expression conditional() {
        const Nesting nesting(*this);
        Expression condition = binary(1);
        if (!accept("?")) return condition;
        const size_t position = at_ - 1;
        const Expression yes = conditional();
        if (!accept(":")) fail("\":\"");
        return callAt(position, "?:", {condition, yes, conditional()});
    }

    Expression binary(int lowestPrecedence) {
        Expression left = unary();
        while (true) {
            const auto* next =
                std::ranges::find_if(infixes, [&](const Infix& infix) { return rest().starts_with(infix.symbol); });
            if (next == infixes.end() || next->precedence < lowestPrecedence) return left;
            const size_t position = at_;
            at_ += next->symbol.size();
            left = callAt(position, next->symbol, {left, binary(next->precedence + 1)});
        }
    }

    Expression unary() {
        for (const std::string_view symbol : {"-", "!", "~", "+"}) {
            if (!accept(symbol)) continue;
            const size_t position = at_ - 1;
            const Nesting nesting(*this);
            return symbol == "+" ? unary() : callAt(position, symbol, {unary()});
        }
        if (accept("(")) {
            Expression inner = conditional();
            if (!accept(")")) fail("\")\"");
            return inner;
        }
        const auto text = rest();
        if (!text.empty() && (isDigit(text.front()) || text.front() == '.')) return number();
        if (nextWord().empty()) fail("a number, a name or \"(\"");
        return named();
    }

    Expression number() {
        const char* end = text_.data() + text_.size();
        const bool hexadecimal = accept("0x");
        const char* start = text_.data() + at_;
        uint32_t whole = 0;
        double real = 0;
        const auto asWhole = std::from_chars(start, end, whole, hexadecimal ? 16 : 10);
        const auto asReal = hexadecimal ? asWhole : std::from_chars(start, end, real);
        if (asReal.ec != std::errc() || real > 3e38)
            fail(hexadecimal ? "up to 8 hexadecimal digits" : "a number below 3e38");
        at_ = asReal.ptr - text_.data();
        return asWhole.ec == std::errc() && asWhole.ptr == asReal.ptr ? Expression::whole(whole) : Expression(real);
    }

    Expression named() {
        const std::string name(nextWord());
        const size_t position = at_;
        at_ += name.size();
        if (accept("(")) {
            std::vector<Expression> operands{conditional()};
            while (accept(",")) operands.push_back(conditional());
            if (!accept(")")) fail(R"x("," or ")")x");
            return callAt(position, name, std::move(operands));
        }
        if (std::ranges::contains(names_, name)) return Expression::input(name, accept(".") ? channel() : -1);
        if (name == "pi") return std::numbers::pi;
        std::string known;
        for (const auto& each : names_) known += (known.empty() ? "" : ", ") + each;
        at_ = position;
        fail("a function or the name of a picture (" + known + ")");
    }

    int channel() {
        const size_t index =
            nextWord().size() == 1 ? std::string_view("rgba").find(nextWord()) : std::string_view::npos;
        if (index == std::string_view::npos) fail("a channel (r, g, b or a)");
        ++at_;
        return static_cast<int>(index);
    }

    std::string_view text_;
    const std::vector<std::string>& names_;
    size_t at_ = 0;
    int depth_ = 0;
};

} // namespace

Expression parseExpression(std::string_view text, const std::vector<std::string>& names) {
    if (text.size() > longestExpression) {
        throw ExpressionError(longestExpression + 1,
                              "expected no more than " + std::to_string(longestExpression) + " characters");
    }
    return Parser(text, names).parse();
}

bool isExpressionName(std::string_view name) {
    return !name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, isNameLetter);
}

} // namespace flyaway
