// The .flyaway file, which docs/projects.md defines.
#pragma once

#include "flyaway/document.hpp"
#include "flyaway/pending_file.hpp"

namespace flyaway {

constexpr int projectVersion = 2;

/// Whether a file is a project and not a picture, by its content or, if it is damaged, by its name.
bool isProject(const std::filesystem::path& path);

/// The caller commits the file. Without `withPhoto`, whoever reads it has to bring the photo.
void writeProject(const PendingFile& file, const Document& document, bool withPhoto = true);

/// `photo` stands in for the project's own.
Document readProject(const std::filesystem::path& path, const Bytes& photo = nullptr);

/// What can be had of a project without decoding a picture.
struct ProjectPeek {
    Bytes photo;
    Settings settings;
};
ProjectPeek peekProject(const std::filesystem::path& path);

/// A project, or a new document on a photo.
Document openDocument(const std::filesystem::path& path);

} // namespace flyaway
