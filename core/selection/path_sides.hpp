// Which side of each path is the subject.
#pragma once

#include "flyaway/document.hpp"
#include "flyaway/queue.hpp"

namespace flyaway {

/// What is decided on the whole photo, and so holds for a draft of any part of it.
struct PathSides {
    struct Side {
        /// Its place among the document's paths.
        size_t path = 0;
        /// Whether the subject is inside a closed path, or on the right of an open one.
        bool subject = true;

        bool operator==(const Side&) const = default;
    };

    /// In the order in which they apply: closed paths from the largest down, and then open ones.
    std::vector<Side> sides;
    /// Whether the closed paths are the whole selection, and not corrections of a matte.
    bool alone = false;

    /// For those that are alone: whether what they all leave outside is kept.
    bool keepsOutside() const { return !sides.front().subject; }
    bool operator==(const PathSides&) const = default;
};

/// `matte` is the solved one of the whole photo, at any size. Without one the closed paths are alone.
PathSides sidesOf(Queue& queue, const Document& document, const Image& matte);

bool hasClosedPath(const Document& document);

} // namespace flyaway
