// Looking over a batch's results, and mending them.
#pragma once

#include "batch/journal.hpp"
#include "flyaway/models.hpp"

namespace flyaway {

/// How much of a matte is neither solid nor clear: the mean of 4a(1 - a) over a small copy, in thousandths.
double unsurenessOf(Queue& queue, const Image& alpha);

/// From 0 to 1: what a matte and a mask do not share of what either covers.
double distanceFromMask(Queue& queue, const Image& alpha, const Picture& mask);

bool samePixels(const Picture& first, const Picture& second);

/// Writes a document's outputs and records them. `entry` says what they were made from. `check` may throw to keep them
/// from taking their names. A verdict on the photo holds on if their pixels are as they were.
void writeRecorded(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Journal& journal,
                   JournalEntry& entry, Notices& notices, const std::function<void()>& check);

/// A fix keeps the backdrop that it has, unless the batch was given another since.
bool takesBatchBackdrop(const JournalEntry& entry, const Document& document);

/// Whether it is set to start from a selected subject, and has none yet.
bool lacksSubject(const Document& document);

/// The document from which an entry's outputs were made. A subject is found again, with the models in that folder.
Document reopen(Queue& queue, const Journal& journal, const JournalEntry& entry, Notices& notices,
                const std::filesystem::path& models = modelsFolder());

/// Replaces an entry's outputs with those of a mended document, which is kept as a project.
/// The batch then counts them as finished, and makes any later ones from that project.
void saveFix(Queue& queue, Pipeline& pipeline, Journal& journal, JournalEntry& entry, Notices& notices);

/// What the user thought of each photo's present result, by name: true if accepted.
using Verdicts = std::map<std::string, bool>;
Verdicts readVerdicts(const Journal& journal);
/// One name a line.
void writeAccepted(const std::filesystem::path& path, const Verdicts& verdicts);

} // namespace flyaway
