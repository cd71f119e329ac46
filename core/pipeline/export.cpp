#include "flyaway/export.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/expression.hpp"
#include "flyaway/project.hpp"
#include "flyaway/resize.hpp"
#include "flyaway/writer.hpp"
#include "io/colour_profile.hpp"
#include "pipeline/composite.hpp"
#include "pipeline/layers.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

bool needsMatte(const OutputFile& file) {
    return file.output != Output::Trimap && file.output != Output::Project;
}

/// An EXR is always mixed in linear light, so its alpha and its colours have to be right for that.
Pipeline mixingLight(Pipeline pipeline) {
    Document document = pipeline.document();
    document.settings.blend = BlendSpace::Linear;
    pipeline.setDocument(std::move(document));
    return pipeline;
}

bool mixesOnlyLight(std::span<const OutputFile> files) {
    return std::ranges::any_of(files, needsMatte) && std::ranges::all_of(files, [](const OutputFile& file) {
               return !needsMatte(file) || fileTypeOf(file.path).kind == FileType::Exr;
           });
}

void addNoticesOfFiles(const Document& document, Notices& notices) {
    addNotices(document.photo, notices);
    if (document.settings.backdrop.kind == BackdropKind::Picture) addNotices(document.backdrop, notices);
}

class Exporter {
public:
    /// All outputs have the same layout, which is that of the EXRs if `onlyLight`.
    Exporter(Queue& queue, Pipeline& pipeline, bool onlyLight, Notices& notices)
        : queue_(queue),
          pipeline_(pipeline),
          notices_(notices),
          settings_(pipeline.document().settings.output),
          photo_(pipeline.document().photo),
          onlyLight_(onlyLight) {}

    void write(Output output, const PendingFile& file) {
        if (output == Output::Project) return writeProject(file, pipeline_.document());
        if (output == Output::Layers) {
            Scene scene = sceneOf(pipeline_, workingDepth(fileTypeOf(file.target())));
            return writeLayers(queue_, file, scene, photo_.metadata, settings_, notices_);
        }
        const Photo made = render(output, file.target());
        writePicture(queue_.progress(), file, made.pixels, made.metadata, static_cast<int>(settings_.quality));
    }

    /// As a file of this name is to hold it.
    Photo render(Output output, const fs::path& name) {
        const FileType& type = fileTypeOf(name);
        if (output == Output::Trimap)
            return asData(drawTrimap(queue_, pipeline_.trimap(queue_).labels(), type.leastDepth));
        if (output == Output::Alpha) return asData(convert(queue_, fitAlpha(pipelineFor(type)), 1, storedDepth(type)));
        return deliver(queue_, name, coloursOf(pipelineFor(type), output, workingDepth(type)), photo_.metadata,
                       settings_, notices_);
    }

private:
    /// The cut-out, the foreground or the composite, framed.
    Image coloursOf(Pipeline& from, Output output, Depth depth) {
        if (output == Output::Foreground) return fit(from.foreground(queue_, depth), true);
        Scene scene = sceneOf(from, depth);
        return output == Output::Cutout ? scene.cutout() : scene.composite();
    }

    Scene sceneOf(Pipeline& from, Depth depth) {
        const Subject subject{from.cutout(queue_, depth), from.photo(queue_), Rect::of(photo_.pixels.size())};
        return {queue_, from.document(), layout(), subject, framing()};
    }

    Pipeline& linear() { return linear_ ? *linear_ : linear_.emplace(mixingLight(pipeline_)); }
    Pipeline& pipelineFor(const FileType& type) { return type.kind == FileType::Exr ? linear() : pipeline_; }

    Depth storedDepth(const FileType& type) const {
        return depthFor(type, settings_.depth, photo_.pixels.format().depth);
    }

    /// Colours that are still to be converted keep their precision.
    Depth workingDepth(const FileType& type) const {
        const bool converted = settings_.depth == ExportDepth::Same || photo_.metadata.linear || settings_.toSrgb;
        return converted ? std::max(storedDepth(type), photo_.pixels.format().depth) : storedDepth(type);
    }

    const Layout& layout() {
        if (!layout_) layout_ = (onlyLight_ ? linear() : pipeline_).layout(queue_);
        return *layout_;
    }

    const Framing& framing() { return layout().framing; }

    Image fit(const Image& image, bool repeatBorder = false) {
        return resizeFrame(queue_, image, framing().frame, framing().size, repeatBorder);
    }

    /// Bicubic resizing overshoots.
    Image fitAlpha(Pipeline& from) {
        const Image alpha = from.alpha(queue_);
        if (framing().frame.size() == framing().size) return fit(alpha);
        return evaluate(queue_, call("clamp", {Expression::input("a"), 0.0, 1.0}), {{"a", fit(alpha)}});
    }

    /// Mattes and trimaps are numbers, not colours: they get no profile and no curve.
    Photo asData(const Image& image) {
        Metadata metadata = photo_.metadata;
        metadata.profile.clear();
        return {queue_.download(image), metadata};
    }

    Queue& queue_;
    Pipeline& pipeline_;
    Notices& notices_;
    const ExportSettings& settings_;
    const Photo& photo_;
    bool onlyLight_;
    std::optional<Layout> layout_;
    std::optional<Pipeline> linear_;
};

} // namespace

Photo deliver(Queue& queue, const fs::path& path, Image image, Metadata metadata, const ExportSettings& settings,
              Notices& notices) {
    const FileType& type = fileTypeOf(path);
    const Depth depth = depthFor(type, settings.depth, image.format.depth);
    if (depth < image.format.depth && settings.depth == ExportDepth::Same) {
        notices.push_back(path.string() + " has " + std::to_string(8 * static_cast<int>(depth)) +
                          " bits a sample, the most that " + std::string(type.name) + " holds.");
    }
    const bool exr = type.kind == FileType::Exr;
    const bool coarser = depth < image.format.depth;
    // WebP has no grey, so a grey profile would not describe it.
    const bool suits = profileSuits(metadata.profile, type.kind == FileType::Webp ? 3 : image.format.channels);
    if (!metadata.profile.empty() && (settings.toSrgb || exr || !suits)) {
        if (profileSuits(metadata.profile, image.format.channels)) {
            const Picture wide = queue.download(deepened(queue, image, depth));
            image = queue.upload(convertProfile(queue.progress(), wide, metadata.profile, {}));
            metadata.linear = false;
        }
        metadata.profile.clear();
    }
    if (exr && !metadata.linear) image = decodeLight(queue, image);
    // Without a profile, whole numbers are read as sRGB, and floats as linear.
    if (metadata.linear && metadata.profile.empty() && depth != Depth::F32)
        image = encodeLight(queue, image, image.format.channels, depth);
    // Linear light would show bands in fewer bits.
    if (metadata.linear && !metadata.profile.empty() && depth < image.format.depth) {
        image = encodeLight(queue, image, image.format.channels, depth);
        metadata.profile = withSrgbCurve(metadata.profile);
        metadata.linear = false;
    }
    const bool unmarkedFloats = !exr && !metadata.linear && depth == Depth::F32;
    const bool encodedSrgb = !exr && (!metadata.linear || depth != Depth::F32);
    if (metadata.profile.empty() && image.format.channels >= 3 && (unmarkedFloats || (settings.toSrgb && encodedSrgb)))
        metadata.profile = srgbProfile();
    // A faint alpha may round to 0.
    image = coarser ? withoutHiddenColours(queue, image, depth) : convert(queue, image, image.format.channels, depth);
    return {queue.download(image), metadata};
}

Image solveFor(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files) {
    if (!mixesOnlyLight(files)) return pipeline.matte(queue);
    Pipeline linear = mixingLight(pipeline);
    Image matte = linear.matte(queue);
    linear.setDocument(pipeline.document());
    pipeline = std::move(linear);
    return matte;
}

std::list<PendingFile> prepareOutputs(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files,
                                      Notices& notices) {
    checkOutputTypes(files, pipeline.document().settings.output);
    std::list<PendingFile> pending;
    // A folder that cannot be written shows before the work is done.
    for (const OutputFile& file : files) pending.emplace_back(file.path);
    if (std::ranges::any_of(files, needsMatte)) solveFor(queue, pipeline, files);
    addNoticesOfFiles(pipeline.document(), notices);
    Exporter exporter(queue, pipeline, mixesOnlyLight(files), notices);
    auto next = pending.begin();
    for (const OutputFile& file : files) {
        const Progress::Step step(queue.progress(), 0.25F / static_cast<float>(files.size()));
        exporter.write(file.output, *next++);
    }
    queue.progress().throwIfStopped();
    return pending;
}

void exportOutputs(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Notices& notices) {
    for (PendingFile& file : prepareOutputs(queue, pipeline, files, notices)) file.commit();
}

Notices saveOutput(Queue& queue, const Document& document, Output output, const fs::path& path) {
    checkOutputPaths({&path, 1}, std::array{document.photo.path, document.backdrop.path}, true);
    Pipeline pipeline(document);
    Notices notices;
    exportOutputs(queue, pipeline, std::array{OutputFile{output, path}}, notices);
    return notices;
}

Picture renderOutput(Queue& queue, Pipeline& pipeline, Output output, Notices& notices) {
    if (!kindOf(output).extension.empty()) throw Error("Layers and projects can only be written to files.");
    addNoticesOfFiles(pipeline.document(), notices);
    return Exporter(queue, pipeline, false, notices).render(output, "result.tif").pixels;
}

void exportPicture(Queue& queue, const PendingFile& file, const Image& image, const Metadata& metadata,
                   const ExportSettings& settings, Notices& notices) {
    const Photo delivered = deliver(queue, file.target(), image, metadata, settings, notices);
    writePicture(queue.progress(), file, delivered.pixels, delivered.metadata, static_cast<int>(settings.quality));
}

} // namespace flyaway
