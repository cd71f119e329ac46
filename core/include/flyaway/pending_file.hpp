#pragma once

#include <filesystem>
#include <memory>

namespace flyaway {

/// A file that appears whole or not at all. Write to path(), which is hidden beside the target, then commit().
/// Without a commit the target stays as it was.
///
/// The hidden name says which process writes it. A lock would not do: SMB then refuses the writes, NFS may not show it
/// to other machines, and libzip replaces the locked file.
class PendingFile {
public:
    explicit PendingFile(const std::filesystem::path& target);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    const std::filesystem::path& target() const { return target_; }
    const std::filesystem::path& path() const { return path_; }
    void commit();

    /// Removes the hidden files that killed programs left in a folder: at once where the writer is known to have ended,
    /// and otherwise a day after they were last written to.
    static void sweep(const std::filesystem::path& folder);

private:
    std::filesystem::path target_;
    std::filesystem::path destination_;
    std::filesystem::path path_;
};

/// Writes a small file whole or not at all.
void writeTextFile(const std::filesystem::path& path, std::string_view text);

} // namespace flyaway
