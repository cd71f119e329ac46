#include "base/hash.hpp"

#include <xxhash.h>

#include <cerrno>
#include <fstream>
#include <memory>

#include "flyaway/error.hpp"

namespace flyaway {

uint64_t hashOf(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

uint64_t hashOfFile(const std::filesystem::path& path) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (XXH3_64bits_reset(state.get()) != XXH_OK) throw std::bad_alloc();
    readInPieces(path, [&](std::string_view piece) { XXH3_64bits_update(state.get(), piece.data(), piece.size()); });
    return XXH3_64bits_digest(state.get());
}

void readInPieces(const std::filesystem::path& path, const std::function<void(std::string_view piece)>& take) {
    // A pipe or a device would never end.
    std::error_code failure;
    std::ignore = std::filesystem::file_size(path, failure);
    if (failure) throw Error(path, "cannot be read: " + failure.message());
    std::ifstream file(path, std::ios::binary);
    for (std::string piece(size_t{1} << 17U, '\0'); file;) {
        file.read(piece.data(), std::ssize(piece));
        take({piece.data(), static_cast<size_t>(file.gcount())});
    }
    if (!file.eof()) throw Error(path, "cannot be read: " + std::generic_category().message(errno));
}

} // namespace flyaway
