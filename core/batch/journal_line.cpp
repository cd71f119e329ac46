#include "batch/journal_line.hpp"

#include <glib.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"
#include "selection/sources.hpp"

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

/// The library would also convert a fraction, or one that does not fit.
template <class Whole>
Whole whole(const json& number) {
    const bool fits = number.is_number_unsigned()
                          ? std::in_range<Whole>(number.get<uint64_t>())
                          : number.is_number_integer() && std::in_range<Whole>(number.get<int64_t>());
    if (!fits) throw Error("not a whole number");
    return number.get<Whole>();
}

template <class Choice>
Choice choice(const json& number, Choice last) {
    if (whole<uint8_t>(number) > static_cast<int>(last)) throw Error("no such choice");
    return number.get<Choice>();
}

/// A fix is written to these names, and a folder may come from anyone.
std::string nameWithin(const json& text) {
    const fs::path name = unescaped(text);
    if (name.is_absolute() || std::ranges::contains(name, "..")) throw Error("a name outside the folder");
    return name.generic_string();
}

JournalEntry::Content contentFrom(const json& content) {
    return {whole<uint64_t>(content.at(0)), content.at(1)};
}

JournalEntry entryFrom(const json& line) {
    const json& guide = line.at("guide");
    JournalEntry entry{.name = unescaped(line.at("name")),
                       .fingerprint = line.at("fingerprint"),
                       .photo = unescaped(line.at("photo")),
                       .guide = {unescaped(guide.at(0)), choice(guide.at(1), allSources().back()),
                                 choice(guide.at(2), GuideOrientation::Stored), unescaped(guide.at(3)), guide.at(4)},
                       .backdrop = unescaped(line.at("backdrop")),
                       .settings = nameWithin(line.at("settings")),
                       .unsureness = line.at("unsureness"),
                       .moved = line.at("moved"),
                       .doubt = line.contains("doubt") ? line.at("doubt").get<double>() : -1,
                       .written = whole<int64_t>(line.at("written")),
                       .version = line.contains("version") ? whole<int>(line.at("version")) : 1};
    for (const json& file : line.at("files")) {
        entry.files.push_back({outputNamed(file.at(0).get<std::string>()), nameWithin(file.at(1)),
                               whole<uint64_t>(file.at(2)), whole<int64_t>(file.at(3)), whole<uint64_t>(file.at(4))});
    }
    entry.batchSettings = entry.settings;
    if (entry.version == 1) return entry;
    const json& contents = line.at("contents");
    entry.photoContent = contentFrom(contents.at(0));
    entry.guideContent = contentFrom(contents.at(1));
    entry.backdropHash = whole<uint64_t>(contents.at(2));
    entry.result = whole<int64_t>(line.at("result"));
    if (!line.contains("fix")) return entry;
    const json& fix = line.at("fix");
    entry.fix = {nameWithin(fix.at(0)), whole<uint64_t>(fix.at(1)), nameWithin(fix.at(2)), whole<uint64_t>(fix.at(3))};
    entry.batchSettings = nameWithin(line.at("batch-settings"));
    return entry;
}

} // namespace

std::string toText(const JournalEntry& entry) {
    json files = json::array();
    for (const auto& file : entry.files)
        files.push_back({kindOf(file.output).name, escaped(file.name), file.bytes, file.modified, file.hash});
    const GuideFile& guide = entry.guide;
    const auto content = [](const JournalEntry::Content& input) { return json{input.hash, input.stamp}; };
    json line{
        {"version", entry.version},
        {"name", escaped(entry.name)},
        {"fingerprint", entry.fingerprint},
        {"files", files},
        {"photo", escaped(entry.photo)},
        {"guide",
         {escaped(guide.path.string()), guide.kind, guide.orientation, escaped(guide.maskValue), guide.invertMask}},
        {"backdrop", escaped(entry.backdrop)},
        {"contents", {content(entry.photoContent), content(entry.guideContent), entry.backdropHash}},
        {"settings", escaped(entry.settings)},
        {"unsureness", entry.unsureness},
        {"moved", entry.moved},
        {"written", entry.written},
        {"result", entry.result}};
    if (entry.doubt >= 0) line["doubt"] = entry.doubt;
    if (entry.isMended()) {
        line["fix"] = {escaped(entry.fix.file), entry.fix.hash, escaped(entry.fix.batchSettings),
                       entry.fix.backdropHash};
        line["batch-settings"] = escaped(entry.batchSettings);
    }
    return line.dump();
}

std::string toText(const Verdict& verdict) {
    const json line{{"name", escaped(verdict.name)},
                    {"result", verdict.result},
                    {"accepted", verdict.accepted},
                    {"written", verdict.written}};
    return line.dump();
}

std::optional<JournalLine> parseJournalLine(std::string_view text) try {
    const json line = json::parse(text);
    if (!line.contains("accepted")) return entryFrom(line);
    return Verdict{unescaped(line.at("name")), whole<int64_t>(line.at("result")), line.at("accepted"),
                   whole<int64_t>(line.at("written"))};
} catch (const json::exception&) {
    return std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

} // namespace flyaway
