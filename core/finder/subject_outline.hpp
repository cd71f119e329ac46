// From the head's rough map of the subject to an outline: SAM proposes, and the map chooses.
#pragma once

#include <functional>

#include "finder/sam_decoder.hpp"
#include "flyaway/finder.hpp"

namespace flyaway {

/// SAM's masks for a prompt that is in the map's pixels.
using Proposer = std::function<SamMasks(const Prompt&)>;

/// `map` has the head's logits, at the size of the proposed masks. Throws NoSubject if nothing stands out in it.
Outline outlineOfSubject(const Picture& map, const Proposer& propose);

} // namespace flyaway
