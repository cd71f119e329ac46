// Looking over a batch's results, and mending them.
#pragma once

#include "batch/journal.hpp"

namespace flyaway {

/// How much of a matte is neither solid nor clear: the mean of 4a(1 - a) over a small copy, in thousandths.
double unsurenessOf(Queue& queue, const Image& alpha);

/// From 0 to 1: what a matte and a mask do not share of what either covers.
double distanceFromMask(Queue& queue, const Image& alpha, const Picture& mask);

/// Writes a document's outputs and records them. `entry` says what they were made from.
void writeRecorded(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Journal& journal,
                   JournalEntry& entry, Notices& notices);

/// The document from which an entry's outputs were made.
Document reopen(Queue& queue, const Journal& journal, const JournalEntry& entry, Notices& notices);

/// Replaces an entry's outputs with those of a mended document, which is kept as a project.
/// The batch then counts them as finished, and leaves them alone.
void saveFix(Queue& queue, Pipeline& pipeline, Journal& journal, JournalEntry& entry, Notices& notices);

/// What the user thought of each photo, by name: true if accepted.
using Verdicts = std::map<std::string, bool>;
Verdicts readVerdicts(const Journal& journal);
void addVerdict(const Journal& journal, const std::string& name, bool accepted);
/// One name a line.
void writeAccepted(const std::filesystem::path& path, const Verdicts& verdicts);

} // namespace flyaway
