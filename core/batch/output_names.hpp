#pragma once

#include <unordered_set>

#include "flyaway/request.hpp"

namespace flyaway {

std::vector<OutputFile> outputsOf(const BatchRequest& request, const BatchItem& item);

/// What the resolved path of each file in a folder starts with.
std::string prefixOf(const std::filesystem::path& folder);

/// Throws an Error unless the request's outputs, format and name template can work.
void checkRequest(const BatchRequest& request);

/// Throws an Error if two photos would share an output, or an output would replace one of the input paths.
void checkOutputs(const BatchRequest& request, const std::vector<BatchItem>& items,
                  const std::unordered_set<std::string>& inputs);

} // namespace flyaway
