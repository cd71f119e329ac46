#pragma once

#include <optional>
#include <vector>

#include "gui/document/settings_copy.hpp"

namespace flyaway::gui {

/// A folder with one photo and the unsaved work on it. It is ours for as long as we hold a copy of this object.
class RecoveryCopy {
public:
    /// All the work on a photo that was never shown: its files, and the settings that were copied to it.
    struct Unread {
        std::filesystem::path file;
        std::vector<GuideFile> guides;
        SettingsCopy settings;
    };

    /// A new one, which is not on disk until it is written.
    RecoveryCopy();
    /// Those that programs which have ended left behind, the most recent first.
    static std::vector<RecoveryCopy> findLeftovers();

    /// The photo's own path, for a leftover.
    const std::filesystem::path& photo() const { return photo_; }
    /// For a leftover that has this and no document.
    const std::optional<Unread>& unread() const { return unread_; }
    Document read() const;
    /// The copy of the photo's file.
    std::filesystem::path picture() const;
    /// Always with the same photo. If it fails, what was written before is still whole.
    void write(const Document& document);
    void write(const Unread& unread);
    /// Leaves the photo, for the next write.
    void removeEdits() const;
    void remove() const;

private:
    void claim();
    void readUnread(std::map<std::string, Photo>& backdrops);

    std::filesystem::path folder_;
    std::filesystem::path photo_;
    std::optional<Unread> unread_;
    std::shared_ptr<void> claim_;
};

} // namespace flyaway::gui
