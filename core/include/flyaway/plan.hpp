#pragma once

#include "flyaway/request.hpp"

namespace flyaway {

/// The request's photos in order of name, each with its guide. Throws an Error if the request is wrong as a whole, as
/// when two photos would share an output.
std::vector<BatchItem> planBatch(const BatchRequest& request, Progress& progress);

} // namespace flyaway
