#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

/// Everything that Flyaway asks of the operating system beyond the standard library.
namespace flyaway::platform {

/// Fresh memory, in huge pages where the system grants them. Throws std::bad_alloc.
std::span<std::byte> mapPages(size_t bytes);
void unmapPages(std::span<std::byte> pages);
/// Throws std::bad_alloc unless a library could have so many megabytes now.
void checkRoomFor(size_t megabytes);

/// Rounds to floats, with stores that do not first read what they replace where the processor has those.
/// `to` is aligned to 16 bytes.
void narrowPastCaches(std::span<const double> from, float* to);

/// The cores that this process may run on, which `taskset` or a cluster's scheduler may have made few.
int allowedCores();

/// The machine's memory, or as much of it as this process's control group allows.
uint64_t allowedMemoryBytes();

/// Starts this program again with other arguments and no output. It is ended, if it still runs, when the result goes.
/// Null if it cannot be started.
std::shared_ptr<void> startThisProgram(std::vector<std::string> arguments);

/// A writable folder of this user's for compiled programs: in the home folder, or else among temporary files.
std::filesystem::path cacheFolder();

/// Flyaway's folder for what is kept for this user. It need not exist yet.
std::filesystem::path dataFolder();

/// Sets a driver's environment variable unless the user has.
void setDefaultEnvironment(const char* name, const char* value);

/// Makes a limit on file sizes fail the write, and not end the program.
void surviveFileSizeLimits();

/// Under `ulimit -v`, throws std::bad_alloc now if the driver and the decoders could not even be loaded.
void surviveMemoryLimits();

bool isTerminal(std::FILE* stream);

/// A new folder among the temporary files, which only this user can look into. Throws a filesystem_error.
std::filesystem::path makePrivateFolder();

/// Returns once the file's contents are on the disk. Throws std::system_error.
void flushToDisk(const std::filesystem::path& file);

/// A text that changes whenever the file does, even if its size and time are put back. Empty if there is no such file.
std::string fileStamp(const std::filesystem::path& file);

/// Digits and hyphens that no other process has, on any machine and at any time.
const std::string& processName();
/// Whether the process of such a name is known to have ended. Of another machine's or user's, nothing is known.
bool hasEnded(const std::string& name);

/// Marks a file as in use until the last copy of the result is gone, or the process is killed.
/// Null if another holder has it, or it does not exist. For empty files on a local disk: on SMB the mark forbids
/// writing, and on NFS other machines may not see it.
std::shared_ptr<void> claimFile(const std::filesystem::path& file);

} // namespace flyaway::platform
