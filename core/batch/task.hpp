#pragma once

#include "batch/journal.hpp"
#include "flyaway/finder.hpp"
#include "flyaway/request.hpp"

namespace flyaway {

/// An output's name is taken by a file that is replaced only with the user's consent.
class NameTaken : public Error {
public:
    using Error::Error;
};

/// One photo of a batch, and what the journal knows of it: whether it is finished, mended, or in another's way.
class BatchTask {
public:
    BatchTask(const BatchRequest& request, uint64_t backdropHash, const BatchItem& item, Journal& journal);

    /// The entry that has all the outputs, made from the same inputs. The journal learns where those are now.
    std::optional<JournalEntry> finished();

    /// Throws NameTaken if an output would replace anything but an earlier result of this photo.
    void checkOutputs();

    /// What the outputs are made from. `reserve` is told the photo's format before a picture is decoded.
    using Reserve = std::function<void(const Format&, const Settings&)>;
    Document open(Queue& queue, const Reserve& reserve, Notices& notices);

    /// For a photo that open() has left with its subject still to be found. Does nothing for any other.
    void findSubject(Queue& queue, const Finder& finder, Document& document);

    /// Writes the outputs, and returns their entry.
    const JournalEntry& write(Queue& queue, Pipeline& pipeline, Notices& notices);
    std::span<const OutputFile> files() const { return files_; }

private:
    std::string nameOf(const OutputFile& file) const;
    const JournalEntry& known(const JournalEntry* entry);
    bool isThisPhoto(const JournalEntry& other) const;
    void findFix();
    std::optional<Document> openFix(const Bytes& photo, const Settings& batchSettings, Notices& notices);

    const BatchRequest& request_;
    const BatchItem& item_;
    Journal& journal_;
    std::vector<OutputFile> files_;
    /// For each file.
    std::vector<Journal::Entries> writers_;
    Journal::Entries history_;
    std::map<const JournalEntry*, JournalEntry> known_;
    JournalEntry entry_;
    /// Whether the photo's file has changed since the fix was made.
    bool edited_ = false;
};

} // namespace flyaway
