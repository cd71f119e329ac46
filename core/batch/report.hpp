#pragma once

#include "flyaway/runner.hpp"

namespace flyaway {

std::string_view nameOf(BatchResult::State state);

/// Throws an Error unless the name ends in .jsonl or .csv, or, without `replace`, if it is some other file than a
/// report.
void checkReport(const std::filesystem::path& path, bool replace);

/// A line for each photo, as JSON Lines or CSV by the name.
void writeReport(const std::filesystem::path& path, std::span<const BatchItem> items,
                 std::span<const BatchResult> results);

} // namespace flyaway
