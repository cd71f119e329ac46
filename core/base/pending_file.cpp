#include "flyaway/pending_file.hpp"

#include <atomic>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/platform.hpp"
#include "flyaway/error.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = ".flyaway-";
constexpr std::string_view suffix = ".part";
/// Far longer than any file takes to write, and than clocks differ.
constexpr std::chrono::hours longestWrite{24};

bool isAbandoned(const fs::directory_entry& file) {
    const std::string name = file.path().filename().string();
    // libzip and Exiv2 add to the name for temporary files of their own, which so have the same writer.
    const size_t end = name.find_first_not_of("0123456789-", prefix.size());
    if (!name.starts_with(prefix) || end == std::string::npos || name.compare(end, suffix.size(), suffix) != 0)
        return false;
    const std::string middle = name.substr(prefix.size(), end - prefix.size());
    const size_t number = middle.rfind('-');
    // Version 0.1.0 named no writer.
    if (number == std::string::npos || platform::hasEnded(middle.substr(0, number))) return true;
    std::error_code gone;
    const auto modified = file.last_write_time(gone);
    return !gone && modified < fs::file_time_type::clock::now() - longestWrite;
}

} // namespace

PendingFile::PendingFile(const fs::path& target) : target_(target) {
    std::error_code failure;
    // Writing to a link changes the file behind it, as in any other program.
    destination_ = fs::weakly_canonical(fs::absolute(target), failure);
    if (failure) throw Error(target, "cannot be written: " + failure.message());
    if (fs::exists(destination_) && !fs::is_regular_file(destination_)) {
        throw Error(target, "cannot be written: it is not a file");
    }
    static std::atomic<uint64_t> count = 0;
    path_ = destination_.parent_path() /
            (std::string(prefix) + platform::processName() + "-" + std::to_string(++count)).append(suffix);
    if (!std::ofstream(path_)) throw Error(target, "cannot be written: " + std::generic_category().message(errno));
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
        if (isAbandoned(entry)) fs::remove(entry.path(), ignored);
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
