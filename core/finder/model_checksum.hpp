#pragma once

#include "flyaway/models.hpp"

namespace flyaway {

/// In hexadecimal. An Error names the file.
std::string sha256Of(const std::filesystem::path& file);

/// Whether a file has the model's checksum. A yes is remembered for as long as the file stays as it is.
bool hasChecksumOf(const Model& model, const std::filesystem::path& file);

} // namespace flyaway
