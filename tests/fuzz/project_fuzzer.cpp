// Any file is either a sound document, or refused with an Error.
#include <cstdlib>

#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "flyaway/writer.hpp"
#include "io/archive.hpp"
#include "scratch.hpp"

namespace {

using namespace flyaway;

void read(const std::filesystem::path& path) {
    Document document;
    try {
        document = readProject(path);
    } catch (const Error&) {
        return;
    }
    if (!document.photo || !document.labels || document.photo.path.has_parent_path()) std::abort();
    for (const Picture& plane :
         {document.labels, document.tone, document.hardness, document.mask, document.subject, document.matte}) {
        if (plane && (plane.size() != document.size() || plane.format().channels != 1)) std::abort();
    }
    if (settingsFromJson(settingsToJson(document.settings)) != document.settings) std::abort();
}

/// Checksums would stop nearly every change to a whole archive, so this puts the input into a sound one.
void readAsEntry(const std::string& name, const std::string& bytes) {
    static const Bytes picture = encodeLosslessly(makeLabels({4, 3}));
    std::map<std::string, Bytes> entries{
        {"project.json", std::make_shared<std::string>(R"({"format": "flyaway", "version": 1, "settings": {}})")},
        {"photo", picture},
        {"labels", picture}};
    entries[name] = std::make_shared<std::string>(bytes);
    const PendingFile file("entry.flyaway");
    writeArchive(file, entries);
    read(file.path());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    if (bytes.starts_with("PK")) {
        read(fuzz::scratchFile("whole.flyaway", bytes));
    } else if (bytes.starts_with("\x89PNG")) {
        for (const char* name : {"labels", "matte"}) readAsEntry(name, bytes);
    } else {
        readAsEntry("project.json", bytes);
    }
    return 0;
}
