// ZIP files, through libzip. Entries are found by name and held in memory: a name is never used as a path.
#pragma once

#include <map>

#include "flyaway/pending_file.hpp"
#include "flyaway/photo.hpp"

struct zip;

namespace flyaway {

/// Stores the entries as they are, since pictures are compressed already.
void writeArchive(const PendingFile& file, const std::map<std::string, Bytes>& entries);

class Archive {
public:
    explicit Archive(const std::filesystem::path& path);

    /// Null if there is no such entry. One that claims more than `mostBytes` is refused unread.
    Bytes read(const std::string& name, uint64_t mostBytes) const;

private:
    std::filesystem::path path_;
    std::shared_ptr<zip> zip_;
};

} // namespace flyaway
