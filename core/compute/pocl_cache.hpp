// PoCL keeps each program as files in a folder of its own. It trusts whatever it finds there, and aborts on a file that
// a crash or a full disk has emptied or cut off. Our cache entry holds the same files under a checksum, and is the
// truth. For other drivers these functions do nothing.
#pragma once

#include <string>
#include <string_view>

#include "flyaway/device.hpp"

namespace flyaway::pocl {

bool drives(const DeviceInfo& device);

/// A compiler option that is new each time, so that a build from source gets an empty folder.
std::string optionForAFreshBuild(const DeviceInfo& device);

/// Replaces each file of a program binary that differs on disk. That is one rename, so other processes need no lock.
void mendUnpackedFiles(std::string_view binary);

/// For a binary that no other process has seen.
void removeUnpackedFiles(std::string_view binary);

} // namespace flyaway::pocl
