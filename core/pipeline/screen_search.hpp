// Finds a green or blue screen behind a subject that was selected in another way, for the sake of its key and spill.
#pragma once

#include "selection/plain_backdrop.hpp"
#include "selection/sources.hpp"

namespace flyaway {

/// A source that finds the subject by itself looks for a screen too. The others list the switch, and wait for it.
inline bool looksForScreen(const Settings& settings) {
    return settings.repair.findScreen || !kindOf(settings.trimap.source).uses("find-screen");
}

/// Whether a screen that is found limits the matte. A trimap, a matte and a path say exactly what they want.
inline bool keysScreen(const Settings& settings) {
    const SourceKind& kind = kindOf(settings.trimap.source);
    return kind.backdrop == nullptr && kind.uses("band") && looksForScreen(settings);
}

/// It has no shadow, and nothing at all if the trimap's background is no screen. Unless one is `expected`, only
/// a vivid and even one counts, so that a lawn or the sky is left alone.
PlainBackdrop findScreenBehind(Queue& queue, const Image& photo, const Image& labels, bool expected);

} // namespace flyaway
