#pragma once

#include <mutex>
#include <unordered_map>

#include "batch/journal_line.hpp"
#include "flyaway/export.hpp"
#include "flyaway/pending_file.hpp"

namespace flyaway {

/// What batches have written into an output folder, kept in its hidden folder .flyaway.
///
/// Each run appends to a file of its own, so runs need no locks. An entry is written before its files take their
/// names, and counts only while they match it, so a kill at any moment leaves the journal true. Thread-safe.
class Journal {
public:
    static constexpr const char* folderName = ".flyaway";

    explicit Journal(std::filesystem::path outputFolder);

    const std::filesystem::path& outputFolder() const { return outputFolder_; }
    std::filesystem::path folder() const { return outputFolder_ / folderName; }

    /// An entry stays at its address, unchanged, for as long as the journal lives.
    using Entries = std::vector<const JournalEntry*>;

    /// The entries that have the file of this name as it is now, the newest first.
    Entries writersOf(const std::string& fileName) const;
    /// The same for a file that another run may have written since the journal was read.
    Entries findWritersOf(const std::string& fileName);
    /// A photo's entries, the newest first.
    Entries historyOf(const std::string& name) const;
    /// Each photo's newest entry.
    std::vector<JournalEntry> latest() const;

    /// Records the files, which completes the entry, and then commits them.
    void commit(JournalEntry& entry, std::span<const OutputFile> files, std::list<PendingFile>& pending);
    /// Records an entry again, with those of its files that are in place and their present times.
    void confirm(JournalEntry entry);

    /// Whether the entry's result was accepted, if it was judged.
    std::optional<bool> verdictOn(const JournalEntry& entry) const;
    void judge(const JournalEntry& entry, bool accepted);

    /// Stores settings once, and returns their name.
    std::string keep(const Settings& settings) const;
    Settings settingsNamed(const std::string& name) const;

private:
    bool inPlace(const JournalEntry& entry, const JournalEntry::File& file) const;
    /// These expect the mutex to be held.
    void readNewLines();
    void add(JournalEntry entry);
    void add(const Verdict& verdict);
    template <class Line>
    void append(Line& line);

    std::filesystem::path outputFolder_;
    mutable std::mutex mutex_;
    std::unordered_multimap<std::string, JournalEntry> entries_;
    std::unordered_multimap<std::string, std::pair<const JournalEntry*, const JournalEntry::File*>> files_;
    std::map<std::pair<std::string, int64_t>, Verdict> verdicts_;
    std::map<std::filesystem::path, uintmax_t> bytesRead_;
    std::filesystem::path log_;
    int64_t newest_ = 0;
};

} // namespace flyaway
