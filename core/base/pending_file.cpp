#include "base/pending_file.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "base/error.hpp"
#include "base/platform.hpp"

namespace flyaway {

namespace fs = std::filesystem;

PendingFile::PendingFile(const fs::path& target) : target_(target) {
    std::error_code failure;
    // Writing to a link changes the file behind it, as in any other program.
    destination_ = fs::weakly_canonical(fs::absolute(target), failure);
    if (failure) throw Error(target, "cannot be written: " + failure.message());
    if (fs::exists(destination_) && !fs::is_regular_file(destination_)) {
        throw Error(target, "cannot be written: it is not a file");
    }
    std::random_device random;
    path_ = destination_.parent_path() / (".flyaway-" + std::to_string(random()) + std::to_string(random()) + ".part");
    if (!std::ofstream(path_)) throw Error(target, "cannot be written: " + std::generic_category().message(errno));
    claim_ = platform::claimFile(path_);
    // A private file stays private when it is replaced.
    const auto old = fs::status(destination_, failure);
    if (!failure) fs::permissions(path_, old.permissions() | fs::perms::owner_write, failure);
}

PendingFile::~PendingFile() {
    std::error_code alreadyCommitted;
    fs::remove(path_, alreadyCommitted);
}

void PendingFile::commit() {
    try {
        platform::flushToDisk(path_);
        fs::rename(path_, destination_);
    } catch (const std::system_error& failure) {
        throw Error(target_, "cannot be written: " + failure.code().message());
    }
}

void PendingFile::sweep(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(".flyaway-") || !name.ends_with(".part")) continue;
        if (const auto claim = platform::claimFile(entry.path())) fs::remove(entry.path(), ignored);
    }
}

void writeTextFile(const fs::path& path, std::string_view text) {
    PendingFile file(path);
    if (!(std::ofstream(file.path(), std::ios::binary) << text << std::flush)) {
        throw Error(path, "cannot be written: " + std::generic_category().message(errno));
    }
    file.commit();
}

} // namespace flyaway
