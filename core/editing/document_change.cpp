#include "editing/document_change.hpp"

#include <utility>

namespace flyaway {

DocumentChange::DocumentChange(const Document& before, const Document& after, Rect bounds, DocumentParts parts)
    : settings_(after.settings), backdrop_(after.backdrop) {
    for (const DocumentPart& part : parts) {
        if (stateOf(part, before) == stateOf(part, after)) continue;
        Changed changed{.part = &part, .marks = part.marksIn(after)};
        if (part.plane != nullptr) {
            const Picture& old = before.*part.plane;
            changed.plane = after.*part.plane;
            if (part.blank && old.format() == changed.plane.format()) changed.delta.emplace(old, changed.plane, bounds);
        }
        if (!changed.delta || !changed.delta->empty()) changed_.push_back(std::move(changed));
    }
    empty_ = changed_.empty() && before.settings == after.settings && before.backdrop.pixels == after.backdrop.pixels;
}

void DocumentChange::Changed::toggle(Document& document) {
    if (part->plane == nullptr) return part->setMarks(document, std::exchange(marks, part->marksIn(document)));
    Picture& own = document.*part->plane;
    if (!delta) return std::swap(own, plane);
    own = plane ? std::exchange(plane, {}) : delta->toggled(own);
}

void DocumentChange::toggle(Document& document) {
    for (Changed& changed : changed_) changed.toggle(document);
    std::swap(document.settings, settings_);
    std::swap(document.backdrop, backdrop_);
}

void DocumentChange::addTo(Holdings& holdings) {
    for (Changed& changed : changed_) {
        holdings.planes.push_back(&changed.plane);
        if (changed.delta) holdings.otherBytes += changed.delta->bytes();
    }
    holdings.photos.push_back(&backdrop_);
}

} // namespace flyaway
