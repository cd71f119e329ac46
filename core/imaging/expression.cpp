#include "flyaway/expression.hpp"

#include "imaging/operations.hpp"

namespace flyaway {
namespace {

using Node = Expression::Node;

/// The inputs in the order in which they first appear.
void collectInputs(const Node& node, std::vector<const Node*>& found) {
    if (!node.input.empty()) found.push_back(&node);
    for (const Expression& operand : node.operands) collectInputs(operand.node(), found);
}

std::vector<const Node*> inputsOf(const Expression& expression) {
    std::vector<const Node*> found;
    collectInputs(expression.node(), found);
    return found;
}

const Image& imageFor(const Node& input, const NamedImages& images) {
    const auto found = images.find(input.input);
    if (found == images.end())
        throw Error("The expression uses \"" + input.input + "\", but no picture has that name.");
    return found->second;
}

std::string literalImage(const std::string& name, const Format& format) {
    return "const Image " + name + " = {" + name + "Bytes, length, 1, " + std::to_string(format.channels) + ", " +
           std::to_string(static_cast<int>(format.depth)) + "}; ";
}

/// Writes the macros that kernels/expression.cl is built around, and gathers the kernel's arguments.
/// Names and constants never appear in the source: pictures and constants are numbered.
class Program {
public:
    Program(const Expression& expression, const NamedImages& images, const Format& result) : images_(images) {
        const std::string value = emit(expression.node(), false);
        std::string parameters;
        std::string loads = literalImage("result", result);
        std::string alpha = "1.0f";
        for (size_t i = inputs_.size(); i-- > 0;) {
            const std::string name = "in" + std::to_string(i);
            parameters.insert(0, "global uchar* " + name + "Bytes, ");
            loads.append(literalImage(name, inputs_[i].format))
                .append("const Pixels p")
                .append(name)
                .append(" = loadPixels(")
                .append(name)
                .append(", x, y); ");
            if (inputs_[i].format.hasAlpha()) alpha = "p" + name + ".alpha";
        }
        prelude_ = "#define INPUTS " + parameters + "\n#define LOAD_INPUTS " + loads + "\n#define ALPHA " + alpha +
                   "\n#define COMPUTE(channel) " + statements_ + "colour.channel = " + value + ";\n#define COLOURS " +
                   std::to_string(result.colourChannels()) + "\n";
    }

    const std::string& prelude() const { return prelude_; }
    const std::vector<Image>& inputs() const { return inputs_; }
    const std::vector<float>& reals() const { return reals_; }
    const std::vector<int64_t>& integers() const { return integers_; }

    void bind(Queue::Arguments& arguments) const {
        for (const Image& input : inputs_) arguments.add(input.buffer);
    }

private:
    /// The name of a value that holds the node's result, as an integer or as a float.
    std::string emit(const Node& node, bool asInteger) {
        if (!node.input.empty()) return emitInput(node);
        if (node.operation == nullptr) {
            reals_.push_back(static_cast<float>(node.constant));
            integers_.push_back(node.isInteger ? static_cast<int64_t>(node.constant) : 0);
            return (asInteger ? "((Longs)integers[" : "((Floats)reals[") + std::to_string(reals_.size() - 1) + "])";
        }
        const bool onIntegers = !node.operation->onIntegers.empty() &&
                                std::ranges::all_of(node.operands, [](const auto& e) { return e.node().isInteger; });
        std::vector<std::string> operands;
        operands.reserve(node.operands.size());
        for (const Expression& operand : node.operands) operands.push_back(emit(operand.node(), onIntegers));

        const std::string name = "v" + std::to_string(values_++);
        statements_ += (node.isInteger ? "const Longs " : "const Floats ") + name + " = ";
        const std::string_view code = onIntegers ? node.operation->onIntegers : node.operation->onReals;
        for (size_t i = 0; i < code.size(); ++i)
            statements_ += code[i] == '$' ? operands[code[++i] - '0'] : std::string(1, code[i]);
        statements_ += "; ";
        return node.isInteger && !asInteger ? "toFloats(" + name + ")" : name;
    }

    std::string emitInput(const Node& node) {
        const Image& image = imageFor(node, images_);
        const auto index = std::ranges::find(inputs_, image) - inputs_.begin();
        if (index == std::ssize(inputs_)) inputs_.push_back(image);
        constexpr std::array parts{".colour.channel", ".colour.r", ".colour.g", ".colour.b", ".alpha"};
        return "pin" + std::to_string(index) + parts.at(node.channel + 1);
    }

    const NamedImages& images_;
    std::vector<Image> inputs_;
    std::vector<float> reals_;
    std::vector<int64_t> integers_;
    int values_ = 0;
    std::string statements_;
    std::string prelude_;
};

} // namespace

Expression::Expression(double constant) : Expression(Node{.constant = constant}) {}

Expression Expression::whole(int64_t constant) {
    return Expression(Node{.constant = static_cast<double>(constant), .isInteger = true});
}

Expression Expression::input(std::string name, int channel) {
    return Expression(Node{.input = std::move(name), .channel = channel});
}

Expression call(std::string_view name, std::vector<Expression> operands) {
    const std::string quoted = "\"" + std::string(name) + "\"";
    std::string counts;
    for (const Operation& operation : operations()) {
        if (operation.name != name) continue;
        counts += (counts.empty() ? "" : " or ") + std::to_string(operation.operands);
        if (operation.operands != std::ssize(operands)) continue;

        const bool integers = std::ranges::all_of(operands, [](const auto& e) { return e.node().isInteger; });
        if (!integers && operation.onReals.empty())
            throw Error("expected integers for " + quoted + ": cast first, as in u8(a * 255)");
        Node node{.operation = &operation,
                  .isInteger = operation.givesInteger || (integers && !operation.onIntegers.empty())};
        for (const Expression& operand : operands) node.size += operand.node().size;
        if (node.size > Expression::mostNodes) {
            throw Error("expected no more than " + std::to_string(Expression::mostNodes) + " values and operations");
        }
        node.operands = std::move(operands);
        return Expression(std::move(node));
    }
    if (counts.empty()) throw Error("expected the name of a function, found " + quoted);
    throw Error("expected " + counts + (counts == "1" ? " argument" : " arguments") + " for " + quoted + ", found " +
                std::to_string(operands.size()));
}

Format resultFormat(const Expression& expression, const NamedImages& inputs) {
    const auto used = inputsOf(expression);
    if (inputs.empty()) throw Error("An expression needs a picture, to give the result its size.");
    if (used.empty()) return inputs.begin()->second.format;
    Format result = imageFor(*used.front(), inputs).format;
    int colours = 1;
    bool alpha = false;
    for (const Node* input : used) {
        const Format& format = imageFor(*input, inputs).format;
        result.depth = std::max(result.depth, format.depth);
        if (input->channel >= 0) continue;
        colours = std::max(colours, format.colourChannels());
        alpha |= format.hasAlpha();
    }
    return result.withChannels(colours + (alpha ? 1 : 0));
}

Image evaluate(Queue& queue, const Expression& expression, const NamedImages& inputs, const Format& format) {
    for (const Node* input : inputsOf(expression)) {
        const Format& own = imageFor(*input, inputs).format;
        if (own.size != format.size || own.planes != format.planes) {
            throw Error("The pictures of an expression need one size, but \"" + input->input + "\" is " +
                        toString(own.size) + " and another is " + toString(format.size) + ".");
        }
    }
    const Program program(expression, inputs, format);
    if (program.inputs().size() > Expression::mostInputs) {
        throw Error("An expression may use up to " + std::to_string(Expression::mostInputs) + " pictures.");
    }
    Image result = queue.image(format);
    const float cost = 0.3F + 0.05F * static_cast<float>(expression.node().size * format.channels);
    queue.launch({"expression.cl", "expression", cost, program.prelude()},
                 {{format.size.width, format.size.height * format.planes}}, program,
                 queue.upload<float>(program.reals()), queue.upload<int64_t>(program.integers()), format.size.width,
                 result.buffer);
    return result;
}

Image evaluate(Queue& queue, const Expression& expression, const NamedImages& inputs) {
    return evaluate(queue, expression, inputs, resultFormat(expression, inputs));
}

} // namespace flyaway
