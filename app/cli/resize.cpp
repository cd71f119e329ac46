#include "flyaway/resize.hpp"

#include "cli/picture_command.hpp"
#include "flyaway/convert.hpp"

namespace flyaway::cli {

Command resizeCommand() {
    struct Arguments {
        PictureCommand command{.inputs = {{}}};
        Size size;
        ResizeOptions resize;
        bool aliased = false;
    };
    const auto arguments = std::make_shared<Arguments>();
    std::vector<Option> options{
        textOption("in", "The picture", arguments->command.inputs[0], "FILE", true),
        textOption("out", "The result", arguments->command.output, "FILE", true),
        {"--size", "The result's size", [arguments](const std::string& text) { arguments->size = parseSize(text); },
         "WxH", true},
        choiceOption("--filter", "The filter [bicubic]", arguments->resize.filter,
                     {{"nearest", Filter::Nearest}, {"bilinear", Filter::Bilinear}, {"bicubic", Filter::Bicubic}}),
        switchOption("--align-corners", "Map the middles of the corner pixels onto each other",
                     arguments->resize.alignCorners),
        switchOption("--no-antialias", "Do not widen the filter when shrinking", arguments->aliased)};
    arguments->command.addTo(options);
    const auto operation = [arguments](Queue& queue, const std::vector<Photo>& photos, std::optional<Depth> depth) {
        arguments->resize.antialias = !arguments->aliased;
        const Image source = deepened(queue, queue.upload(photos[0].pixels), depth);
        const Image result = resize(queue, source, arguments->size, arguments->resize);
        const bool copied = arguments->resize.filter == Filter::Nearest || source.size() == result.size();
        return copied ? withoutHiddenColours(queue, result, result.format.depth) : result;
    };
    return {"resize", "Resize a picture", options,
            [arguments, operation] { return arguments->command.execute(operation); }};
}

} // namespace flyaway::cli
