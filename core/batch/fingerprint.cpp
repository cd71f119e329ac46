#include "batch/fingerprint.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "base/platform.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "flyaway/version.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

std::string choicesOf(const GuideFile& guide) {
    std::string text = guide.maskValue;
    for (const int choice :
         {static_cast<int>(guide.kind), static_cast<int>(guide.orientation), guide.invertMask ? 1 : 0})
        text += " " + std::to_string(choice);
    return text;
}

std::string joined(const std::vector<std::string>& keys) {
    std::string text;
    for (const std::string& key : keys) text.append(" ").append(key);
    return text;
}

std::string sizeAndTimeOf(const fs::path& file) {
    std::error_code absent;
    const auto bytes = fs::file_size(file, absent);
    return absent ? "none "
                  : std::to_string(bytes) + " " +
                        std::to_string(fs::last_write_time(file, absent).time_since_epoch().count()) + " ";
}

/// Whether Flyaway 0.1.0 would have called the entry up to date.
bool hasFirstFingerprint(const JournalEntry& entry, const BatchRequest& request, const Journal& journal) {
    if (request.unguided != BatchRequest().unguided) return false;
    // Its file of settings says which there were, and in what order.
    Json settings = Json::parse(*readFile(journal.folder() / entry.batchSettings), nullptr, false);
    if (!settings.is_object()) return false;
    const Json asked = Json::parse(settingsToJson(request.settings));
    std::vector<std::string> all;
    for (const auto& [key, value] : settings.items()) {
        value = asked.value(key, Json());
        if (key != "source") all.push_back(key);
    }
    if (settingsFromJson(settings.dump()) != request.settings) return false;

    const std::string inputs = "0.1.0" + settings.dump() + sizeAndTimeOf(entry.photo) +
                               sizeAndTimeOf(entry.guide.path) + sizeAndTimeOf(entry.backdrop) +
                               entry.guide.path.filename().string() + choicesOf(request.guides);
    std::string outputs;
    for (const auto& file : entry.files) outputs.append(" ").append(kindOf(file.output).name).append(file.name);
    const auto matches = [&](const std::vector<std::string>& overrides) {
        return std::to_string(std::hash<std::string>{}(inputs + joined(overrides) + outputs)) == entry.fingerprint;
    };
    // There any preset overrode every setting, and a backdrop's colour did not override its kind. Neither matters to a
    // photo.
    std::vector<std::string> withoutKind = request.overrides;
    std::erase(withoutKind, "backdrop");
    return matches(request.overrides) || (!isProject(entry.photo) && (matches(all) || matches(withoutKind)));
}

JournalEntry::Content contentIfAny(const fs::path& file) try {
    return {hashOfFile(file), platform::fileStamp(file)};
} catch (const Error&) {
    return {};
}

} // namespace

std::string fingerprintOf(const BatchRequest& request, const JournalEntry& entry) {
    std::string text =
        std::string(version) + settingsToJson(request.settings) + choicesOf(request.guides) + joined(request.overrides);
    for (const uint64_t hash : {entry.photoContent.hash, entry.guideContent.hash, entry.backdropHash})
        text += " " + std::to_string(hash);
    if (request.unguided != BatchRequest().unguided) text.append(" ").append(kindOf(request.unguided).name);
    return std::to_string(hashOf(text));
}

JournalEntry withContents(JournalEntry entry, const BatchRequest& request, const Journal& journal) {
    if (entry.photoContent.hash != 0) return entry;
    entry.photoContent = contentIfAny(entry.photo);
    entry.guideContent = contentIfAny(entry.guide.path);
    entry.backdropHash = contentIfAny(entry.backdrop).hash;
    if (entry.isMended()) entry.fix.backdropHash = entry.backdropHash;
    try {
        // A fix has the photo as it was.
        if (entry.isMended() && !isProject(entry.photo)) {
            const uint64_t mended = hashOf(*peekProject(journal.folder() / entry.fix.file).photo);
            if (mended != entry.photoContent.hash) entry.photoContent = {mended};
        }
        if (hasFirstFingerprint(entry, request, journal)) entry.fingerprint = fingerprintOf(request, entry);
    } catch (const Error&) {
        // Without its files in the journal's folder, it is not known to be up to date.
    }
    return entry;
}

} // namespace flyaway
