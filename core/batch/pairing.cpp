#include "batch/pairing.hpp"

#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "selection/sources.hpp"

namespace flyaway {
namespace {

std::span<const std::string_view> wordsFor(Source source) {
    const auto& form = kindOf(source).guide;
    return form ? std::span(form->suffixes) : std::span<const std::string_view>();
}

/// The name without a suffix such as _trimap, or nothing if it has none.
std::optional<std::string_view> withoutSuffix(std::string_view stem, std::span<const std::string_view> words) {
    for (const std::string_view word : words) {
        const size_t before = stem.size() - word.size() - 1;
        if (stem.size() > word.size() + 1 && stem.ends_with(word) && std::string_view("_-. ").contains(stem[before])) {
            return stem.substr(0, before);
        }
    }
    return std::nullopt;
}

/// Guides by the names of the photos that they could be for.
class GuideIndex {
public:
    GuideIndex(const std::vector<FoundFile>& photos, const std::vector<FoundFile>& guides, std::optional<Source> kind)
        : word_(kind ? guideFormOf(*kind).noun : ""),
          byKey_(guides.size()),
          guidePaths_(guides.size()),
          uses_(guides.size()) {
        std::unordered_set<std::string_view> photoPaths(photos.size());
        for (const FoundFile& photo : photos) photoPaths.insert(photo.path);
        std::vector<const FoundFile*> amongPhotos;
        for (const FoundFile& file : guides) {
            const bool isAmongPhotos = photoPaths.contains(file.path);
            if (isAmongPhotos) amongPhotos.push_back(&file);
            if (!kind || file.name.ends_with(".flyaway")) continue;
            const std::string stem(withoutExtension(folded(file.name)));
            if (const auto bare = withoutSuffix(stem, wordsFor(*kind))) byKey_.emplace(*bare, &file);
            if (!isAmongPhotos || hasPictureExtension(stem)) byKey_.emplace(stem, &file);
        }
        findGuidesAmong(amongPhotos);
    }

    bool isGuide(const std::string& photoPath) const { return guidePaths_.contains(photoPath); }

    void pair(BatchItem& item) {
        const std::string name = folded(item.name);
        std::vector<const FoundFile*> found;
        for (const std::string& key : {name, std::string(withoutExtension(name))}) {
            for (auto [next, end] = byKey_.equal_range(key); next != end; ++next) found.push_back(next->second);
        }
        std::erase_if(found, [&](const FoundFile* file) { return file->path == item.photo; });
        if (!std::ranges::all_of(found, &FoundFile::isResult))
            std::erase_if(found, [](const FoundFile* file) { return file->isResult; });
        if (found.size() == 1) {
            item.guide = found.front()->path;
            ++uses_[found.front()->path];
            return;
        }
        std::ranges::sort(found, {}, &FoundFile::name);
        item.problem =
            found.empty() ? "no " + word_ + " was found for it" : "more than one " + word_ + " could be its own:";
        for (const FoundFile* file : found) item.problem += " " + file->name;
    }

    /// For when all are paired.
    void checkUnshared(BatchItem& item) const {
        if (item.guide.empty() || uses_.at(item.guide) == 1) return;
        item.problem = "its " + word_ + " " + std::filesystem::path(item.guide).filename().string() +
                       " could be another photo's too";
    }

private:
    void findGuidesAmong(const std::vector<const FoundFile*>& files) {
        std::unordered_set<std::string> keys(files.size());
        for (const FoundFile* file : files) keys.emplace(withoutExtension(folded(file->name)));
        for (const FoundFile* file : files) {
            if (file->name.ends_with(".flyaway")) continue;
            const std::string stem(withoutExtension(folded(file->name)));
            const auto addsExtension = [&](std::string_view name) {
                return hasPictureExtension(name) && keys.contains(std::string(withoutExtension(name)));
            };
            const auto addsSuffix = [&](Source any) {
                const auto rest = withoutSuffix(stem, wordsFor(any));
                return rest && (keys.contains(std::string(*rest)) || addsExtension(*rest));
            };
            if (std::ranges::any_of(allSources(), addsSuffix) || addsExtension(stem)) guidePaths_.insert(file->path);
        }
    }

    std::string word_;
    std::unordered_multimap<std::string, const FoundFile*> byKey_;
    std::unordered_set<std::string_view> guidePaths_;
    std::unordered_map<std::string_view, int> uses_;
};

} // namespace

std::vector<BatchItem> pairWithGuides(const std::vector<FoundFile>& photos, const std::vector<FoundFile>& guides,
                                      std::optional<Source> kind) {
    GuideIndex index(photos, guides, kind);
    std::vector<BatchItem> items;
    for (const FoundFile& photo : photos) {
        if (index.isGuide(photo.path)) continue;
        BatchItem& item = items.emplace_back(BatchItem{photo.path, photo.name});
        if (kind && !folded(photo.name).ends_with(".flyaway")) index.pair(item);
    }
    for (BatchItem& item : items) index.checkUnshared(item);
    return items;
}

} // namespace flyaway
