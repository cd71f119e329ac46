#include "gui/document/found_photos.hpp"

#include <QCollator>
#include <set>

#include "batch/photo_search.hpp"
#include "gui/text.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

/// Pairing goes by the whole path, so that a guide is only for a photo in its own folder.
std::vector<FoundFile> withNeighbours(const std::vector<FoundFile>& given) {
    std::map<std::string, bool> isResult;
    std::set<fs::path> folders;
    for (const FoundFile& file : given) {
        isResult[file.path] = file.isResult;
        folders.insert(fs::path(file.path).parent_path());
    }
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
            if (hasPictureExtension(entry.path().filename().string()))
                isResult.emplace(entry.path().generic_string(), false);
        }
    }
    std::vector<FoundFile> files;
    files.reserve(isResult.size());
    for (const auto& [path, result] : isResult) files.push_back({path, path, result});
    return files;
}

/// Such as cat_cutout.png beside cat.jpg.
bool isExport(const fs::path& file, const std::set<std::string>& stems) {
    const std::string stem = fs::path(file).replace_extension().generic_string();
    return std::ranges::any_of(outputKinds(), [&](const OutputKind& kind) {
        const std::string suffix = "_" + std::string(kind.name);
        return kind.extension.empty() && stem.ends_with(suffix) &&
               stems.contains(stem.substr(0, stem.size() - suffix.size()));
    });
}

} // namespace

std::vector<Origin> findPhotos(const std::vector<fs::path>& paths, Progress& progress, Notices& notices) {
    const std::vector<FoundFile> given = findPictures(paths, progress);
    const std::vector<FoundFile> files = withNeighbours(given);
    std::set<std::string> stems;
    std::set<std::string> wanted;
    for (const FoundFile& file : given) stems.insert(fs::path(file.path).replace_extension().generic_string());
    for (const FoundFile& file : given) {
        if (!file.isResult && !isExport(file.path, stems)) wanted.insert(file.path);
    }
    std::map<std::string, Origin> photos;
    for (const BatchItem& item : pairWithGuides(files, files, std::nullopt)) {
        if (wanted.contains(item.photo)) photos[item.photo] = {item.photo, lowerExtension(item.photo) == ".flyaway"};
    }
    for (const Source kind : allSources()) {
        if (!kindOf(kind).guide) continue;
        for (const BatchItem& item : pairWithGuides(files, files, kind)) {
            const auto photo = photos.find(item.photo);
            if (photo == photos.end() || !photo->second.guides.empty()) continue;
            if (!item.guide.empty() && item.problem.empty()) photo->second.guides.push_back({item.guide, kind});
            // To have none is usual here.
            if (!item.problem.empty() && !item.problem.starts_with("no ") && notices.size() < 3)
                notices.push_back(fs::path(item.photo).filename().string() + ": " + item.problem + ".");
        }
    }
    if (photos.empty()) throw Error("There are no photos or projects in what was given.");

    std::vector<Origin> sorted;
    sorted.reserve(photos.size());
    for (auto& [path, origin] : photos) sorted.push_back(std::move(origin));
    QCollator collator(QLocale::English); // That of the C locale cannot count.
    collator.setNumericMode(true);
    std::ranges::stable_sort(sorted, collator, [](const Origin& origin) { return toQt(origin.file); });
    return sorted;
}

} // namespace flyaway::gui
