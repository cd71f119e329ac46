#pragma once

#include "flyaway/prior.hpp"

namespace flyaway {

/// What a source makes.
struct Selection {
    /// Of the photo's size.
    Image labels;
    /// What is known of the outline within their unknown band.
    Prior prior;
};

} // namespace flyaway
