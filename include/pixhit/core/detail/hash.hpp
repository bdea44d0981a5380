#pragma once
// A 64-bit hash that is the same on every machine. It finds desyncs; it does not resist attackers.

#include <pixhit/core/config.hpp>
#include <pixhit/core/geometry.hpp>

#include <cstdint>

namespace pixhit::detail {

constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ value >> 32) * 0xD6E8FEB86659FD93U;
    value = (value ^ value >> 32) * 0xD6E8FEB86659FD93U;
    return value ^ value >> 32;
}

constexpr std::uint64_t packed(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }
constexpr std::uint64_t packed(Vec2i v) {
    return packed(static_cast<std::uint32_t>(v.y), static_cast<std::uint32_t>(v.x));
}

class Hasher {
public:
    template <class... Values>
    constexpr void add(Values... values) {
        // Unscrambled, a change to the top bit of one value could be cancelled by one bit of the next.
        ((state_ =
              ((state_ << 29 | state_ >> 35) ^ scramble(static_cast<std::uint64_t>(values))) * 0x9E3779B97F4A7C15U + 1),
         ...);
    }
    constexpr std::uint64_t value() const { return scramble(state_); }

private:
    std::uint64_t state_ = 0;
};

} // namespace pixhit::detail
