#include "batch/review.hpp"

#include <cmath>
#include <cstring>

#include "base/hash.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/project.hpp"
#include "flyaway/resize.hpp"
#include "flyaway/select_subject.hpp"
#include "selection/sources.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

Picture smallCopy(Queue& queue, const Image& image) {
    return queue.download(convert(
        queue, resize(queue, image, workingSize(image.size(), 250'000), {.filter = Filter::Bilinear}), 1, Depth::F32));
}

/// Whether a file that is about to be committed shows what an earlier entry's did. Tags and formats may differ.
bool showsTheSame(const Journal& journal, const JournalEntry::File& old, const PendingFile& file) {
    const uint64_t hash = hashOfFile(file.path());
    if (hash == old.hash) return true;
    if (journal.writersOf(old.name).empty()) return false;
    const fs::path path = journal.outputFolder() / old.name;
    if (old.output == Output::Layers) return hashOfFile(path) == hash;
    return samePixels(readPhoto(path).pixels, readPhoto(file.path()).pixels);
}

bool keepsResult(const Journal& journal, const JournalEntry& old, const JournalEntry& entry,
                 std::span<const OutputFile> files, const std::list<PendingFile>& pending) {
    bool compared = false;
    auto next = pending.begin();
    for (const OutputFile& file : files) {
        const PendingFile& written = *next++;
        const auto before = std::ranges::find(old.files, file.output, &JournalEntry::File::output);
        if (before == old.files.end() || file.output == Output::Project) continue;
        if (!showsTheSame(journal, *before, written)) return false;
        compared |= file.output != Output::Trimap;
    }
    return compared || (old.fingerprint == entry.fingerprint && old.fix == entry.fix);
}

} // namespace

double unsurenessOf(Queue& queue, const Image& alpha) {
    const Picture small = smallCopy(queue, alpha);
    double sum = 0;
    for (const float a : small.samples<float>()) sum += 4 * a * (1 - a);
    return 1000 * sum / static_cast<double>(small.size().area());
}

double distanceFromMask(Queue& queue, const Image& alpha, const Picture& mask) {
    const Picture first = smallCopy(queue, alpha);
    const Picture second = smallCopy(queue, queue.upload(mask));
    double apart = 0;
    double covered = 1e-6;
    for (size_t i = 0; i < first.size().area(); ++i) {
        apart += std::abs(first.samples<float>()[i] - second.samples<float>()[i]);
        covered += std::max(first.samples<float>()[i], second.samples<float>()[i]);
    }
    return apart / covered;
}

bool samePixels(const Picture& first, const Picture& second) {
    return first.format() == second.format() &&
           std::memcmp(first.pixels().get(), second.pixels().get(), first.format().bytes()) == 0;
}

void writeRecorded(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Journal& journal,
                   JournalEntry& entry, Notices& notices, const std::function<void()>& check) {
    const Document& document = pipeline.document();
    const Image matte = solveFor(queue, pipeline, files);
    entry.unsureness = unsurenessOf(queue, matte);
    if (sourceOf(document).reads("mask")) entry.moved = distanceFromMask(queue, matte, document.mask);
    if (sourceOf(document).reads("subject")) entry.moved = distanceFromMask(queue, matte, document.subject);
    for (const OutputFile& file : files) fs::create_directories(file.path.parent_path());
    entry.settings = journal.keep(document.settings);
    if (!entry.isMended()) entry.batchSettings = entry.settings;
    auto pending = prepareOutputs(queue, pipeline, files, notices);
    // Pixels are compared only where a verdict depends on them.
    const Journal::Entries history = journal.historyOf(entry.name);
    const JournalEntry* judged = !history.empty() && journal.verdictOn(*history[0]).has_value() ? history[0] : nullptr;
    entry.result = judged != nullptr && keepsResult(journal, *judged, entry, files, pending)
                       ? judged->result
                       : std::chrono::system_clock::now().time_since_epoch().count();
    check();
    journal.commit(entry, files, pending);
}

bool takesBatchBackdrop(const JournalEntry& entry, const Document& document) {
    return !entry.isMended() || entry.backdropHash != entry.fix.backdropHash || !document.backdrop;
}

bool lacksSubject(const Document& document) {
    return sourceOf(document).needsFinder && !document.subject;
}

Document reopen(Queue& queue, const Journal& journal, const JournalEntry& entry, Notices& notices,
                const fs::path& models) {
    Document document = openDocument(entry.isMended() ? journal.folder() / entry.fix.file : fs::path(entry.photo));
    if (!entry.isMended() && !entry.guide.path.empty()) importGuide(queue, entry.guide, document, notices);
    document.settings = journal.settingsNamed(entry.settings);
    if (lacksSubject(document)) selectSubject(queue, openFinder(models), document);
    document.stored = true;
    if (document.settings.backdrop.kind == BackdropKind::Picture && !entry.backdrop.empty() &&
        takesBatchBackdrop(entry, document)) {
        document.backdrop =
            isProject(entry.backdrop) ? readProject(entry.backdrop).backdrop : readPhoto(entry.backdrop);
    }
    return document;
}

void saveFix(Queue& queue, Pipeline& pipeline, Journal& journal, JournalEntry& entry, Notices& notices) {
    std::vector<OutputFile> files;
    files.reserve(entry.files.size());
    for (const auto& file : entry.files) files.push_back({file.output, journal.outputFolder() / file.name});
    const auto check = [&] {
        const auto isThisPhoto = [&](const JournalEntry* writer) {
            return writer->photo == entry.photo ||
                   (entry.photoContent.hash != 0 && writer->photoContent.hash == entry.photoContent.hash);
        };
        for (const auto& file : entry.files) {
            const fs::path path = journal.outputFolder() / file.name;
            if (fs::exists(path) && std::ranges::none_of(journal.findWritersOf(file.name), isThisPhoto))
                throw Error(path, "it was changed by another program or batch, and is not replaced");
        }
    };
    check();
    // Another shoot's photo of this name has a fix of its own.
    const std::string identity = entry.name + " " + std::to_string(entry.photoContent.hash);
    const std::string name = entry.isMended() ? entry.fix.file : "fix-" + std::to_string(hashOf(identity)) + ".flyaway";
    PendingFile project(journal.folder() / name);
    writeProject(project, pipeline.document());
    entry.fix = {name, hashOfFile(project.path()), entry.batchSettings, entry.backdropHash};
    project.commit();
    entry.doubt = -1; // The user has looked at it.
    writeRecorded(queue, pipeline, files, journal, entry, notices, check);
}

Verdicts readVerdicts(const Journal& journal) {
    Verdicts verdicts;
    for (const JournalEntry& entry : journal.latest()) {
        if (const auto accepted = journal.verdictOn(entry)) verdicts[entry.name] = *accepted;
    }
    return verdicts;
}

void writeAccepted(const fs::path& path, const Verdicts& verdicts) {
    std::string names;
    for (const auto& [name, accepted] : verdicts) names += accepted ? name + "\n" : "";
    writeTextFile(path, names);
}

} // namespace flyaway
