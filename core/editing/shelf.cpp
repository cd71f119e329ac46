#include "editing/shelf.hpp"

#include <algorithm>
#include <cerrno>

#include "flyaway/error.hpp"
#include "flyaway/writer.hpp"
#include "pipeline/document_parts.hpp"

namespace flyaway {

uint64_t Pixels::bytes() const {
    std::vector<Identity> counted;
    const auto once = [&](const Picture& picture, size_t more) -> uint64_t {
        if (!picture || std::ranges::contains(counted, picture.identity())) return 0;
        counted.push_back(picture.identity());
        return picture.format().bytes() + more;
    };
    uint64_t sum = 0;
    for (const Picture& plane : planes) sum += once(plane, 0);
    for (const Photo& photo : photos) sum += once(photo.pixels, photo.bytes ? photo.bytes->size() : 0);
    return sum;
}

Holdings::Holdings(Document& document) : photos{&document.photo, &document.backdrop} {
    for (const DocumentPart& part : documentParts()) {
        if (part.plane != nullptr) planes.push_back(&(document.*part.plane));
    }
}

Pixels Holdings::pixels() const {
    Pixels held;
    for (const Picture* plane : planes) held.planes.push_back(*plane);
    for (const Photo* photo : photos) held.photos.push_back({.pixels = photo->pixels, .bytes = photo->bytes});
    return held;
}

void Holdings::clear() const {
    fill({std::vector<Picture>(planes.size()), std::vector<Photo>(photos.size())});
}

void Holdings::fill(const Pixels& kept) const {
    for (size_t i = 0; i < planes.size(); ++i) *planes[i] = kept.planes.at(i);
    for (size_t i = 0; i < photos.size(); ++i) {
        photos[i]->pixels = kept.photos.at(i).pixels;
        photos[i]->bytes = kept.photos.at(i).bytes;
    }
}

Shelf::Shelf(const Pixels& pixels, const std::filesystem::path& folder) : folder_(folder) {
    {
        const PendingFile neverCommitted(folder / "shelf");
        file_.open(neverCommitted.path(), std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    }
    std::vector<std::pair<Identity, Entry>> written;
    const auto write = [&](const Picture& picture, const Bytes& encoded) -> Entry {
        if (!picture) return {};
        const auto same = std::ranges::find(written, picture.identity(), &std::pair<Identity, Entry>::first);
        if (same != written.end()) return same->second;
        const Bytes bytes = encoded ? encoded : encodeLosslessly(picture);
        const Entry entry{file_.tellp(), bytes->size()};
        if (!file_.write(bytes->data(), static_cast<std::streamsize>(bytes->size())).flush())
            throw Error(folder, "cannot be written: " + std::generic_category().message(errno));
        return written.emplace_back(picture.identity(), entry).second;
    };
    for (const Photo& photo : pixels.photos) photos_.push_back(write(photo.pixels, photo.bytes));
    for (const Picture& plane : pixels.planes) planes_.push_back(write(plane, nullptr));
}

Pixels Shelf::read(size_t planes, size_t photos) const {
    const std::scoped_lock lock(mutex_);
    std::map<std::streamoff, Photo> decoded;
    const auto decode = [&](const Entry& entry) -> Photo {
        if (entry.bytes == 0) return {};
        if (decoded.contains(entry.start)) return decoded.at(entry.start);
        const auto bytes = std::make_shared<std::string>(entry.bytes, '\0');
        file_.clear();
        if (!file_.seekg(entry.start).read(bytes->data(), static_cast<std::streamsize>(entry.bytes)))
            throw Error(folder_, "cannot be read: " + std::generic_category().message(errno));
        return decoded[entry.start] = decodePhoto(bytes, folder_);
    };
    Pixels pixels;
    for (const Entry& entry : std::span(photos_).first(photos)) pixels.photos.push_back(decode(entry));
    for (const Entry& entry : std::span(planes_).first(planes)) pixels.planes.push_back(decode(entry).pixels);
    return pixels;
}

Pixels Shelf::read() const {
    return read(planes_.size(), photos_.size());
}

Document Shelf::filled(Document document) const {
    const Holdings own(document);
    own.fill(read(own.planes.size(), own.photos.size()));
    return document;
}

} // namespace flyaway
