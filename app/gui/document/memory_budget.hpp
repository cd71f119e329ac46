#pragma once

#include "gui/document/open_photo.hpp"

namespace flyaway::gui {

class Workspace;

/// Keeps all open photos within one amount of memory. Of those that were shown longest ago, first the caches go, and
/// then the pixels. The shown photo keeps all that it needs.
class MemoryBudget {
public:
    explicit MemoryBudget(Workspace& space);

    uint64_t bytes() const { return bytes_; }
    void setBytes(uint64_t bytes);

    /// After another photo has come to be shown.
    void noteShown();
    /// `second` is a photo that is about to be solved beside the shown one.
    void makeRoom(const OpenPhoto* second = nullptr);

private:
    void shelve(OpenPhoto& photo);

    Workspace& space_;
    uint64_t bytes_;
    /// The shown one is last.
    QList<QPointer<OpenPhoto>> byAge_;
    QList<QPointer<OpenPhoto>> beingShelved_;
};

} // namespace flyaway::gui
