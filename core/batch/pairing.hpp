#pragma once

#include "flyaway/request.hpp"

namespace flyaway {

struct FoundFile {
    std::string path;
    /// Below the folder that it was found in.
    std::string name;
    /// Whether an earlier batch wrote it. It is then a guide only for a photo that has no other.
    bool isResult = false;
};

/// An item for each photo, with its guide or the reason why it has none. A file may be in both lists. It is then a
/// guide if it adds a suffix or a second extension to another's name. With no `kind`, photos need no guide.
std::vector<BatchItem> pairWithGuides(const std::vector<FoundFile>& photos, const std::vector<FoundFile>& guides,
                                      std::optional<Source> kind);

} // namespace flyaway
