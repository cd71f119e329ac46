// xxHash's XXH3, which gives the same 64 bits on every machine and so may be stored.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace flyaway {

uint64_t hashOf(std::string_view bytes);

/// Of a file's content, read piece by piece. An Error names the file.
uint64_t hashOfFile(const std::filesystem::path& path);

/// For other hashes of a file.
void readInPieces(const std::filesystem::path& path, const std::function<void(std::string_view piece)>& take);

} // namespace flyaway
