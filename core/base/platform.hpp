#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

/// Everything that the core asks of the operating system beyond the standard library.
namespace flyaway::platform {

/// Fresh memory, in huge pages where the system grants them. Throws std::bad_alloc.
std::span<std::byte> mapPages(size_t bytes);
void unmapPages(std::span<std::byte> pages);

/// A writable folder of this user's for compiled programs: in the home folder, or else among temporary files.
std::filesystem::path cacheFolder();

/// Sets a driver's environment variable unless the user has.
void setDefaultEnvironment(const char* name, const char* value);

/// Returns once the file's contents are on the disk. Throws std::system_error.
void flushToDisk(const std::filesystem::path& file);

} // namespace flyaway::platform
