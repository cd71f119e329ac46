// The one table of sources. Menus, flags, pairing, drops, settings and projects are made from it.
#pragma once

#include <any>
#include <optional>
#include <typeindex>

#include "flyaway/document.hpp"
#include "selection/selection.hpp"

namespace flyaway {

struct PlainBackdrop;

/// What a source works from.
struct SourceInput {
    const Document& document;
    /// The photo as matting sees it.
    const Image& photo;
    /// The source's own, from one run to the next. A pipeline's copy has a copy of it.
    std::any& memory;

    /// The one object of this type in the memory.
    template <class Kept>
    Kept& kept() const {
        using ByType = std::map<std::type_index, std::any>;
        std::any& own = (memory.has_value() ? std::any_cast<ByType&>(memory) : memory.emplace<ByType>())[typeid(Kept)];
        return own.has_value() ? std::any_cast<Kept&>(own) : own.emplace<Kept>();
    }
};

/// How a source's guides are named and read.
struct GuideForm {
    enum class Content {
        Trimap,  ///< labels everywhere
        Strokes, ///< labels in a few places
        Coverage ///< white on the subject
    };

    Content content;
    /// Where it is kept.
    Picture Document::* plane;
    /// What messages call one.
    std::string_view noun;
    /// English, for the window to translate: the menu item, and a batch's choice if batches take such guides.
    const char* importLabel;
    const char* batchLabel = nullptr;
    /// The last words of the file names that mark one, in a batch's folder and in a drop.
    std::vector<std::string_view> suffixes;
    /// Whether GuideFile::maskValue counts.
    bool hasClasses = false;
    /// The plane, at the file's size. `pixels` are the file's, upright. An Error leaves out the file's name.
    Picture (*read)(const GuideFile& guide, const Picture& pixels, std::span<const Colour> palette,
                    const Picture& photo);

    bool holdsLabels() const { return content != Content::Coverage; }
};

/// The one declaration of a source.
struct SourceKind {
    /// In projects and presets.
    std::string_view name;
    /// English, for the window to translate.
    const char* label;
    /// Without dashes. With a guide they take a file and a folder. Batches do without a source that has no second one,
    /// and one that has neither is chosen only by a project.
    std::string_view flag;
    std::string_view batchFlag;
    const char* help;
    std::optional<GuideForm> guide;
    /// The document's parts that it reads, by their names. It runs again when one of them changes.
    std::vector<std::string_view> parts;
    /// The keys of the trimap's settings that apply to it.
    std::vector<std::string_view> settings;
    /// False where the painted labels are the trimap.
    bool derivesTrimap = true;
    /// Whether its parts are made by the subject finder, which needs the models.
    bool needsFinder = false;

    Selection (*select)(Queue&, const SourceInput&);
    /// For a source that has the matte already, so that nothing is solved. One float channel.
    Image (*givenMatte)(Queue&, const Document&) = nullptr;
    /// For a source that finds a plain backdrop, whose key, spill and shadow then count. It keeps what it has found.
    const PlainBackdrop& (*backdrop)(Queue&, const SourceInput&) = nullptr;

    bool reads(std::string_view part) const { return std::ranges::contains(parts, part); }
    bool uses(std::string_view setting) const { return std::ranges::contains(settings, setting); }
};

/// In the order of the menus.
std::span<const Source> allSources();
const SourceKind& kindOf(Source source);

inline const SourceKind& sourceOf(const Document& document) {
    return kindOf(document.settings.trimap.source);
}

/// Throws an Error if the source takes no file.
const GuideForm& guideFormOf(Source source);

/// workingCopy() of the input's photo, which the source keeps.
const Image& keptWorkingCopy(Queue& queue, const SourceInput& input, bool forStrokes);

} // namespace flyaway
