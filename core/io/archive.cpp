#include "io/archive.hpp"

#include <zip.h>

#include <array>

#include "flyaway/writer.hpp"

namespace flyaway {

void writeArchive(const PendingFile& file, const std::map<std::string, Bytes>& entries) {
    whileWriting(file, [&] {
        std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
            zip_open(file.path().string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
        if (!zip) throw Error("the archive cannot be made");
        for (const auto& [name, bytes] : entries) {
            zip_source_t* source = zip_source_buffer(zip.get(), bytes->data(), bytes->size(), 0);
            const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
            if (index < 0) {
                zip_source_free(source);
                throw Error(zip_strerror(zip.get()));
            }
            zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0);
        }
        if (zip_close(zip.get()) != 0) throw Error(zip_strerror(zip.get()));
        std::ignore = zip.release(); // Closing has freed it.
    });
}

Archive::Archive(const std::filesystem::path& path) : path_(path) {
    int code = 0;
    zip_t* opened = zip_open(path.string().c_str(), ZIP_RDONLY, &code);
    if (opened == nullptr) {
        const bool unreadable = code == ZIP_ER_NOENT || code == ZIP_ER_OPEN;
        throw Error(path, unreadable ? "cannot be read: " + std::generic_category().message(errno)
                                     : "the project is damaged or cut off: it is not a whole ZIP archive");
    }
    zip_.reset(opened, zip_discard);
}

Bytes Archive::read(const std::string& name, uint64_t mostBytes) const {
    zip_stat_t entry;
    if (zip_stat(zip_.get(), name.c_str(), 0, &entry) != 0) return nullptr;
    if (entry.size > mostBytes)
        throw Error(path_, "its entry " + name + " is past the limit of " + std::to_string(mostBytes >> 20U) + " MB");
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), entry.index, 0),
                                                                  zip_fclose);
    // Memory grows with what is really there, and reading to the end is what checks the CRC.
    auto bytes = std::make_shared<std::string>();
    std::array<char, 1U << 16U> chunk{};
    zip_int64_t count = -1;
    while (file && bytes->size() <= entry.size) {
        count = zip_fread(file.get(), chunk.data(), chunk.size());
        if (count <= 0) break;
        bytes->append(chunk.data(), count);
    }
    if (count != 0 || bytes->size() != entry.size)
        throw Error(path_, "the project is damaged: its entry " + name + " cannot be read");
    return bytes;
}

} // namespace flyaway
