#include "cli/picture_command.hpp"
#include "flyaway/expression_parser.hpp"

namespace flyaway::cli {
namespace {

struct Arguments {
    PictureCommand command;
    std::string text;
    std::vector<std::string> names;
};

Expression parse(const Arguments& arguments) {
    try {
        return parseExpression(arguments.text, arguments.names);
    } catch (const ExpressionError& mistake) {
        constexpr size_t context = 60;
        const size_t start = mistake.position() > context ? mistake.position() - context : 0;
        throw Error(std::string(mistake.what()) + "\n  " + arguments.text.substr(start, 2 * context) + "\n  " +
                    std::string(mistake.position() - 1 - start, ' ') + "^");
    }
}

int calc(const Arguments& arguments) {
    const Expression expression = parse(arguments);
    return arguments.command.execute([&](Queue& queue, const std::vector<Photo>& photos, std::optional<Depth> depth) {
        NamedImages images;
        for (size_t i = 0; i < photos.size(); ++i) {
            if (photos[i].pixels.size() != photos[0].pixels.size()) {
                throw Error(photos[i].path, "it is " + toString(photos[i].pixels.size()) + ", and " +
                                                photos[0].path.string() + " is " + toString(photos[0].pixels.size()));
            }
            images[arguments.names[i]] = queue.upload(photos[i].pixels);
        }
        const Format format = resultFormat(expression, images);
        return evaluate(queue, expression, images, format.with(depth.value_or(format.depth)));
    });
}

} // namespace

Command calcCommand() {
    const auto arguments = std::make_shared<Arguments>();
    const auto takePicture = [arguments](const std::string& text) {
        const size_t equals = text.find('=');
        const std::string name = text.substr(0, equals);
        if (equals == std::string::npos || !isExpressionName(name))
            throw Error("expected NAME=FILE, with a name of letters, digits and underscores");
        if (std::ranges::contains(arguments->names, name)) throw Error("another picture has this name");
        arguments->names.push_back(name);
        arguments->command.inputs.emplace_back(text.substr(equals + 1));
    };
    std::vector<Option> options{textOption("expression", "A formula of the pictures, whose values run from 0 to 1",
                                           arguments->text, "TEXT", true),
                                {"pictures", "The pictures and their names", takePicture, "NAME=FILE", true, true},
                                textOption("-o,--output", "The result", arguments->command.output, "FILE", true)};
    arguments->command.addTo(options);
    return {"calc", "Compute an expression for each pixel", options, [arguments] { return calc(*arguments); }};
}

} // namespace flyaway::cli
