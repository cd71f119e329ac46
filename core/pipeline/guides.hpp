#pragma once

#include <vector>

#include "compute/queue.hpp"
#include "pipeline/document.hpp"

namespace flyaway {

/// What a guide follows when its photo has an orientation tag.
enum class GuideOrientation { Detect, Upright, Stored };

/// A file that says where the subject is.
struct GuideFile {
    std::filesystem::path path;
    /// Trimap, Strokes, Mask or Matte.
    Source kind = Source::Trimap;
    GuideOrientation orientation = GuideOrientation::Detect;
    /// For masks: the subject's class, and whether the subject is what is not marked.
    std::string maskValue;
    bool invertMask = false;
};

/// What a file is for, if the last word of its name says so, as in cat_mask.png and not in damask.jpg.
std::optional<Source> guideKindByName(const std::filesystem::path& path);

/// A guide cannot be read until the user says which class is the subject, or which way up it was drawn.
class GuideQuestion : public Error {
public:
    GuideQuestion(const std::filesystem::path& file, const std::string& cause, std::vector<std::string> choices)
        : Error(file, cause), answers(std::move(choices)), aboutOrientation(answers.front() == "upright") {}

    GuideFile answered(GuideFile guide, const std::string& answer) const;

    std::vector<std::string> answers;
    bool aboutOrientation;
};

/// Reads a guide, fits it to the photo, and makes it the document's source.
/// An Error names the file and the cause, and leaves the document as it was.
void importGuide(Queue& queue, const GuideFile& guide, Document& document, Notices& notices);
/// The same with its file read already, which can be done while the photo is.
void importGuide(Queue& queue, const GuideFile& guide, const Photo& file, Document& document, Notices& notices);

} // namespace flyaway
