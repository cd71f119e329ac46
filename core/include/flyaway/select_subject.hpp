// Cutting out with no guide.
//
//     Document document = openDocument("cat.jpg");
//     selectSubject(queue, openFinder(), document);
//     saveOutput(queue, document, Output::Cutout, "cat.png");
#pragma once

#include "flyaway/document.hpp"
#include "flyaway/models.hpp"

namespace flyaway {

/// Makes an object the document's source: the one that the prompt points at, in the upright photo's pixels, or with
/// neither a box nor a point the main subject. The document keeps the prompt and the mask, and needs the finder no
/// more. Returns the finder's doubt, from 0 to 1.
///
/// Throws NoSubject with the reason, or an Error for a prompt outside the photo, and leaves the document as it was.
float selectSubject(Queue& queue, const Finder& finder, Document& document, const Prompt& prompt = {});

} // namespace flyaway
