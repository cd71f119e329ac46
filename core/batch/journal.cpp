#include "batch/journal.hpp"

#include <glib.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/text.hpp"
#include "pipeline/preset.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// A file's name need not be UTF-8, and JSON has to be.
std::string escaped(const std::string& name) {
    return takeText(g_uri_escape_string(name.c_str(), "/ ", TRUE));
}

std::string unescaped(const json& text) {
    return takeText(g_uri_unescape_string(text.get<std::string>().c_str(), nullptr));
}

json toJson(const JournalEntry& entry) {
    json files = json::array();
    for (const auto& file : entry.files)
        files.push_back({kindOf(file.output).name, escaped(file.name), file.bytes, file.modified, file.hash});
    const GuideFile& guide = entry.guide;
    return {{"name", escaped(entry.name)},
            {"fingerprint", entry.fingerprint},
            {"files", files},
            {"photo", escaped(entry.photo)},
            {"guide", {escaped(guide.path), guide.kind, guide.orientation, escaped(guide.maskValue), guide.invertMask}},
            {"backdrop", escaped(entry.backdrop)},
            {"settings", entry.settings},
            {"unsureness", entry.unsureness},
            {"moved", entry.moved},
            {"written", entry.written}};
}

JournalEntry fromJson(const json& line) {
    const json& guide = line.at("guide");
    JournalEntry entry{unescaped(line.at("name")),
                       line.at("fingerprint"),
                       {},
                       unescaped(line.at("photo")),
                       {unescaped(guide.at(0)), guide.at(1), guide.at(2), unescaped(guide.at(3)), guide.at(4)},
                       unescaped(line.at("backdrop")),
                       line.at("settings"),
                       line.at("unsureness"),
                       line.at("moved"),
                       line.at("written")};
    for (const json& file : line.at("files")) {
        const fs::path name = unescaped(file.at(1));
        // A fix is written to these names, and a folder may come from anyone.
        if (name.is_absolute() || std::ranges::find(name, "..") != name.end())
            throw Error("a name outside the output folder");
        entry.files.push_back({outputNamed(file.at(0).get<std::string>()), name, file.at(2), file.at(3), file.at(4)});
    }
    return entry;
}

uint64_t hashOf(const fs::path& file) {
    return std::hash<std::string>{}(*readFile(file));
}

} // namespace

Journal::Journal(fs::path outputFolder) : outputFolder_(std::move(outputFolder)) {
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(folder(), absent)) {
        if (file.path().extension() != ".jsonl") continue;
        std::ifstream lines(file.path());
        for (std::string line; std::getline(lines, line);) {
            try {
                add(fromJson(json::parse(line)));
            } catch (const std::exception&) {
                // A kill or a full disk may have cut a line short. Its files never took their names.
            }
        }
    }
}

void Journal::add(JournalEntry entry) {
    const std::string name = entry.name;
    for (const auto& file : entries_.emplace(name, std::move(entry))->second.files) files_.emplace(file.name, &file);
}

bool Journal::inPlace(const JournalEntry::File& file) const {
    const fs::path path = outputFolder_ / file.name;
    std::error_code absent;
    if (fs::file_size(path, absent) != file.bytes) return false;
    // Copying a folder changes the times, and nothing else.
    return fs::last_write_time(path, absent).time_since_epoch().count() == file.modified || hashOf(path) == file.hash;
}

bool Journal::wrote(const std::string& fileName) const {
    const std::scoped_lock lock(mutex_);
    const auto [first, end] = files_.equal_range(fileName);
    return std::any_of(first, end, [&](const auto& each) { return inPlace(*each.second); });
}

std::optional<JournalEntry> Journal::finished(const std::string& name, const std::string& fingerprint) const {
    const std::scoped_lock lock(mutex_);
    for (auto [next, end] = entries_.equal_range(name); next != end; ++next) {
        const JournalEntry& entry = next->second;
        if (entry.fingerprint == fingerprint &&
            std::ranges::all_of(entry.files, [&](const auto& file) { return inPlace(file); }))
            return entry;
    }
    return std::nullopt;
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

void Journal::commit(JournalEntry entry, std::span<const OutputFile> files, std::list<PendingFile>& pending) {
    entry.files.clear();
    auto next = pending.begin();
    for (const auto& [output, target] : files) {
        const fs::path& path = next++->path();
        entry.files.push_back({output, target.lexically_relative(outputFolder_), fs::file_size(path),
                               fs::last_write_time(path).time_since_epoch().count(), hashOf(path)});
    }
    entry.written = std::chrono::system_clock::now().time_since_epoch().count();
    {
        const std::scoped_lock lock(mutex_);
        if (!log_.is_open() || !log_) {
            log_ = std::ofstream(
                folder() / (std::to_string(entry.written) + "-" + std::to_string(std::random_device()()) + ".jsonl"));
        }
        if (!(log_ << toJson(entry).dump() << std::endl))
            throw Error(folder(), "the journal cannot be written. Is the disk full?");
        add(std::move(entry));
    }
    for (PendingFile& file : pending) file.commit();
}

std::string Journal::keep(const Settings& settings) const {
    std::string name = "settings-" + std::to_string(std::hash<std::string>{}(settingsToJson(settings))) + ".json";
    fs::create_directories(folder());
    if (!fs::exists(folder() / name)) writePreset(folder() / name, settings);
    return name;
}

Settings Journal::settingsOf(const JournalEntry& entry) const {
    return readPreset(folder() / fs::path(entry.settings).filename());
}

} // namespace flyaway
