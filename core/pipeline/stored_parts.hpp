// A document's planes and marks as the entries of a project.
#pragma once

#include "io/archive.hpp"
#include "pipeline/document_parts.hpp"

namespace flyaway {

/// An entry for each part that the document has.
std::map<std::string, Bytes> entriesOf(const Document& document, DocumentParts parts);

/// Adds them to a document that has its photo. An Error names `path`.
void readParts(const Archive& archive, const std::filesystem::path& path, Document& document, DocumentParts parts);

} // namespace flyaway
