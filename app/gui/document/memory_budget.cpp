#include "gui/document/memory_budget.hpp"

#include "gui/document/workspace.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {
namespace {

/// A pipeline's results and their previews, with every stage in use.
uint64_t cacheBytes(const Format& photo) {
    return photo.size.area() * (29 + 4 * photo.pixelBytes()) + 48 * std::min<uint64_t>(photo.size.area(), 1'200'000);
}

/// With what a solve needs while it runs.
uint64_t solvingBytes(const Format& photo) {
    return cacheBytes(photo) + 16 * photo.size.area() + 200 * std::min<uint64_t>(photo.size.area(), 750'000);
}

/// A file, its pixels before and after they are turned, and its labels.
uint64_t readingBytes(const Format& photo) {
    return 2 * photo.bytes() + 2 * photo.size.area();
}

} // namespace

MemoryBudget::MemoryBudget(Workspace& space)
    : space_(space), bytes_(std::min<uint64_t>(space.engine.device().info().memoryBytes / 2, uint64_t{4} << 30U)) {}

void MemoryBudget::setBytes(uint64_t bytes) {
    bytes_ = bytes;
    makeRoom();
}

void MemoryBudget::noteShown() {
    byAge_.removeAll(nullptr);
    byAge_.removeAll(&space_.photo());
    byAge_ << &space_.photo();
    makeRoom();
}

void MemoryBudget::makeRoom(const OpenPhoto* second) {
    Format largest = space_.photo().format;
    uint64_t needed = solvingBytes(largest);
    for (OpenPhoto* photo : space_.photos()) {
        if (photo->format.bytes() > largest.bytes()) largest = photo->format;
        if (!beingShelved_.contains(photo)) needed += photo->editor.heldBytes();
        if (photo != &space_.photo() && photo->previews.hasCaches()) needed += cacheBytes(photo->format);
    }
    // The next photo, a thumbnail and an autosave may each be reading one.
    needed += 3 * readingBytes(largest);
    if (second != nullptr) needed += solvingBytes(second->format.bytes() > 0 ? second->format : largest);

    QList<OpenPhoto*> others;
    for (const auto& photo : byAge_) {
        if (photo && photo != &space_.photo() && photo->isAwake() && !beingShelved_.contains(photo)) others << photo;
    }
    for (OpenPhoto* photo : others) {
        if (needed <= bytes_) return;
        if (photo->previews.hasCaches()) needed -= cacheBytes(photo->format);
        photo->previews.release();
    }
    for (OpenPhoto* photo : others) {
        if (needed <= bytes_) return;
        needed -= photo->editor.heldBytes();
        shelve(*photo);
    }
}

void MemoryBudget::shelve(OpenPhoto& photo) {
    if (photo.canBeReadAgain()) return photo.sleep(nullptr);
    const QPointer held(&photo);
    beingShelved_ << held;
    const auto write = [this, held, revision = photo.revision(), pixels = photo.editor.holdings().pixels()](Queue&) {
        const std::filesystem::path folder = dataFolder() / "shelf";
        makePrivateFolder(folder);
        return [this, held, revision, shelf = std::make_shared<const Shelf>(pixels, folder)] {
            beingShelved_.removeAll(held);
            if (!held || held == &space_.photo()) return;
            if (held->revision() == revision) return held->sleep(shelf);
            makeRoom();
        };
    };
    space_.engine.tasks().run(translated("Freeing memory"), write, nullptr, [this, held](const QString& message) {
        beingShelved_.removeAll(held);
        if (held && !message.isEmpty())
            space_.announce(translated("%1 stays in memory, past the budget. %2").arg(held->name(), message));
    });
}

} // namespace flyaway::gui
