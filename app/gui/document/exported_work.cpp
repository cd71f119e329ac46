#include "gui/document/exported_work.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "flyaway/error.hpp"
#include "flyaway/project.hpp"
#include "gui/document/photo_file.hpp"
#include "gui/preferences.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

fs::path keptFolder() {
    return dataFolder() / "exported";
}

fs::path fileFor(const Photo& photo) {
    return keptFolder() / (std::to_string(hashOf(*fileOf(photo))) + ".flyaway");
}

void trimTo(uint64_t mostBytes) {
    std::error_code gone; // Another window may be trimming too.
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const auto& entry : fs::directory_iterator(keptFolder())) {
        if (entry.path().extension() == ".flyaway") files.emplace_back(entry.last_write_time(gone), entry.path());
    }
    std::ranges::sort(files, std::greater{});
    uint64_t bytes = 0;
    for (const auto& [used, file] : files) {
        if (const uint64_t size = fs::file_size(file, gone); !gone) bytes += size;
        if (bytes > mostBytes) fs::remove(file, gone);
    }
}

void markUsed(const fs::path& file) {
    std::error_code readOnly;
    fs::last_write_time(file, fs::file_time_type::clock::now(), readOnly);
}

} // namespace

void keepExportedWork(const Document& document, uint64_t mostBytes) {
    makePrivateFolder(keptFolder());
    PendingFile::sweep(keptFolder());
    PendingFile file(fileFor(document.photo));
    writeProject(file, document, false);
    if (fs::file_size(file.path()) > mostBytes)
        throw Error("They take more than the " + std::to_string(mostBytes / 1'000'000) + " MB that are set aside.");
    file.commit();
    markUsed(file.target());
    trimTo(mostBytes);
}

bool hasExportedWork(const Photo& photo) {
    std::error_code absent;
    return fs::exists(fileFor(photo), absent);
}

Document readExportedWork(const Photo& photo) {
    const fs::path file = fileFor(photo);
    Document document = readProject(file, fileOf(photo));
    document.photo = photo;
    markUsed(file);
    return document;
}

} // namespace flyaway::gui
