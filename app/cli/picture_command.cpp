#include "cli/picture_command.hpp"

#include "base/stopwatch.hpp"
#include "cli/json_output.hpp"
#include "flyaway/export.hpp"
#include "flyaway/writer.hpp"

namespace flyaway::cli {

void PictureCommand::addTo(std::vector<Option>& options) {
    options.push_back(
        choiceOption("--depth", "Bits a sample, if not the input's. 32 is floating point", format.depth,
                     {{"8", ExportDepth::Eight}, {"16", ExportDepth::Sixteen}, {"32", ExportDepth::Float}}));
    run.addTo(options);
}

int PictureCommand::execute(
    const std::function<Image(Queue&, const std::vector<Photo>&, std::optional<Depth>)>& operation) const {
    const Stopwatch watch;
    const FileType& type = fileTypeOf(output);
    checkOutputPaths({&output, 1}, inputs, run.force);
    auto opening = run.openDevice();
    std::vector<Photo> photos;
    for (const auto& input : inputs) photos.emplace_back(readPhoto(input)).bytes = nullptr;
    runOnDevice(*opening.get(), [&](Queue& queue, Notices notices) {
        PendingFile file(output);
        const double read = watch.seconds();

        std::optional<Depth> depth;
        if (format.depth != ExportDepth::Same) depth = depthFor(type, format.depth, Depth::U8);
        const Image result = operation(queue, photos, depth);
        queue.finish();
        const double computed = watch.seconds();

        // These commands work on plain numbers. Only an EXR's colours are known to be linear, on either side.
        Metadata metadata = photos.front().metadata;
        const bool fromExr = lowerExtension(inputs.front()) == ".exr" && result.format.channels >= 3;
        const bool toExr = type.kind == FileType::Exr && result.format.channels >= 3;
        if (metadata.profile.empty() && !fromExr && !toExr)
            metadata.linear = depthFor(type, format.depth, result.format.depth) == Depth::F32;
        for (const Photo& photo : photos) addNotices(photo, notices);
        exportPicture(queue, file, result, metadata, format, notices);
        file.commit();
        for (const std::string& notice : notices) say("Note: " + notice);
        if (run.json) {
            const Json seconds{{"read", read},
                               {"programs", queue.loadingSeconds()},
                               {"compute", computed - read - queue.loadingSeconds()},
                               {"write", watch.seconds() - computed},
                               {"total", watch.seconds()}};
            printJson({{"output", output.string()},
                       {"width", result.size().width},
                       {"height", result.size().height},
                       {"channels", result.format.channels},
                       {"device", queue.device().info().name},
                       {"notices", notices},
                       {"seconds", seconds}});
        }
    });
    return 0;
}

} // namespace flyaway::cli
