#include "batch/task.hpp"

#include "base/hash.hpp"
#include "base/platform.hpp"
#include "batch/fingerprint.hpp"
#include "batch/output_names.hpp"
#include "batch/review.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "flyaway/select_subject.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

/// Reads the file only if no entry has seen it as it is.
JournalEntry::Content contentOf(const std::string& path, const Journal::Entries& history) {
    if (path.empty()) return {};
    const std::string stamp = platform::fileStamp(path);
    for (const JournalEntry* old : history) {
        const auto& content = old->photo == path ? old->photoContent : old->guideContent;
        if ((old->photo == path || old->guide.path == path) && content.hash != 0 && content.stamp == stamp)
            return content;
    }
    return {hashOfFile(path), stamp};
}

} // namespace

BatchTask::BatchTask(const BatchRequest& request, uint64_t backdropHash, const BatchItem& item, Journal& journal)
    : request_(request),
      item_(item),
      journal_(journal),
      files_(outputsOf(request, item)),
      entry_{.name = item.name, .photo = item.photo, .guide = request.guides, .backdropHash = backdropHash} {
    for (const OutputFile& file : files_) writers_.push_back(journal.findWritersOf(nameOf(file)));
    history_ = journal.historyOf(item.name);
    // The photo may have had another name, such as a.jpeg for a.jpg.
    for (const auto& writers : writers_) {
        std::ranges::copy_if(writers, std::back_inserter(history_), [&](auto* old) { return old->name != item.name; });
    }
    std::ranges::sort(history_, std::greater{}, &JournalEntry::written);

    entry_.guide.path = item.guide;
    if (request.backdrop && !request.backdrop.path.empty())
        entry_.backdrop = fs::absolute(request.backdrop.path).string();
    entry_.photoContent = contentOf(item.photo, history_);
    entry_.guideContent = contentOf(item.guide, history_);
    entry_.fingerprint = fingerprintOf(request, entry_);
    findFix();
}

std::string BatchTask::nameOf(const OutputFile& file) const {
    return file.path.lexically_relative(request_.outputFolder).generic_string();
}

const JournalEntry& BatchTask::known(const JournalEntry* entry) {
    if (entry->photoContent.hash != 0) return *entry;
    if (!known_.contains(entry)) known_.emplace(entry, withContents(*entry, request_, journal_));
    return known_.at(entry);
}

bool BatchTask::isThisPhoto(const JournalEntry& other) const {
    const uint64_t hash = other.photoContent.hash;
    const auto wasHere = [&](auto* old) { return old->photo == item_.photo && old->photoContent.hash == hash; };
    return other.photo == item_.photo || hash == entry_.photoContent.hash ||
           (hash != 0 && std::ranges::any_of(history_, wasHere));
}

void BatchTask::findFix() {
    auto last = std::ranges::find_if(
        history_, [&](auto* old) { return known(old).photoContent.hash == entry_.photoContent.hash; });
    edited_ = last == history_.end();
    if (edited_) last = std::ranges::find_if(history_, [&](auto* old) { return isThisPhoto(known(old)); });
    if (last != history_.end()) entry_.fix = known(*last).fix;
}

std::optional<JournalEntry> BatchTask::finished() {
    for (const JournalEntry* candidate : writers_.front()) {
        JournalEntry old = known(candidate);
        bool fits = old.name == entry_.name && old.fingerprint == entry_.fingerprint && old.fix == entry_.fix;
        for (size_t i = 0; fits && i < files_.size(); ++i) {
            fits =
                std::ranges::contains(writers_[i], candidate) &&
                std::ranges::find(old.files, nameOf(files_[i]), &JournalEntry::File::name)->output == files_[i].output;
        }
        if (!fits) continue;
        const auto inputsOf = [](auto& entry) {
            return std::tie(entry.photo, entry.guide.path, entry.backdrop, entry.photoContent, entry.guideContent);
        };
        if (inputsOf(*candidate) == inputsOf(entry_)) return old;
        inputsOf(old) = inputsOf(entry_);
        try {
            journal_.confirm(old);
        } catch (const Error&) {
            // In a folder that is full or read-only, the results are finished all the same.
        }
        return old;
    }
    return std::nullopt;
}

void BatchTask::checkOutputs() {
    for (const OutputFile& file : files_) {
        const std::array<fs::path, 3> inputs{item_.photo, item_.guide, request_.backdrop.path};
        checkOutputPaths({&file.path, 1}, inputs, true);
        if (request_.force || item_.force || !fs::exists(file.path)) continue;
        const Journal::Entries writers = journal_.findWritersOf(nameOf(file));
        if (writers.empty()) throw NameTaken(file.path, "it exists, and Flyaway did not write it as it is");
        if (std::ranges::none_of(writers, [&](auto* writer) { return isThisPhoto(known(writer)); }))
            throw NameTaken(file.path, "it is the result of another photo, " + writers.front()->photo);
    }
}

std::optional<Document> BatchTask::openFix(const Bytes& photo, const Settings& batchSettings, Notices& notices) {
    const fs::path path = journal_.folder() / entry_.fix.file;
    Document document = readProject(path);
    if (edited_) {
        // New tags change nothing for a fix. On other pixels its paint could be anywhere.
        Photo now = isProject(item_.photo) ? Photo() : decodePhoto(photo, item_.photo);
        if (!now || !samePixels(now.pixels, document.photo.pixels)) {
            notices.push_back("It has changed since it was mended, so its fix was not used. That is kept as " +
                              path.string() + ".");
            return std::nullopt;
        }
        document.photo = std::move(now);
    }
    if (!entry_.fix.batchSettings.empty()) {
        document.settings = withPreset(document.settings,
                                       changesBetween(journal_.settingsNamed(entry_.fix.batchSettings), batchSettings));
    }
    entry_.batchSettings = journal_.keep(batchSettings);
    notices.push_back("It was made from its fix, " + path.string() + ".");
    return document;
}

Document BatchTask::open(Queue& queue, const Reserve& reserve, Notices& notices) {
    const bool project = isProject(item_.photo);
    ProjectPeek input = project ? peekProject(item_.photo) : ProjectPeek{readFile(item_.photo), request_.settings};
    for (const std::string& key : request_.overrides)
        settingNamed(key).set(input.settings, settingNamed(key).get(request_.settings));
    reserve(peekFormat(input.photo, item_.photo), input.settings);

    std::optional<Document> document;
    if (entry_.isMended() && fs::exists(journal_.folder() / entry_.fix.file))
        document = openFix(input.photo, input.settings, notices);
    if (!document) {
        entry_.fix = {};
        document =
            project ? readProject(item_.photo, input.photo) : Document::of(decodePhoto(input.photo, item_.photo));
        document->settings = input.settings;
        if (!project) document->settings.trimap.source = request_.unguided;
        if (!project && !item_.guide.empty()) importGuide(queue, entry_.guide, *document, notices);
    }
    if (request_.backdrop && takesBatchBackdrop(entry_, *document)) document->backdrop = request_.backdrop;
    return std::move(*document);
}

void BatchTask::findSubject(Queue& queue, const Finder& finder, Document& document) {
    if (lacksSubject(document)) entry_.doubt = selectSubject(queue, finder, document);
}

const JournalEntry& BatchTask::write(Queue& queue, Pipeline& pipeline, Notices& notices) {
    // Another batch may have taken a name in the meantime.
    writeRecorded(queue, pipeline, files_, journal_, entry_, notices, [this] { checkOutputs(); });
    return entry_;
}

} // namespace flyaway
