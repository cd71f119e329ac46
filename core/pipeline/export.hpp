#pragma once

#include <list>

#include "io/writer.hpp"
#include "pipeline/guides.hpp"
#include "pipeline/pipeline.hpp"

namespace flyaway {

enum class Output { Alpha, Cutout, Foreground, Composite, Trimap, Layers, Project };

struct OutputKind {
    Output output;
    /// In --outputs and in file names.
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

/// Computes and writes the outputs, none of which is under its final name yet.
std::list<PendingFile> prepareOutputs(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files,
                                      Notices& notices);

/// The same, and commits them once all are whole.
void exportOutputs(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Notices& notices);

/// A picture in the colours and the depth of a file, with the metadata that then describes it.
Photo deliver(Queue& queue, const std::filesystem::path& path, Image image, Metadata metadata,
              const ExportSettings& settings, Notices& notices);

/// Writes any picture as the file's type wants it: at a depth that it holds, and linear if it is an EXR.
void exportPicture(Queue& queue, const PendingFile& file, const Image& image, const Metadata& metadata,
                   const ExportSettings& settings, Notices& notices);

} // namespace flyaway
