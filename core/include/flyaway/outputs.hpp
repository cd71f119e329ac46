// What can be exported, and the checks that come before any work.
#pragma once

#include "flyaway/settings.hpp"
#include "flyaway/writer.hpp"

namespace flyaway {

enum class Output { Alpha, Cutout, Foreground, Composite, Trimap, Layers, Project };

struct OutputKind {
    Output output;
    /// In a batch's list of outputs, and in file names.
    std::string_view name;
    /// The flag of `matte`.
    std::string_view flag;
    /// English, for the window to translate.
    const char* label;
    const char* help;
    /// The one extension that it has, if it has no choice.
    std::string_view extension;
};

std::span<const OutputKind> outputKinds();
const OutputKind& kindOf(Output output);
/// The Error lists the names.
Output outputNamed(std::string_view name);

/// The depth that a picture of depth `own` is stored at.
Depth depthFor(const FileType& type, ExportDepth wanted, Depth own);

struct OutputFile {
    Output output;
    std::filesystem::path path;
};

/// Throws an Error if an output is an input under any name, if two outputs are one file, or, without `replace`, if one
/// exists already.
void checkOutputPaths(std::span<const std::filesystem::path> outputs, std::span<const std::filesystem::path> inputs,
                      bool replace);

/// Throws an Error if a file's type cannot hold its output, as far as can be known without the photo.
void checkOutputTypes(std::span<const OutputFile> files, const ExportSettings& settings);

} // namespace flyaway
