#pragma once

#include <list>

#include "flyaway/guides.hpp"
#include "flyaway/outputs.hpp"
#include "flyaway/pipeline.hpp"

namespace flyaway {

/// The solved matte that the outputs are made from, which the pipeline keeps for them. If all are EXRs, it is the one
/// for linear light.
Image solveFor(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files);

/// Computes and writes the outputs, none of which is under its final name yet.
std::list<PendingFile> prepareOutputs(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files,
                                      Notices& notices);

/// The same, and commits them once all are whole.
void exportOutputs(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Notices& notices);

/// Computes and writes one output, with the photo's profile and tags, in the type that the name's extension says.
/// It replaces any file but the photo and the backdrop.
Notices saveOutput(Queue& queue, const Document& document, Output output, const std::filesystem::path& path);

/// An output's pixels, as a TIFF of it would hold them. Not for layers or a project.
Picture renderOutput(Queue& queue, Pipeline& pipeline, Output output, Notices& notices);

/// A picture in the colours and the depth of a file, with the metadata that then describes it.
Photo deliver(Queue& queue, const std::filesystem::path& path, Image image, Metadata metadata,
              const ExportSettings& settings, Notices& notices);

/// Writes any picture as the file's type wants it: at a depth that it holds, and linear if it is an EXR.
void exportPicture(Queue& queue, const PendingFile& file, const Image& image, const Metadata& metadata,
                   const ExportSettings& settings, Notices& notices);

} // namespace flyaway
