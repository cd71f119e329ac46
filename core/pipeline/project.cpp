#include "pipeline/project.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "io/archive.hpp"
#include "io/limits.hpp"
#include "io/writer.hpp"
#include "pipeline/preset.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* manifestEntry = "project.json";
constexpr uint64_t largestManifest = 1U << 20U;
constexpr std::array<std::pair<const char*, Picture Document::*>, 5> planes{{{"labels", &Document::labels},
                                                                             {"tone", &Document::tone},
                                                                             {"hardness", &Document::hardness},
                                                                             {"mask", &Document::mask},
                                                                             {"matte", &Document::matte}}};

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
    std::map<std::string, Bytes> entries{
        {manifestEntry, std::make_shared<std::string>(manifest.dump(2, ' ', false, json::error_handler_t::replace))}};
    if (withPhoto) entries["photo"] = bytesOf(document.photo);
    // One that is no longer shown would travel unseen, with all its tags.
    if (document.backdrop && document.settings.backdrop.kind == BackdropKind::Picture)
        entries["backdrop"] = bytesOf(document.backdrop);
    for (const auto& [name, plane] : planes) {
        if (document.*plane) entries[name] = encodeLosslessly(document.*plane);
    }
    writeArchive(file, entries);
}

Document readProject(const fs::path& path, const Bytes& photo) {
    const Archive archive(path);
    json manifest = readManifest(archive, path);
    Document document{decodePhoto(photo ? photo : photoIn(archive, path), path)};
    if (const Bytes backdrop = archive.read("backdrop", largestFileBytes))
        document.backdrop = decodePhoto(backdrop, path);
    for (const auto& [name, plane] : planes) {
        const Bytes bytes = archive.read(name, 5 * document.size().area() + largestManifest);
        if (!bytes) continue;
        const Format format = peekFormat(bytes, path);
        if (format.size != document.size() || format.channels != 1 ||
            (format.depth != Depth::U8 && plane != &Document::matte)) {
            throw Error(path, std::string("the project is damaged: its entry ") + name + " does not fit the photo");
        }
        document.*plane = decodePhoto(bytes, path).pixels;
    }
    if (!document.labels || document.labels.size() != document.size() ||
        std::ranges::max(document.labels.samples<Label>()) > Label::Unknown) {
        throw Error(path, "the project is damaged: its labels are missing or wrong");
    }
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
