// Putting the pixels of a document and of its history on disk, while another photo is worked on.
#pragma once

#include <fstream>
#include <mutex>

#include "flyaway/document.hpp"

namespace flyaway {

/// The pixels that a document and its history have, apart from them.
struct Pixels {
    std::vector<Picture> planes;
    /// Only their pixels and their files' bytes count.
    std::vector<Photo> photos;

    /// Of memory. What they share counts once.
    uint64_t bytes() const;
};

/// Where pixels are held. The document's places come first, and always in the same order.
struct Holdings {
    explicit Holdings(Document& document);

    Pixels pixels() const;
    void clear() const;
    /// `kept` may go on past the last place.
    void fill(const Pixels& kept) const;

    std::vector<Picture*> planes;
    std::vector<Photo*> photos;
    /// Of the small things that stay in memory.
    uint64_t otherBytes = 0;
};

/// Pixels in a file that has no name, so that nothing can change it, and nothing is left after a crash. Thread-safe.
class Shelf {
public:
    /// Throws an Error if they cannot be written.
    Shelf(const Pixels& pixels, const std::filesystem::path& folder);

    Pixels read() const;
    /// Gives a cleared document its own pixels, and leaves those of its history.
    Document filled(Document document) const;

private:
    struct Entry {
        std::streamoff start = 0;
        /// Zero where there were no pixels.
        size_t bytes = 0;
    };

    Pixels read(size_t planes, size_t photos) const;

    std::vector<Entry> planes_;
    std::vector<Entry> photos_;
    std::filesystem::path folder_;
    mutable std::mutex mutex_;
    mutable std::fstream file_;
};

} // namespace flyaway
