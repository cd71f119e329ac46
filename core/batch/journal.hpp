#pragma once

#include <fstream>
#include <mutex>
#include <unordered_map>

#include "base/pending_file.hpp"
#include "pipeline/export.hpp"

namespace flyaway {

/// One photo's finished work.
struct JournalEntry {
    struct File {
        Output output = Output::Cutout;
        /// Below the output folder.
        std::string name;
        uint64_t bytes = 0;
        int64_t modified = 0;
        uint64_t hash = 0;
    };

    std::string name;
    /// Of the inputs and settings.
    std::string fingerprint;
    std::vector<File> files;
    /// What the editor needs to open it again. `photo` may be a project.
    std::string photo;
    GuideFile guide;
    std::string backdrop;
    /// The name of its settings' file in the journal's folder.
    std::string settings;
    double unsureness = 0;
    /// How far the matte is from the mask that it came from, or -1.
    double moved = -1;
    int64_t written = 0;
};

/// What batches have written into an output folder, kept in its hidden folder .flyaway.
///
/// Each run appends to a file of its own, so runs need no locks. An entry is written before its files take their
/// names, and counts only while they match it, so a kill at any moment leaves the journal true. Thread-safe.
class Journal {
public:
    explicit Journal(std::filesystem::path outputFolder);

    const std::filesystem::path& outputFolder() const { return outputFolder_; }
    std::filesystem::path folder() const { return outputFolder_ / ".flyaway"; }

    /// Whether the file of this name is one that was recorded, unchanged.
    bool wrote(const std::string& fileName) const;
    /// The entry, if all its files are in place.
    std::optional<JournalEntry> finished(const std::string& name, const std::string& fingerprint) const;
    /// Each photo's latest entry.
    std::vector<JournalEntry> latest() const;

    /// Records the files and then commits them.
    void commit(JournalEntry entry, std::span<const OutputFile> files, std::list<PendingFile>& pending);

    /// Stores settings once, and returns their name.
    std::string keep(const Settings& settings) const;
    Settings settingsOf(const JournalEntry& entry) const;

private:
    bool inPlace(const JournalEntry::File& file) const;
    void add(JournalEntry entry);

    std::filesystem::path outputFolder_;
    mutable std::mutex mutex_;
    std::unordered_multimap<std::string, JournalEntry> entries_;
    std::unordered_multimap<std::string, const JournalEntry::File*> files_;
    std::ofstream log_;
};

} // namespace flyaway
