// Where a trimap comes from.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace flyaway {

/// What the trimap is made from. Painted labels always count. Batch folders store the numbers, so new ones go last.
enum class Source { Trimap, Strokes, Mask, PlainBackdrop, Matte, Subject, Paths };

/// By the name that projects store, such as "plain-backdrop". The Error lists the names.
Source sourceNamed(std::string_view name);

/// What a guide follows when its photo has an orientation tag.
enum class GuideOrientation { Detect, Upright, Stored };

/// A guide is a picture that says where the subject is: a trimap, strokes, a mask or a matte. This says how to read
/// one.
struct GuideFile {
    std::filesystem::path path;
    Source kind = Source::Trimap;
    GuideOrientation orientation = GuideOrientation::Detect;
    /// For masks: the subject's class, and whether the subject is what is not marked.
    std::string maskValue;
    bool invertMask = false;
};

} // namespace flyaway
