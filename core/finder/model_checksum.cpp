#include "finder/model_checksum.hpp"

#include <openssl/evp.h>

#include <fstream>

#include "base/hash.hpp"
#include "base/platform.hpp"
#include "flyaway/pending_file.hpp"

namespace flyaway {

namespace fs = std::filesystem;

std::string sha256Of(const fs::path& file) {
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (!state || EVP_DigestInit_ex(state.get(), EVP_sha256(), nullptr) != 1) throw std::bad_alloc();
    readInPieces(file, [&](std::string_view piece) { EVP_DigestUpdate(state.get(), piece.data(), piece.size()); });
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal_ex(state.get(), digest.data(), nullptr);
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const unsigned byte : digest) text.append({digits[byte / 16], digits[byte % 16]});
    return text;
}

bool hasChecksumOf(const Model& model, const fs::path& file) {
    const fs::path note = platform::cacheFolder() / (model.name + ".checked");
    const std::string seen =
        std::to_string(hashOf(model.sha256 + fs::absolute(file).string() + platform::fileStamp(file)));
    if (std::string noted; std::getline(std::ifstream(note), noted) && noted == seen) return true;
    if (sha256Of(file) != model.sha256) return false;
    try {
        writeTextFile(note, seen);
    } catch (const Error&) {
        // On a full disk it is read again the next time.
    }
    return true;
}

} // namespace flyaway
