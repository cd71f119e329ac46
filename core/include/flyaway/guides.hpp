#pragma once

#include <optional>
#include <vector>

#include "flyaway/document.hpp"
#include "flyaway/queue.hpp"

namespace flyaway {

/// What a file is for, if the last word of its name says so, as in cat_mask.png and not in damask.jpg.
std::optional<Source> guideKindByName(const std::filesystem::path& path);

/// A guide cannot be read until the user says which class is the subject, or which way up it was drawn.
class GuideQuestion : public Error {
public:
    GuideQuestion(const std::filesystem::path& file, const Ambiguity& ambiguity)
        : Error(file, ambiguity.what(), ambiguity.remedy), answers(ambiguity.answers) {}

    bool isAboutOrientation() const { return remedy == Remedy::NameOrientation; }
    GuideFile answered(GuideFile guide, const std::string& answer) const;

    std::vector<std::string> answers;
};

/// Reads a guide, fits it to the photo, and makes it the document's source.
/// An Error names the file and the cause, and leaves the document as it was.
void importGuide(Queue& queue, const GuideFile& guide, Document& document, Notices& notices);
/// The same, and returns the notices.
Notices importGuide(Queue& queue, const GuideFile& guide, Document& document);
/// The same with its file read already, which can be done while the photo is.
void importGuide(Queue& queue, const GuideFile& guide, const Photo& file, Document& document, Notices& notices);

} // namespace flyaway
