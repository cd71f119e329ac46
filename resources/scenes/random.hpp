#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace flyaway::scenes {

/// SplitMix64, with its own distributions: those of the standard library differ between implementations.
class Random {
public:
    explicit Random(uint64_t seed) : state_(seed) { state_ = bits(); }

    uint64_t bits() {
        uint64_t z = state_ += 0x9e3779b97f4a7c15U;
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
        return z ^ (z >> 31U);
    }

    float uniform(float low = 0, float high = 1) {
        return low + (high - low) * static_cast<float>(bits() >> 40U) * 0x1p-24F;
    }
    /// Each factor of two is as likely as any other.
    float logUniform(float low, float high) { return low * std::pow(high / low, uniform()); }
    /// From `low` to `high`, both included.
    int whole(int low, int high) { return low + static_cast<int>(bits() % static_cast<uint64_t>(high - low + 1)); }
    bool chance(float probability) { return uniform() < probability; }
    float angle() { return uniform(0, 2 * std::numbers::pi_v<float>); }

    /// Close to normal: the sum of four uniform values.
    float normal(float deviation = 1) {
        const uint64_t z = bits();
        const auto sum = static_cast<float>((z & 0xffffU) + (z >> 16U & 0xffffU) + (z >> 32U & 0xffffU) + (z >> 48U));
        return (sum * 0x1p-16F - 2) * std::numbers::sqrt3_v<float> * deviation;
    }

private:
    uint64_t state_;
};

} // namespace flyaway::scenes
