// photo + labels -> trimap -> matte -> edge finish -> touch-ups -> cut-out -> composite
//
//     const Device device;
//     Queue queue(device);
//     Document document = Document::of(readPhoto("cat.jpg"));
//     Notices notices;
//     importGuide(queue, {"cat_trimap.png"}, document, notices);
//     Pipeline pipeline(document);
//     savePicture("cat.png", queue.download(pipeline.cutout(queue)));
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "matting/foreground.hpp"
#include "matting/trimap.hpp"
#include "pipeline/document.hpp"
#include "selection/plain_backdrop.hpp"

namespace flyaway {

/// There is no matte yet because foreground or background has not been marked.
class MissingLabels : public Error {
public:
    explicit MissingLabels(Label label)
        : Error(label == Label::Foreground ? "No foreground is marked." : "No background is marked."), missing(label) {}

    Label missing;
};

/// Derives a document's results. Each stage keeps its last one, and runs again only when what it depends on has
/// changed. One thread uses it at a time. A copy shares the results so far.
class Pipeline {
public:
    Pipeline() = default;
    explicit Pipeline(Document document) : document_(std::move(document)) {}

    const Document& document() const { return document_; }
    void setDocument(Document document) { document_ = std::move(document); }

    /// The size of the document against the photo that it is a copy of, if it is one.
    float scale = 1;

    /// Black where it is clear, so that no result depends on colours that nobody was meant to see.
    const Image& photo(Queue& queue);
    const Trimap& trimap(Queue& queue);
    /// As it was solved or imported: one float channel.
    const Image& matte(Queue& queue);
    /// With the edge settings and the touch-ups.
    const Image& finishedMatte(Queue& queue);
    /// The finished matte as the cut-out has it: limited by the photo's transparency, and with a kept shadow.
    Image alpha(Queue& queue);
    const Image& cutout(Queue& queue, std::optional<Depth> depth = {});
    Image foreground(Queue& queue, Depth depth);
    const Image& composite(Queue& queue);

    /// The photo as matting sees it: with a curve applied, if it is linear.
    const Image& encodedPhoto(Queue& queue);
    /// What was found, when the source is a plain backdrop.
    const PlainBackdrop* plainBackdrop(Queue& queue);
    /// Gives a copy of a document what was found in the whole photo.
    void assumeBackdrop(std::optional<PlainBackdrop> backdrop) { assumedBackdrop_ = std::move(backdrop); }

    /// The time that each stage has taken so far, without loading programs.
    const std::map<std::string, double>& seconds() const { return seconds_; }

private:
    template <class Value, class... Key>
    struct Stage {
        std::optional<std::tuple<Key...>> key;
        std::optional<Value> value;
    };

    /// The time goes under `name`, which is null for a stage within another.
    template <class Value, class... Key, class Make>
    const Value& run(Queue& queue, const char* name, float share, Stage<Value, Key...>& stage,
                     const std::type_identity_t<std::tuple<Key...>>& key, const Make& make);

    Image makeLabels(Queue& queue);
    Image solve(Queue& queue);
    Image keptShadow(Queue& queue);
    Image withoutSpill(Queue& queue, const Image& colours);
    ForegroundOptions foregroundOptions(Depth depth) const;

    Document document_;
    std::optional<PlainBackdrop> assumedBackdrop_;
    std::map<std::string, double> seconds_;
    Stage<Image, Picture> photo_;
    Stage<Image, Image> encodedPhoto_;
    Stage<Image, Image, bool> workingCopy_;
    Stage<PlainBackdrop, Image, Picture, PlainBackdropOptions> backdrop_;
    Stage<Trimap, Image, Picture, Picture, TrimapSettings> trimap_;
    Stage<Image, Image, Picture, Quality, BlendSpace> matte_;
    Stage<Image, Image, EdgeSettings> edge_;
    Stage<Image, Image, Picture, Picture> touchedUp_;
    Stage<Image, Image, Image, Depth, bool, Blending, ShadowUse> cutout_;
    Stage<Image, Image, BackdropSettings, Picture> composite_;
};

} // namespace flyaway
