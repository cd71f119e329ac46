// Reads the meaning of trimaps, strokes and masks, however they were drawn and saved.
// Each function throws an Error, without the file's name, where the meaning is not clear.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/labels.hpp"

namespace flyaway {

/// The file can be read in several ways, and the user has to choose.
class Ambiguity : public Error {
public:
    Ambiguity(const std::string& message, std::vector<std::string> choices)
        : Error(message), answers(std::move(choices)) {}

    std::vector<std::string> answers;
};

bool hasLabel(const Picture& labels, Label label);

/// Labels of Foreground, Background and Unknown. docs/files.md lists the forms.
Picture interpretTrimap(const Picture& file);

/// Labels of Foreground, Background and Unpainted. `photo` is what they may have been painted over.
Picture interpretStrokes(const Picture& file, const Picture& photo);

/// Whether most of a picture is a copy of the photo.
bool isPaintedOver(const Picture& file, const Picture& photo);

/// One 8-bit channel, 255 on the subject. `value` picks a class, as a number or as #rrggbb, or is empty.
Picture interpretMask(const Picture& file, const std::string& value, bool invert);

/// The channel of a finished matte: alpha if the file has transparency, and otherwise its grey.
Picture interpretMatte(const Picture& file);

} // namespace flyaway
