#include "flyaway/models.hpp"

#include <cstdlib>

#include "base/platform.hpp"
#include "finder/model_checksum.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

constexpr const char* weightsName = "model.safetensors";

std::string environmentOr(const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : otherwise;
}

/// Empty if the folder cannot be read.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code absent;
    std::vector<fs::path> entries{fs::directory_iterator(folder, absent), fs::directory_iterator()};
    std::ranges::sort(entries);
    return entries;
}

std::vector<fs::path> namedPlaces(const fs::path& folder, const Model& model) {
    std::vector<fs::path> places{folder / model.name / weightsName, folder / (model.name + ".safetensors")};
    for (const fs::path& root : {folder, folder / "hub"}) {
        for (const char* joint : {"/", "--", "_", "-"})
            places.push_back(root / (model.publisher + joint + model.name) / weightsName);
        const fs::path cache = root / ("models--" + model.publisher + "--" + model.name);
        for (const fs::path& snapshot : entriesOf(cache / "snapshots")) places.push_back(snapshot / weightsName);
    }
    return places;
}

bool hasSizeOf(const Model& model, const fs::path& file) {
    std::error_code absent;
    return fs::file_size(file, absent) == model.bytes;
}

bool isThere(const fs::path& file) {
    std::error_code unknown;
    return fs::exists(file, unknown);
}

} // namespace

std::span<const Model> finderModels() {
    static const std::array models{
        Model{"facebook", "sam2.1-hiera-tiny", "de431c4043854a71d8101e17995dfe596bf101a5", 155'908'064,
              "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7", "Apache 2.0"},
        Model{"facebook", "dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056", 88'249'960,
              "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1", "Apache 2.0"}};
    return models;
}

fs::path modelsFolder() {
    return environmentOr("FLYAWAY_MODELS", (platform::dataFolder() / "models").string());
}

std::string hubAddress() {
    return environmentOr("HF_ENDPOINT", "https://huggingface.co");
}

fs::path modelFile(const fs::path& folder, const Model& model) {
    const std::vector<fs::path> places = namedPlaces(folder, model);
    const auto fits = [&](const fs::path& file) { return hasSizeOf(model, file); };
    if (const auto found = std::ranges::find_if(places, fits); found != places.end()) return *found;
    // A browser saves both models under one name, with a number after the second.
    for (const fs::path& loose : entriesOf(folder)) {
        if (loose.extension() == ".safetensors" && fits(loose)) return loose;
    }
    const auto damaged = std::ranges::find_if(places, isThere);
    return damaged != places.end() ? *damaged : places.front();
}

bool hasModels(const fs::path& folder) {
    return std::ranges::all_of(finderModels(),
                               [&](const Model& model) { return hasSizeOf(model, modelFile(folder, model)); });
}

void checkModel(const fs::path& folder, const Model& model) {
    const fs::path file = modelFile(folder, model);
    if (!isThere(file))
        throw MissingModel("Selecting a subject needs the model " + model.name + ", which is not in " +
                           folder.string());
    const std::string wrong = "it is not the model " + model.name + ": ";
    if (!fs::is_regular_file(file)) throw MissingModel(file, wrong + "it is not a file");
    if (const uint64_t bytes = fs::file_size(file); bytes != model.bytes) {
        throw MissingModel(file, wrong + (bytes < model.bytes ? "it is cut off, with " : "it has ") +
                                     std::to_string(bytes) + " bytes in place of " + std::to_string(model.bytes));
    }
    if (!hasChecksumOf(model, file)) throw MissingModel(file, wrong + "it is damaged, and has another SHA-256");
}

Finder openFinder(const fs::path& folder, const Prompt& prompt) {
    checkModel(folder, samModel());
    if (!prompt.box && prompt.points.empty()) checkModel(folder, dinoModel());
    return Finder(folder);
}

} // namespace flyaway
