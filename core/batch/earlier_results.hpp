#pragma once

#include "batch/journal.hpp"

namespace flyaway {

/// Tells the results of earlier batches from photos, by the journals of the folders that they lie in.
class EarlierResults {
public:
    /// Whether a batch wrote a file that was found below the folder `input`. Both paths are resolved.
    /// An output folder that was itself given as the input is meant to be read, unless its photos are in there too.
    bool wrote(const std::string& path, const std::filesystem::path& input);

private:
    /// Those of a folder and of all above it.
    const std::vector<const Journal*>& journalsOver(const std::string& folder);

    std::list<Journal> journals_;
    std::unordered_map<std::string, std::vector<const Journal*>> byFolder_;
};

} // namespace flyaway
