#include "flyaway/outputs.hpp"

#include <set>

#include "base/translatable.hpp"

namespace flyaway {

namespace fs = std::filesystem;

Depth depthFor(const FileType& type, ExportDepth wanted, Depth own) {
    constexpr std::array depths{Depth::U8, Depth::U16, Depth::F32};
    return wanted == ExportDepth::Same ? type.nearestDepth(own) : depths.at(static_cast<size_t>(wanted) - 1);
}

std::span<const OutputKind> outputKinds() {
    static constexpr auto kinds = std::to_array<OutputKind>({
        {Output::Alpha, "alpha", "alpha", tr("Matte (mask)"), tr("The matte, as one grey channel")},
        {Output::Cutout, "cutout", "cutout", tr("Cut-out"), tr("The subject on transparency")},
        {Output::Foreground, "foreground", "foreground", tr("Colours without the mask"),
         tr("The subject's clean colours, without transparency, for a layer that has the matte as its mask")},
        {Output::Composite, "composite", "composite", tr("Composite"), tr("The subject on the backdrop")},
        {Output::Trimap, "trimap", "save-trimap", tr("Trimap"),
         tr("The trimap, as 0, 128 and 255, at the photo's size")},
        {Output::Layers, "layers", "layers", tr("Layered PSD"),
         tr("The masked subject over the whole photo. This one keeps the background"), ".psd"},
        {Output::Project, "project", "save-project", tr("Project"),
         tr("The photo, labels and settings. This one keeps the background"), ".flyaway"},
    });
    return kinds;
}

const OutputKind& kindOf(Output output) {
    return outputKinds()[static_cast<size_t>(output)];
}

Output outputNamed(std::string_view name) {
    std::string names;
    for (const OutputKind& kind : outputKinds()) {
        if (kind.name == name) return kind.output;
        names.append(names.empty() ? "" : ", ").append(kind.name);
    }
    throw Error("there is no output \"" + std::string(name) + "\". The outputs are " + names);
}

void checkOutputPaths(std::span<const fs::path> outputs, std::span<const fs::path> inputs, bool replace) {
    std::set<fs::path> seen;
    std::error_code absent;
    for (const fs::path& output : outputs) {
        for (const fs::path& input : inputs) {
            if (fs::equivalent(output, input, absent))
                throw Error(output, "an output may not replace the input " + input.string());
        }
        if (!seen.insert(fs::weakly_canonical(fs::absolute(output), absent)).second)
            throw Error(output, "two outputs have this name");
        if (!replace && fs::exists(output, absent)) throw Error(output, "it exists already", Remedy::Replace);
    }
}

void checkOutputTypes(std::span<const OutputFile> files, const ExportSettings& settings) {
    for (const auto& [output, path] : files) {
        const std::string_view only = kindOf(output).extension;
        if (!only.empty() && lowerExtension(path) != only)
            throw Error(path, "the name has to end in " + std::string(only));
        if (output == Output::Project) continue;
        const FileType& type = fileTypeOf(path);
        if (type.kind == FileType::Psd && output != Output::Layers)
            throw Error(path, "only the layered export can be a Photoshop file", Remedy::ExportLayers);
        if (output == Output::Trimap) continue;
        checkWritable(path, {{1, 1}, output == Output::Cutout ? 4 : 3, depthFor(type, settings.depth, Depth::U8)});
    }
}

} // namespace flyaway
