#include "flyaway/project.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "flyaway/preset.hpp"
#include "flyaway/writer.hpp"
#include "io/archive.hpp"
#include "io/limits.hpp"
#include "pipeline/stored_parts.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* manifestEntry = "project.json";
constexpr uint64_t largestManifest = 1U << 20U;

json readManifest(const Archive& archive, const fs::path& path) {
    const Bytes text = archive.read(manifestEntry, largestManifest);
    const auto shallow = [](int depth, json::parse_event_t, json&) { return depth < 4; };
    json manifest = text ? json::parse(*text, shallow, false) : json();
    if (!manifest.is_object() || manifest["format"] != "flyaway" || !manifest["version"].is_number_unsigned()) {
        throw Error(path, "it is not a Flyaway project, or its project.json is damaged");
    }
    if (manifest["version"] > projectVersion) {
        throw Error(path, "it was saved by a newer Flyaway, in format version " + manifest["version"].dump() +
                              ". This one reads up to version " + std::to_string(projectVersion) +
                              ", so please update");
    }
    return manifest;
}

Settings settingsIn(json& manifest, const fs::path& path) {
    try {
        return settingsFromJson(manifest["settings"].dump());
    } catch (const Error& failure) {
        throw Error(path, std::string("the project is damaged: ") + failure.what());
    }
}

Bytes photoIn(const Archive& archive, const fs::path& path) {
    Bytes photo = archive.read("photo", largestFileBytes);
    if (!photo) throw Error(path, "the project is damaged: it holds no photo");
    return photo;
}

Bytes bytesOf(const Photo& photo) {
    return photo.bytes ? photo.bytes : encodeLosslessly(photo.pixels);
}

} // namespace

bool isProject(const fs::path& path) {
    std::string start(4, '\0');
    if (std::error_code unknown; fs::is_regular_file(path, unknown))
        std::ifstream(path, std::ios::binary).read(start.data(), 4);
    return start == "PK\3\4" || lowerExtension(path) == ".flyaway";
}

void writeProject(const PendingFile& file, const Document& document, bool withPhoto) {
    const nlohmann::ordered_json manifest{
        {"format", "flyaway"},
        {"version", projectVersion},
        {"photo", document.photo.path.filename().string()},
        {"settings", nlohmann::ordered_json::parse(settingsToJson(document.settings))}};
    std::map<std::string, Bytes> entries = entriesOf(document, documentParts());
    entries[manifestEntry] =
        std::make_shared<std::string>(manifest.dump(2, ' ', false, json::error_handler_t::replace));
    if (withPhoto) entries["photo"] = bytesOf(document.photo);
    // One that is no longer shown would travel unseen, with all its tags.
    if (document.backdrop && document.settings.backdrop.kind == BackdropKind::Picture)
        entries["backdrop"] = bytesOf(document.backdrop);
    writeArchive(file, entries);
}

Document readProject(const fs::path& path, const Bytes& photo) {
    const Archive archive(path);
    json manifest = readManifest(archive, path);
    Document document{decodePhoto(photo ? photo : photoIn(archive, path), path)};
    if (const Bytes backdrop = archive.read("backdrop", largestFileBytes))
        document.backdrop = decodePhoto(backdrop, path);
    readParts(archive, path, document, documentParts());
    document.settings = settingsIn(manifest, path);
    // The name is only a label, for the title and for naming exports.
    const std::string name =
        manifest["photo"].is_string() ? fs::path(manifest["photo"].get<std::string>()).filename().string() : "";
    document.photo.path = name.empty() ? path.filename() : fs::path(name);
    document.stored = true;
    return document;
}

ProjectPeek peekProject(const fs::path& path) {
    const Archive archive(path);
    json manifest = readManifest(archive, path);
    return {photoIn(archive, path), settingsIn(manifest, path)};
}

Document openDocument(const fs::path& path) {
    return isProject(path) ? readProject(path) : Document::of(readPhoto(path));
}

} // namespace flyaway
