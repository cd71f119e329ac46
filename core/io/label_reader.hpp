// Reads the meaning of trimaps and strokes, however they were drawn and saved.
// Each function throws an Error, without the file's name, where the meaning is not clear.
#pragma once

#include "flyaway/error.hpp"
#include "flyaway/labels.hpp"

namespace flyaway {

/// Labels of Foreground, Background and Unknown. docs/files.md lists the forms.
Picture interpretTrimap(const Picture& file);

/// Labels of Foreground, Background and Unpainted. `photo` is what they may have been painted over.
Picture interpretStrokes(const Picture& file, const Picture& photo);

/// Whether most of a picture is a copy of the photo.
bool isPaintedOver(const Picture& file, const Picture& photo);

} // namespace flyaway
