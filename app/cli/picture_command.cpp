#include "cli/picture_command.hpp"

#include <utility>

#include "base/stopwatch.hpp"
#include "cli/json_output.hpp"
#include "flyaway/export.hpp"
#include "flyaway/writer.hpp"
#include "io/exr.hpp"

namespace flyaway::cli {

void PictureCommand::addTo(std::vector<Option>& options) {
    options.push_back(
        choiceOption("--depth", "Bits a sample, if not the input's. 32 is floating point", format.depth,
                     {{"8", ExportDepth::Eight}, {"16", ExportDepth::Sixteen}, {"32", ExportDepth::Float}}));
    pipe.addTo(options);
    run.addTo(options);
}

int PictureCommand::execute(const Operation& operation) const {
    checkInputs(inputs);
    PictureCommand redirected = *this;
    redirected.pipe.redirect(redirected.output, run.json);
    redirected.pipe.send([&] { redirected.write(operation); });
    return 0;
}

void PictureCommand::write(const Operation& operation) const {
    const Stopwatch watch;
    const FileType& type = fileTypeOf(output);
    checkOutputPaths({&output, 1}, inputs, run.force);
    auto opening = run.openDevice();
    std::vector<Photo> photos;
    bool startsWithExr = false;
    for (const auto& input : inputs) {
        const Bytes bytes = std::exchange(photos.emplace_back(readInput(input)).bytes, nullptr);
        if (photos.size() == 1) startsWithExr = isExr(*bytes);
    }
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
        const bool fromExr = startsWithExr && result.format.channels >= 3;
        const bool toExr = type.kind == FileType::Exr && result.format.channels >= 3;
        if (metadata.profile.empty() && !fromExr && !toExr)
            metadata.linear = depthFor(type, format.depth, result.format.depth) == Depth::F32;
        for (const Photo& photo : photos) addNotices(photo, notices);
        exportPicture(queue, file, result, metadata, format, notices);
        file.commit();
        for (const std::string& notice : notices) say("Note: " + pipe.reworded(notice));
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
}

} // namespace flyaway::cli
