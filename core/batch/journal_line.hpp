// What a batch's journal holds, and its form as lines of JSON.
#pragma once

#include <variant>

#include "flyaway/guides.hpp"
#include "flyaway/outputs.hpp"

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

    /// What an input held. The hash is 0 if that is not known, and holds for as long as the file has the stamp.
    struct Content {
        uint64_t hash = 0;
        std::string stamp;

        bool operator==(const Content&) const = default;
    };

    /// A project that was saved from Review, and stands in for the photo and its guide.
    struct Fix {
        /// In the journal's folder. Empty if there is no fix.
        std::string file;
        uint64_t hash = 0;
        /// `batchSettings` and `backdropHash` when it was saved. What a batch has changed since applies to the fix too.
        std::string batchSettings;
        uint64_t backdropHash = 0;

        bool operator==(const Fix&) const = default;
    };

    std::string name;
    /// Of the inputs and settings, without the fix.
    std::string fingerprint;
    std::vector<File> files;
    /// What the editor needs to open it again. `photo` may be a project.
    std::string photo;
    GuideFile guide;
    std::string backdrop;
    Content photoContent;
    Content guideContent;
    uint64_t backdropHash = 0;
    Fix fix;
    /// Files in the journal's folder: the settings that were used, and those that would have been without the fix.
    std::string settings;
    std::string batchSettings;
    double unsureness = 0;
    /// How far the matte is from the mask that it came from, or -1.
    double moved = -1;
    /// The subject finder's, or -1.
    double doubt = -1;
    int64_t written = 0;
    /// Stays the same for as long as the outputs' pixels do.
    int64_t result = 0;
    /// Flyaway 0.1.0 wrote version 1, which knows no contents and has the standard library's hashes.
    int version = 2;

    bool isMended() const { return !fix.file.empty(); }
};

/// What the user thought of a photo's result.
struct Verdict {
    std::string name;
    int64_t result = 0;
    bool accepted = false;
    int64_t written = 0;
};

using JournalLine = std::variant<JournalEntry, Verdict>;

std::string toText(const JournalEntry& entry);
std::string toText(const Verdict& verdict);

/// Nothing for a line that is damaged, or names a file outside the output folder.
std::optional<JournalLine> parseJournalLine(std::string_view text);

} // namespace flyaway
