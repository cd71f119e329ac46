// Telling whether a result was made from the inputs and settings that a batch has now.
#pragma once

#include "batch/journal.hpp"
#include "flyaway/request.hpp"

namespace flyaway {

/// Of the request's settings and of what the entry's inputs hold. Their paths and times, and the outputs, do not count.
std::string fingerprintOf(const BatchRequest& request, const JournalEntry& entry);

/// An entry of Flyaway 0.1.0 with its contents filled in, as far as the files at its paths tell. It gets today's
/// fingerprint if its own shows that they and the settings are unchanged. Other entries stay as they are.
JournalEntry withContents(JournalEntry entry, const BatchRequest& request, const Journal& journal);

} // namespace flyaway
