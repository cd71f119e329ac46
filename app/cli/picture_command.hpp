// What resize, filter and calc have in common: pictures in, one picture out.
#pragma once

#include "cli/pipes.hpp"
#include "cli/shared_options.hpp"

namespace flyaway::cli {

struct PictureCommand {
    using Operation = std::function<Image(Queue&, const std::vector<Photo>&, std::optional<Depth> depth)>;

    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    ExportSettings format;
    RunOptions run;
    PipedOutput pipe;

    /// Adds --depth, --format, --force, --device and --json.
    void addTo(std::vector<Option>& options);

    /// Reads the inputs and writes what `operation` makes of them, with the first one's metadata.
    /// `depth` is what the result will be stored at.
    int execute(const Operation& operation) const;

private:
    void write(const Operation& operation) const;
};

} // namespace flyaway::cli
