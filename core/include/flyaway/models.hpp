// The published models that the subject finder needs: where they are kept, and how they get there.
//
//     downloadModels();                    // once, and only when the user has asked
//     const Finder finder = openFinder();
#pragma once

#include "flyaway/finder.hpp"

namespace flyaway {

/// A weights file on the Hugging Face hub.
struct Model {
    std::string publisher;
    std::string name;
    std::string revision;
    uint64_t bytes = 0;
    /// In hexadecimal. It alone decides what is the right file.
    std::string sha256;
    std::string licence;
};

std::span<const Model> finderModels();
inline const Model& samModel() {
    return finderModels()[0];
}
inline const Model& dinoModel() {
    return finderModels()[1];
}

/// A model's file is not there, or is not the published one. Downloading mends either.
class MissingModel : public Error {
public:
    using Error::Error;
};

/// FLYAWAY_MODELS, or else `flyaway/models` in the user's data folder.
std::filesystem::path modelsFolder();

/// The model's file in a folder. It may lie at NAME/model.safetensors, where a download puts it, below its publisher's
/// name, in a cache of the hub's own tools, or loose in the folder. If there is none, the first of those.
std::filesystem::path modelFile(const std::filesystem::path& folder, const Model& model);

/// Whether there is a file of the right size for each model. It reads none of them.
bool hasModels(const std::filesystem::path& folder = modelsFolder());

/// Throws MissingModel unless the folder has the published file. That is read only when it is new or has changed.
void checkModel(const std::filesystem::path& folder, const Model& model);

/// A finder on models that have been checked. Throws MissingModel, and never downloads.
/// For a prompt with a box or a point, it asks only for SAM.
Finder openFinder(const std::filesystem::path& folder = modelsFolder(), const Prompt& prompt = {});

/// HF_ENDPOINT, or else the Hugging Face hub.
std::string hubAddress();

struct DownloadOptions {
    std::string hub = hubAddress();
    /// Is told how many bytes are there, and how many there will be.
    std::function<void(uint64_t bytes, uint64_t total)> listener;
    /// Makes the download throw Cancelled.
    std::stop_token stop;
};

/// Fetches what the folder lacks, and goes on where an earlier download stopped. A file takes its name only when its
/// checksum is right. Programs may call it at the same time: one fetches, and the others wait for it.
void downloadModels(const std::filesystem::path& folder = modelsFolder(), const DownloadOptions& options = {},
                    std::span<const Model> models = finderModels());

} // namespace flyaway
