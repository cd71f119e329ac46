#include "flyaway/plan.hpp"

#include "batch/earlier_results.hpp"
#include "batch/output_names.hpp"
#include "batch/photo_search.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

/// Pictures and projects, without hidden files and without the output folder, unless that is the folder itself.
void scan(const fs::path& folder, const std::string& prefix, const fs::path& output, Progress& progress,
          std::vector<FoundFile>& files) {
    progress.throwIfStopped();
    std::error_code failure;
    for (const auto& entry : fs::directory_iterator(folder, failure)) {
        const std::string path = entry.path().generic_string();
        const std::string name = path.substr(path.rfind('/') + 1);
        std::error_code unknown;
        if (name.starts_with('.') || name == "__MACOSX" || name == "@eaDir") continue;
        // A link to a folder could lead in a circle.
        if (!entry.is_symlink(unknown) && entry.is_directory(unknown)) {
            if (!fs::equivalent(entry.path(), output, unknown))
                scan(entry.path(), prefix + name + "/", output, progress, files);
        } else if (hasPictureExtension(name) || lowerExtension(name) == ".flyaway") {
            files.push_back({path, prefix + name});
        }
    }
    if (failure) throw Error(folder, "cannot be read: " + failure.message());
}

fs::path resolved(const fs::path& path) {
    if (std::error_code absent; !fs::exists(path, absent)) throw Error(path, "there is no such file or folder");
    return fs::is_directory(path) ? fs::canonical(path)
                                  : fs::canonical(fs::absolute(path).parent_path()) / path.filename();
}

/// With the results of earlier batches among them marked.
std::vector<FoundFile> findPhotos(const BatchRequest& request, const fs::path& guideFolder, Progress& progress) {
    std::vector<FoundFile> photos;
    EarlierResults earlier;
    for (const fs::path& given : request.inputs) {
        const fs::path input = resolved(given);
        if (!fs::is_directory(input)) {
            photos.push_back({input.generic_string(), input.filename().string()});
            continue;
        }
        const auto first = std::ssize(photos);
        scan(input, request.inputs.size() > 1 ? input.filename().string() + "/" : "", request.outputFolder, progress,
             photos);
        for (FoundFile& file : std::span(photos).subspan(first)) file.isResult = earlier.wrote(file.path, input);
        // Guides may have a folder of their own within the photos'.
        const std::string within = guideFolder.generic_string() + "/";
        if (guideFolder.empty() || guideFolder == input || !within.starts_with(input.generic_string() + "/")) continue;
        photos.erase(std::remove_if(photos.begin() + first, photos.end(),
                                    [&](const FoundFile& file) { return file.path.starts_with(within); }),
                     photos.end());
    }
    return photos;
}

/// When outputs go beside the inputs, only the journal can tell them apart.
void dropEarlierOutputs(const fs::path& outputFolder, std::vector<FoundFile>& files) {
    const std::string output = prefixOf(outputFolder);
    const auto inOutput = [&](const FoundFile& file) { return file.path.starts_with(output); };
    if (std::ranges::none_of(files, inOutput)) return;
    const Journal journal(outputFolder);
    std::erase_if(files, [&](const FoundFile& file) {
        return inOutput(file) && !journal.writersOf(file.path.substr(output.size())).empty();
    });
}

} // namespace

std::vector<FoundFile> findPictures(const std::vector<fs::path>& inputs, Progress& progress) {
    return findPhotos({.inputs = inputs}, {}, progress);
}

std::vector<BatchItem> planBatch(const BatchRequest& request, Progress& progress) {
    checkRequest(request);
    const fs::path guideFolder = request.guides.path.empty() ? "" : resolved(request.guides.path);
    std::vector<FoundFile> photos = findPhotos(request, guideFolder, progress);
    std::vector<FoundFile> guides;
    if (request.inputs.size() == 1 && resolved(request.inputs.front()) == guideFolder &&
        fs::is_directory(guideFolder)) {
        guides = photos;
    } else if (!guideFolder.empty()) {
        scan(guideFolder, "", request.outputFolder, progress, guides);
    }
    for (auto* files : {&photos, &guides}) dropEarlierOutputs(request.outputFolder, *files);
    std::unordered_set<std::string> atRisk;
    const std::string output = prefixOf(request.outputFolder);
    for (const auto* files : {&photos, &guides}) {
        for (const FoundFile& file : *files) {
            if (file.path.starts_with(output)) atRisk.insert(file.path);
        }
    }
    std::erase_if(photos, [](const FoundFile& file) { return file.isResult; });
    std::ranges::sort(photos, {}, &FoundFile::name);

    std::vector<BatchItem> items =
        pairWithGuides(photos, guides, guideFolder.empty() ? std::nullopt : std::optional(request.guides.kind));
    if (items.empty()) throw Error("There are no photos or projects among the inputs.");
    checkOutputs(request, items, atRisk);

    std::vector<BatchItem> share;
    for (size_t i = request.shard - 1; i < items.size(); i += request.shardCount) share.push_back(std::move(items[i]));
    return share;
}

} // namespace flyaway
