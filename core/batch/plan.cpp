#include "batch/plan.hpp"

#include <glib.h>

#include <unordered_map>
#include <unordered_set>

#include "batch/journal.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

constexpr auto trimapWords = std::to_array<std::string_view>({"trimap", "tri"});
constexpr auto strokeWords = std::to_array<std::string_view>({"scribbles", "scribble", "strokes", "anno"});
constexpr auto maskWords = std::to_array<std::string_view>({"mask", "seg", "alpha", "matte"});

std::span<const std::string_view> wordsFor(Source kind) {
    if (kind == Source::Trimap) return trimapWords;
    return kind == Source::Strokes ? std::span<const std::string_view>(strokeWords) : maskWords;
}

/// The form in which names are compared: without case, in any script.
std::string folded(std::string text) {
    const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
    if (ascii || g_utf8_validate(text.c_str(), -1, nullptr) == FALSE) {
        for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        return text;
    }
    using Owned = std::unique_ptr<char, decltype(&g_free)>;
    const Owned small(g_utf8_casefold(text.c_str(), -1), g_free);
    return Owned(g_utf8_normalize(small.get(), -1, G_NORMALIZE_NFC), g_free).get();
}

std::string_view withoutExtension(std::string_view name) {
    const size_t dot = name.find_last_of("./");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

struct File {
    std::string path;
    std::string name;
};

/// Pictures and projects, without hidden files and without the output folder, unless that is the folder itself.
void scan(const fs::path& folder, const std::string& prefix, const fs::path& output, Progress& progress,
          std::vector<File>& files) {
    progress.throwIfStopped();
    std::error_code failure;
    for (const auto& entry : fs::directory_iterator(folder, failure)) {
        const std::string& path = entry.path().native();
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

/// The name without a suffix such as _trimap, or nothing if it has none.
std::optional<std::string_view> withoutSuffix(std::string_view stem, std::span<const std::string_view> words) {
    for (const std::string_view word : words) {
        const size_t before = stem.size() - word.size() - 1;
        if (stem.size() > word.size() + 1 && stem.ends_with(word) &&
            std::string_view("_-. ").find(stem[before]) != std::string_view::npos) {
            return stem.substr(0, before);
        }
    }
    return std::nullopt;
}

/// Guides by the names of the photos that they could be for.
class GuideIndex {
public:
    /// Among the photos themselves, a guide is a file that adds a suffix or a second extension to another's name.
    GuideIndex(std::vector<File> files, Source kind, const std::unordered_set<std::string_view>& photoPaths)
        : files_(std::move(files)) {
        std::unordered_set<std::string> photoKeys;
        for (const File& file : files_) {
            if (!photoPaths.contains(file.path)) continue;
            const std::string name = folded(file.name);
            photoKeys.emplace(withoutExtension(name));
            photoKeys.insert(name);
        }
        for (const File& file : files_) {
            if (file.name.ends_with(".flyaway")) continue;
            const std::string stem(withoutExtension(folded(file.name)));
            const auto bare = withoutSuffix(stem, wordsFor(kind));
            const bool amongPhotos = photoPaths.contains(file.path);
            if (bare) byKey_.emplace(*bare, &file);
            if (!amongPhotos || hasPictureExtension(stem)) byKey_.emplace(stem, &file);
            const auto addsSuffix = [&](Source any) {
                const auto rest = withoutSuffix(stem, wordsFor(any));
                return rest && photoKeys.contains(std::string(*rest));
            };
            const auto addsExtension = [&] {
                return hasPictureExtension(stem) && photoKeys.contains(std::string(withoutExtension(stem)));
            };
            if (amongPhotos &&
                (std::ranges::any_of(std::array{Source::Trimap, Source::Strokes, Source::Mask}, addsSuffix) ||
                 addsExtension())) {
                paths_.insert(file.path);
            }
        }
    }

    bool holds(const std::string& path) const { return paths_.contains(path); }

    void pair(BatchItem& item, const std::string& word) const {
        const std::string name = folded(item.name);
        std::vector<const File*> found;
        for (const std::string& key : {name, std::string(withoutExtension(name))}) {
            for (auto [next, end] = byKey_.equal_range(key); next != end; ++next) found.push_back(next->second);
        }
        std::erase_if(found, [&](const File* file) { return file->path == item.photo; });
        if (found.size() == 1) {
            item.guide = found.front()->path;
            return;
        }
        std::ranges::sort(found, {}, &File::name);
        item.problem =
            found.empty() ? "no " + word + " was found for it" : "more than one " + word + " could be its own:";
        for (const File* file : found) item.problem += " " + file->name;
    }

private:
    std::vector<File> files_;
    std::unordered_multimap<std::string, const File*> byKey_;
    std::unordered_set<std::string_view> paths_;
};

std::string outputName(const BatchRequest& request, const BatchItem& item, Output output) {
    const size_t start = item.name.rfind('/') + 1;
    const std::string_view file = std::string_view(item.name).substr(start);
    const std::string_view stem = withoutExtension(file);
    const std::array<std::pair<std::string_view, std::string_view>, 3> fields{
        {{"{stem}", stem},
         {"{ext}", file.substr(std::min(stem.size() + 1, file.size()))},
         {"{output}", kindOf(output).name}}};
    std::string name = item.name.substr(0, start);
    for (std::string_view rest = request.nameTemplate; !rest.empty();) {
        const auto* field =
            std::ranges::find_if(fields, [&](const auto& each) { return rest.starts_with(each.first); });
        if (field == fields.end() && rest.front() == '{')
            throw Error("The name template may hold {stem}, {ext} and {output}, but has " + std::string(rest) + ".");
        name += field == fields.end() ? rest.substr(0, 1) : field->second;
        rest.remove_prefix(field == fields.end() ? 1 : field->first.size());
    }
    return name.append(kindOf(output).extension.empty() ? request.extension : kindOf(output).extension);
}

void checkRequest(const BatchRequest& request) {
    const fs::path pattern(request.nameTemplate);
    if (pattern.empty() || pattern.is_absolute() || std::ranges::find(pattern, "..") != pattern.end()) {
        throw Error("The name template has to name a file within the output folder.");
    }
    if (request.outputs.empty() || request.outputFolder.empty())
        throw Error("A batch needs an output folder and at least one output.");
    checkOutputTypes(outputsOf(request, {.name = "photo.jpg"}), request.settings.output);
}

/// Photos that would share an output, or whose output would replace an input, stop the batch before it starts.
void checkOutputs(const BatchRequest& request, const std::vector<BatchItem>& items,
                  const std::unordered_set<std::string_view>& inputs) {
    std::unordered_map<std::string, const BatchItem*> owners;
    owners.reserve(items.size() * request.outputs.size());
    const std::string folder = (fs::weakly_canonical(fs::absolute(request.outputFolder)) / "").string();
    for (const BatchItem& item : items) {
        for (const Output output : request.outputs) {
            const std::string name = outputName(request, item, output);
            if (inputs.contains(folder + name))
                throw Error(folder + name,
                            "an output may not replace an input. Choose another folder or name template");
            const auto [owner, isNew] = owners.emplace(folded(name), &item);
            if (isNew) continue;
            throw Error(owner->second == &item
                            ? "Two outputs would both be named " + name + ". Put {output} in the name template."
                            : owner->second->photo + " and " + item.photo + " would both be written to " + name +
                                  ". Rename one, or put {ext} in the name template.");
        }
    }
}

} // namespace

std::vector<OutputFile> outputsOf(const BatchRequest& request, const BatchItem& item) {
    std::vector<OutputFile> files;
    files.reserve(request.outputs.size());
    for (const Output output : request.outputs)
        files.push_back({output, request.outputFolder / outputName(request, item, output)});
    return files;
}

std::vector<BatchItem> planBatch(const BatchRequest& request, Progress& progress) {
    checkRequest(request);
    const auto resolved = [](const fs::path& path) {
        if (std::error_code absent; !fs::exists(path, absent)) throw Error(path, "there is no such file or folder");
        return fs::is_directory(path) ? fs::canonical(path)
                                      : fs::canonical(fs::absolute(path).parent_path()) / path.filename();
    };
    const fs::path guideFolder = request.guides.path.empty() ? "" : resolved(request.guides.path);
    std::vector<File> photos;
    for (const fs::path& given : request.inputs) {
        const fs::path input = resolved(given);
        if (!fs::is_directory(input)) {
            photos.push_back({input, input.filename()});
            continue;
        }
        const size_t first = photos.size();
        scan(input, request.inputs.size() > 1 ? input.filename().string() + "/" : "", request.outputFolder, progress,
             photos);
        // Guides may have a folder of their own within the photos'.
        const std::string within = guideFolder.string() + "/";
        if (guideFolder.empty() || guideFolder == input || !within.starts_with(input.string() + "/")) continue;
        photos.erase(std::remove_if(photos.begin() + static_cast<ptrdiff_t>(first), photos.end(),
                                    [&](const File& file) { return file.path.starts_with(within); }),
                     photos.end());
    }
    std::vector<File> guideFiles;
    if (request.inputs.size() == 1 && resolved(request.inputs.front()) == guideFolder) {
        guideFiles = photos;
    } else if (!guideFolder.empty()) {
        scan(guideFolder, "", request.outputFolder, progress, guideFiles);
    }
    // When outputs go beside the photos, only the journal can tell them apart.
    const std::string output = (fs::weakly_canonical(fs::absolute(request.outputFolder)) / "").string();
    const auto inOutput = [&](const File& file) { return file.path.starts_with(output); };
    if (std::ranges::any_of(photos, inOutput) || std::ranges::any_of(guideFiles, inOutput)) {
        const Journal journal(request.outputFolder);
        const auto isOutput = [&](const File& file) {
            return inOutput(file) && journal.wrote(file.path.substr(output.size()));
        };
        std::erase_if(photos, isOutput);
        std::erase_if(guideFiles, isOutput);
    }

    std::ranges::sort(photos, {}, &File::name);
    std::unordered_set<std::string_view> inputs(photos.size() + guideFiles.size());
    for (const File& photo : photos) inputs.insert(photo.path);
    const GuideIndex guides(guideFiles, request.guides.kind, inputs);
    for (const File& guide : guideFiles) inputs.insert(guide.path);
    const std::string word =
        request.guides.kind == Source::Strokes ? "strokes file" : std::string(wordsFor(request.guides.kind).front());
    std::vector<BatchItem> items;
    for (const File& photo : photos) {
        if (guides.holds(photo.path)) continue;
        BatchItem& item = items.emplace_back(BatchItem{photo.path, photo.name});
        if (!guideFolder.empty() && lowerExtension(photo.name) != ".flyaway") guides.pair(item, word);
    }
    if (items.empty()) throw Error("There are no photos or projects among the inputs.");
    checkOutputs(request, items, inputs);

    std::unordered_map<std::string_view, int> uses;
    for (const BatchItem& item : items) ++uses[item.guide];
    std::vector<BatchItem> share;
    for (size_t i = request.shard - 1; i < items.size(); i += request.shardCount) {
        BatchItem& item = share.emplace_back(items[i]);
        if (!item.guide.empty() && uses[item.guide] > 1)
            item.problem =
                "its " + word + " " + fs::path(item.guide).filename().string() + " could be another photo's too";
    }
    return share;
}

} // namespace flyaway
