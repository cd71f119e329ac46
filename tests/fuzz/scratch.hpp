#pragma once

#include <filesystem>
#include <fstream>

namespace flyaway::fuzz {

/// Writes a file below the working folder, which tests/fuzz/run makes for each run.
inline std::filesystem::path scratchFile(const std::filesystem::path& name, std::string_view bytes) {
    std::filesystem::path path = std::filesystem::absolute(name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

} // namespace flyaway::fuzz
