// photo + source -> trimap -> matte -> edge finish -> touch-ups -> cut-out -> composite
#pragma once

#include <optional>

#include "flyaway/document.hpp"
#include "flyaway/trimap.hpp"

namespace flyaway {

struct Layout;
struct PlainBackdrop;

/// Derives a document's results. Each stage keeps its last one, and runs again only when what it depends on has
/// changed. One thread uses it at a time. A copy shares the results so far.
class Pipeline {
public:
    Pipeline();
    explicit Pipeline(Document document);
    Pipeline(const Pipeline& other);
    Pipeline(Pipeline&& other) noexcept;
    Pipeline& operator=(Pipeline other) noexcept;
    ~Pipeline();

    const Document& document() const { return document_; }
    void setDocument(Document document) { document_ = std::move(document); }
    /// Keeps the solved parts from now on, for about 4 more bytes a pixel, so that a change to the labels costs only
    /// what it alters. The results are the same to the bit.
    void expectEdits();

    /// Black where it is clear, so that no result depends on colours that nobody was meant to see.
    const Image& photo(Queue& queue);
    /// The photo as matting sees it: with a curve applied, if it is linear.
    const Image& encodedPhoto(Queue& queue);
    const Trimap& trimap(Queue& queue);
    /// As it was solved or imported: one float channel. Throws MissingLabels if either side is not marked yet.
    const Image& matte(Queue& queue);
    /// With the edge settings and the touch-ups.
    const Image& finishedMatte(Queue& queue);
    /// The finished matte as the cut-out has it: limited by the photo's transparency, and with a kept shadow.
    Image alpha(Queue& queue);
    const Image& cutout(Queue& queue, std::optional<Depth> depth = {});
    Image foreground(Queue& queue, Depth depth);
    /// The subject on its backdrop as it is exported: with its outline and shadows, placed and cropped.
    const Image& composite(Queue& queue);
    /// The same without the backdrop and the shadows.
    const Image& framedCutout(Queue& queue);
    /// Where the subject and its shadow lie in what is exported. Only Flyaway's own code can look into it.
    const Layout& layout(Queue& queue);

    /// What was found, or null unless the source looks for a plain backdrop. Only Flyaway's own code can look into it.
    const PlainBackdrop* plainBackdrop(Queue& queue);

private:
    struct Stages;

    Document document_;
    std::unique_ptr<Stages> stages_;
};

} // namespace flyaway
