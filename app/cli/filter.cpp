#include "cli/picture_command.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/convolution.hpp"

namespace flyaway::cli {
namespace {

struct Arguments {
    PictureCommand command{.inputs = {{}}};
    Weights weights;
    Border border = Border::Clamp;
    int filters = 0;
};

Weights weightsOf(const Photo& file) {
    try {
        return Weights::of(file.pixels);
    } catch (const Error& failure) {
        throw Error(file.path, failure.what());
    }
}

int filter(const Arguments& arguments) {
    if (arguments.filters != 1) throw UsageError("Give exactly one of --gaussian, --disc and --kernel.");
    return arguments.command.execute([&](Queue& queue, const std::vector<Photo>& photos, std::optional<Depth> depth) {
        const Weights weights = photos.size() > 1 ? weightsOf(photos[1]) : arguments.weights;
        return convolve(queue, deepened(queue, queue.upload(photos[0].pixels), depth), weights, arguments.border);
    });
}

} // namespace

Command filterCommand() {
    const auto arguments = std::make_shared<Arguments>();
    const auto sized = [arguments](Weights (*make)(float)) {
        return [arguments, make](const std::string& text) {
            arguments->weights = make(static_cast<float>(parseNumber(text)));
            ++arguments->filters;
        };
    };
    const auto takeKernel = [arguments](const std::string& path) {
        arguments->command.inputs.emplace_back(path);
        ++arguments->filters;
    };
    std::vector<Option> options{
        textOption("in", "The picture", arguments->command.inputs[0], "FILE", true),
        textOption("out", "The result", arguments->command.output, "FILE", true),
        {"--gaussian", "A Gaussian blur", sized(Weights::gaussian), "SIGMA"},
        {"--disc", "A lens blur", sized(Weights::disc), "RADIUS"},
        {"--kernel", "A grey picture, centred on its middle pixel and not normalised", takeKernel},
        choiceOption(
            "--border", "What lies beyond the picture [clamp]", arguments->border,
            {{"zero", Border::Zero}, {"clamp", Border::Clamp}, {"mirror", Border::Mirror}, {"wrap", Border::Wrap}})};
    arguments->command.addTo(options);
    return {"filter", "Convolve a picture", options, [arguments] { return filter(*arguments); }};
}

} // namespace flyaway::cli
