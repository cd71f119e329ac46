#include "pipeline/document_parts.hpp"

#include "selection/path_sides.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

constexpr auto table = std::to_array<DocumentPart>({
    {.name = "labels",
     .plane = &Document::labels,
     .finishes = true,
     .most = static_cast<uint8_t>(Label::Unknown),
     .required = true,
     .blank = static_cast<uint8_t>(Label::Unpainted),
     .scaling = Filter::Nearest},
    {.name = "tone", .plane = &Document::tone, .finishes = true, .blank = Document::untouched},
    {.name = "hardness", .plane = &Document::hardness, .finishes = true, .blank = Document::untouched},
    {.name = "shift", .plane = &Document::shift, .finishes = true, .blank = Document::untouched},
    {.name = "smoothing", .plane = &Document::smoothing, .finishes = true, .blank = 0},
    {.name = "matte-paint", .plane = &Document::mattePaint, .finishes = true, .channels = 2, .blank = 0},
    {.name = "paths", .finishes = true},
    {.name = "colour", .plane = &Document::colour, .finishes = true, .channels = 4, .blank = 0},
    {.name = "mask", .plane = &Document::mask},
    {.name = "subject", .plane = &Document::subject, .blank = 0},
    {.name = "prompts"},
    {.name = "matte", .plane = &Document::matte, .anyDepth = true},
});

template <class Value>
const DocumentPart& partWith(Value DocumentPart::* field, Value value) {
    const auto* found = std::ranges::find(table, value, field);
    if (found == table.end()) throw std::logic_error("A part is missing from the table of a document's parts.");
    return *found;
}

} // namespace

bool DocumentPart::fits(const Format& format, Size photo) const {
    return format.size == photo && format.channels == channels && (anyDepth || format.depth == Depth::U8);
}

Picture DocumentPart::blankPlane(Size size) const {
    WritablePicture picture(Format{size, channels, Depth::U8});
    std::ranges::fill(picture.samples<uint8_t>(), blank.value());
    return picture;
}

const Marks& DocumentPart::marksIn(const Document& document) const {
    static const Marks none;
    const auto found = document.marks.find(name);
    return found == document.marks.end() ? none : found->second;
}

void DocumentPart::setMarks(Document& document, Marks marks) const {
    document.marks.erase(std::string(name));
    if (!marks.empty()) document.marks.emplace(name, std::move(marks));
}

DocumentParts documentParts() {
    return table;
}

const DocumentPart& partNamed(std::string_view name) {
    return partWith(&DocumentPart::name, name);
}

const DocumentPart& partOf(Picture Document::* plane) {
    return partWith(&DocumentPart::plane, plane);
}

PartState stateOf(const DocumentPart& part, const Document& document) {
    return {part.plane != nullptr ? (document.*part.plane).identity() : Identity(), part.marksIn(document)};
}

bool canStartFrom(Source source, const Document& document) {
    if (source == Source::Paths) return hasClosedPath(document);
    return std::ranges::all_of(kindOf(source).parts, [&](std::string_view name) {
        const DocumentPart& part = partNamed(name);
        const bool paintable = part.blank && !kindOf(source).needsFinder;
        return part.plane == nullptr || paintable || static_cast<bool>(document.*part.plane);
    });
}

} // namespace flyaway
