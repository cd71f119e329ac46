#include "batch/journal.hpp"

#include <fstream>
#include <iomanip>
#include <random>
#include <set>
#include <utility>

#include "base/hash.hpp"
#include "base/platform.hpp"
#include "flyaway/preset.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

int64_t timeOf(const fs::path& file) {
    std::error_code absent;
    return fs::last_write_time(file, absent).time_since_epoch().count();
}

} // namespace

Journal::Journal(fs::path outputFolder) : outputFolder_(std::move(outputFolder)) {
    // Version 1 had its verdicts in a file of their own, and calls every result 0.
    if (std::error_code absent; fs::is_regular_file(folder() / "verdicts.txt", absent)) {
        std::ifstream file(folder() / "verdicts.txt");
        for (Verdict verdict; file >> verdict.accepted >> std::quoted(verdict.name);) add(verdict);
    }
    readNewLines();
}

void Journal::readNewLines() {
    // Their names start with the time, so a fix of version 1 is read after the entry that it mended.
    std::set<fs::path> logs;
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(folder(), absent)) {
        if (file.path().extension() == ".jsonl" && file.is_regular_file(absent)) logs.insert(file.path());
    }
    logs.erase(log_);
    for (const fs::path& log : logs) {
        uintmax_t& read = bytesRead_[log];
        std::ifstream lines(log, std::ios::binary);
        lines.seekg(static_cast<std::streamoff>(read));
        // A line without its end is still being written, or was cut short. Its files have not taken their names.
        for (std::string text; std::getline(lines, text) && !lines.eof(); read += text.size() + 1) {
            if (auto line = parseJournalLine(text)) std::visit([this](auto& each) { add(std::move(each)); }, *line);
        }
    }
}

void Journal::add(JournalEntry entry) {
    // Version 1 put a fix in its photo's place.
    if (const fs::path fix = entry.photo; entry.version == 1 && fix.parent_path() == folderName) {
        entry.fix.file = fix.filename().string();
        for (auto [next, end] = entries_.equal_range(entry.name); next != end; ++next) {
            const JournalEntry& mended = next->second;
            if (mended.fingerprint != entry.fingerprint) continue;
            std::tie(entry.photo, entry.guide, entry.backdrop) = std::tie(mended.photo, mended.guide, mended.backdrop);
            entry.fix.batchSettings = entry.batchSettings = mended.batchSettings;
        }
    }
    newest_ = std::max(newest_, entry.written);
    const std::string name = entry.name;
    const JournalEntry& added = entries_.emplace(name, std::move(entry))->second;
    for (const auto& file : added.files) files_.emplace(file.name, std::pair(&added, &file));
}

void Journal::add(const Verdict& verdict) {
    newest_ = std::max(newest_, verdict.written);
    Verdict& known = verdicts_.try_emplace({verdict.name, verdict.result}, verdict).first->second;
    if (verdict.written >= known.written) known = verdict;
}

template <class Line>
void Journal::append(Line& line) {
    // Later than all that is known, even if another machine's clock was ahead.
    line.written = std::max<int64_t>(std::chrono::system_clock::now().time_since_epoch().count(),
                                     std::min(newest_, INT64_MAX - 1) + 1);
    if (log_.empty())
        log_ = folder() / (std::to_string(line.written) + "-" + std::to_string(std::random_device()()) + ".jsonl");
    std::ofstream file(log_, std::ios::app | std::ios::binary);
    file << toText(line) + '\n';
    // Closing is what shows it to other machines on NFS.
    file.close();
    if (!file) {
        bytesRead_[std::exchange(log_, {})] = INT64_MAX;
        throw Error(folder(), "the journal cannot be written. Is the disk full?");
    }
    add(line);
}

bool Journal::inPlace(const JournalEntry& entry, const JournalEntry::File& file) const try {
    const fs::path path = outputFolder_ / file.name;
    if (std::error_code absent; fs::file_size(path, absent) != file.bytes || absent) return false;
    // Copying a folder changes the times, and nothing else.
    return timeOf(path) == file.modified ||
           (entry.version == 1 ? std::hash<std::string>{}(*readFile(path)) : hashOfFile(path)) == file.hash;
} catch (const Error&) {
    return false;
}

Journal::Entries Journal::writersOf(const std::string& fileName) const {
    std::vector<decltype(files_)::mapped_type> records;
    {
        const std::scoped_lock lock(mutex_);
        for (auto [next, end] = files_.equal_range(fileName); next != end; ++next) records.push_back(next->second);
    }
    std::ranges::sort(records, std::greater{}, [](const auto& record) { return record.first->written; });
    const auto match =
        std::ranges::find_if(records, [&](const auto& record) { return inPlace(*record.first, *record.second); });
    Entries writers;
    for (auto next = match; next != records.end(); ++next) {
        if (next->second->hash == match->second->hash) writers.push_back(next->first);
    }
    return writers;
}

Journal::Entries Journal::findWritersOf(const std::string& fileName) {
    Entries writers = writersOf(fileName);
    // Only a file that stood still while the journal was read again is known to be none of ours.
    for (std::string stamp; writers.empty();) {
        const std::string now = platform::fileStamp(outputFolder_ / fileName);
        if (now.empty() || std::exchange(stamp, now) == now) break;
        {
            const std::scoped_lock lock(mutex_);
            readNewLines();
        }
        writers = writersOf(fileName);
    }
    return writers;
}

Journal::Entries Journal::historyOf(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    Entries history;
    for (auto [next, end] = entries_.equal_range(name); next != end; ++next) history.push_back(&next->second);
    std::ranges::sort(history, std::greater{}, &JournalEntry::written);
    return history;
}

std::vector<JournalEntry> Journal::latest() const {
    const std::scoped_lock lock(mutex_);
    std::vector<JournalEntry> entries;
    // Equal keys lie next to each other.
    for (const auto& [name, entry] : entries_) {
        if (entries.empty() || entries.back().name != name) entries.push_back(entry);
        if (entry.written > entries.back().written) entries.back() = entry;
    }
    return entries;
}

void Journal::commit(JournalEntry& entry, std::span<const OutputFile> files, std::list<PendingFile>& pending) {
    entry.version = JournalEntry().version;
    entry.files.clear();
    auto next = pending.begin();
    for (const auto& [output, target] : files) {
        const fs::path& path = next++->path();
        entry.files.push_back({output, target.lexically_relative(outputFolder_).generic_string(), fs::file_size(path),
                               timeOf(path), hashOfFile(path)});
    }
    {
        const std::scoped_lock lock(mutex_);
        append(entry);
    }
    for (PendingFile& file : pending) file.commit();
}

void Journal::confirm(JournalEntry entry) {
    std::erase_if(entry.files, [&](const auto& file) { return !inPlace(entry, file); });
    for (auto& file : entry.files) {
        file.modified = timeOf(outputFolder_ / file.name);
        if (entry.version == 1) file.hash = hashOfFile(outputFolder_ / file.name);
    }
    entry.version = JournalEntry().version;
    const std::scoped_lock lock(mutex_);
    append(entry);
}

std::optional<bool> Journal::verdictOn(const JournalEntry& entry) const {
    const std::scoped_lock lock(mutex_);
    const auto found = verdicts_.find({entry.name, entry.result});
    return found == verdicts_.end() ? std::nullopt : std::optional(found->second.accepted);
}

void Journal::judge(const JournalEntry& entry, bool accepted) {
    Verdict verdict{entry.name, entry.result, accepted};
    const std::scoped_lock lock(mutex_);
    append(verdict);
}

std::string Journal::keep(const Settings& settings) const {
    std::string name = "settings-" + std::to_string(hashOf(settingsToJson(settings))) + ".json";
    fs::create_directories(folder());
    if (!fs::exists(folder() / name)) writePreset(folder() / name, settings);
    return name;
}

Settings Journal::settingsNamed(const std::string& name) const {
    return settingsFromJson(*readFile(folder() / name));
}

} // namespace flyaway
