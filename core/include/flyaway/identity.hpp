#pragma once

#include <atomic>
#include <cstdint>

namespace flyaway {

/// Tells one picture or buffer from all others that the program has had. Unlike an address it is never used again, so a
/// cache can remember it without keeping the pixels. The default one stands for nothing.
class Identity {
public:
    static Identity fresh() {
        static std::atomic<uint64_t> last = 0;
        Identity identity;
        identity.number_ = ++last;
        return identity;
    }

    bool operator==(const Identity&) const = default;

private:
    uint64_t number_ = 0;
};

} // namespace flyaway
