#include "pipeline/stored_parts.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "flyaway/writer.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr uint64_t largestHeader = 1U << 20U;
constexpr uint64_t largestMarks = 16U << 20U;

Error damage(const fs::path& path, const DocumentPart& part, const std::string& what) {
    return {path, "the project is damaged: its entry " + std::string(part.name) + " " + what};
}

Bytes encodeMarks(const Marks& marks) {
    json list = json::array();
    for (const Mark& mark : marks) {
        list.push_back({mark.at.x, mark.at.y, mark.role});
        if (mark.size != 0) list.back().push_back(mark.size);
    }
    return std::make_shared<std::string>(list.dump());
}

bool isMark(const json& item) {
    const auto within = [](const json& number) { return number.is_number() && std::abs(number.get<double>()) <= 1e9; };
    return item.is_array() && (item.size() == 3 || item.size() == 4) && std::ranges::all_of(item, within) &&
           item[2].is_number_integer();
}

Marks readMarks(const Archive& archive, const fs::path& path, const DocumentPart& part) {
    const Bytes text = archive.read(std::string(part.name), largestMarks);
    if (!text) return {};
    const json list = json::parse(*text, nullptr, false);
    if (!list.is_array() || !std::ranges::all_of(list, isMark)) throw damage(path, part, "is no list of places");
    Marks marks;
    for (const json& item : list) {
        marks.push_back({{item[0].get<float>(), item[1].get<float>()},
                         item[2].get<int>(),
                         item.size() > 3 ? item[3].get<float>() : 0});
    }
    return marks;
}

Picture readPlane(const Archive& archive, const fs::path& path, const DocumentPart& part, Size size) {
    const Bytes bytes = archive.read(std::string(part.name), 5 * size.area() * part.channels + largestHeader);
    if (!bytes && part.required) throw damage(path, part, "is missing");
    if (!bytes) return {};
    // Before any memory is spent on it, and again since an orientation tag may turn it.
    if (!part.fits(peekFormat(bytes, path), size)) throw damage(path, part, "does not fit the photo");
    Picture plane = decodePhoto(bytes, path).pixels;
    if (!part.fits(plane.format(), size)) throw damage(path, part, "does not fit the photo");
    if (part.most < 255 && std::ranges::max(plane.samples<uint8_t>()) > part.most)
        throw damage(path, part, "has wrong values");
    return plane;
}

} // namespace

std::map<std::string, Bytes> entriesOf(const Document& document, DocumentParts parts) {
    std::map<std::string, Bytes> entries;
    for (const DocumentPart& part : parts) {
        if (part.plane != nullptr && document.*part.plane)
            entries.emplace(part.name, encodeLosslessly(document.*part.plane));
        if (const Marks& marks = part.marksIn(document); !marks.empty()) entries.emplace(part.name, encodeMarks(marks));
    }
    return entries;
}

void readParts(const Archive& archive, const fs::path& path, Document& document, DocumentParts parts) {
    for (const DocumentPart& part : parts) {
        if (part.plane != nullptr) {
            document.*part.plane = readPlane(archive, path, part, document.size());
        } else {
            part.setMarks(document, readMarks(archive, path, part));
        }
    }
}

} // namespace flyaway
