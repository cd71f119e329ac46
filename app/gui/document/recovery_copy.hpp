#pragma once

#include <vector>

#include "flyaway/document.hpp"

namespace flyaway::gui {

/// A folder with one photo and the unsaved work on it. It is ours for as long as we hold a copy of this object.
class RecoveryCopy {
public:
    /// A new one, which is not on disk until it is written.
    RecoveryCopy();
    /// Those that programs which have ended left behind, the most recent first.
    static std::vector<RecoveryCopy> findLeftovers();

    /// The photo's own path, for a leftover.
    const std::filesystem::path& photo() const { return photo_; }
    Document read() const;
    /// Always with the same photo. If it fails, what was written before is still whole.
    void write(const Document& document);
    /// Leaves the photo, for the next write.
    void removeEdits() const;
    void remove() const;

private:
    std::filesystem::path folder_;
    std::filesystem::path photo_;
    std::shared_ptr<void> claim_;
};

} // namespace flyaway::gui
