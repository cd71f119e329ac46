#include "compute/pocl_cache.hpp"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>

#include "flyaway/pending_file.hpp"

namespace flyaway::pocl {
namespace {

namespace fs = std::filesystem;

/// The binary's header names it, as two letters, a slash and 37 more. Empty if the binary is not PoCL's.
fs::path folderOf(std::string_view binary) {
    constexpr size_t nameLength = 40;
    const char* cache = std::getenv("POCL_CACHE_DIR");
    if (cache == nullptr || !binary.starts_with("poclbin")) return {};
    const std::string_view header = binary.substr(0, 128);
    for (size_t start = 0; start + nameLength <= header.size(); ++start) {
        const std::string_view name = header.substr(start, nameLength);
        if (name.find('/') == 2 && name.find_first_not_of("ABCDEFGHIJKLMNOP/") == std::string_view::npos)
            return fs::path(cache) / name;
    }
    return {};
}

/// A binary holds a file as its name and then its content, each after a 32-bit length. Empty if it has no such file.
std::string_view contentIn(std::string_view binary, const std::string& name) {
    auto length = static_cast<uint32_t>(name.size());
    for (size_t at = binary.find(name, sizeof length); at != std::string_view::npos; at = binary.find(name, at + 1)) {
        const size_t content = at + name.size() + sizeof length;
        if (content > binary.size() || std::memcmp(&binary[at - sizeof length], &length, sizeof length) != 0) continue;
        std::memcpy(&length, &binary[content - sizeof length], sizeof length);
        return binary.substr(content, length);
    }
    return {};
}

bool holds(const fs::path& file, std::string_view content) {
    std::string found(content.size() + 1, '\0');
    found.resize(std::ifstream(file, std::ios::binary).read(found.data(), std::ssize(found)).gcount());
    return found == content;
}

} // namespace

bool drives(const DeviceInfo& device) {
    return device.platform == "Portable Computing Language";
}

std::string optionForAFreshBuild(const DeviceInfo& device) {
    if (!drives(device)) return {};
    std::random_device random;
    return " -DBUILD=" + std::to_string(random()) + "_" + std::to_string(random());
}

void mendUnpackedFiles(std::string_view binary) {
    const fs::path folder = folderOf(binary);
    // PoCL itself unpacks what is missing.
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(folder, absent)) {
        if (entry.path().extension() != ".so" && entry.path().extension() != ".bc") continue;
        const std::string_view content = contentIn(binary, entry.path().string().substr(folder.string().size()));
        if (!content.empty() && !holds(entry.path(), content)) writeTextFile(entry.path(), content);
    }
}

void removeUnpackedFiles(std::string_view binary) {
    std::error_code ignored;
    if (const fs::path folder = folderOf(binary); !folder.empty()) fs::remove_all(folder, ignored);
}

} // namespace flyaway::pocl
