#pragma once
// What lies round a free position, and the normal there. core/detail/normal_rule.hpp has the rule.

#include <pixhit/simd/dispatch.hpp>

#include <cstdint>

namespace pixhit::detail {

// A view of the blocked offsets within 6 pixels of a free position.
class Surroundings {
public:
    static constexpr int reach = disc::reach;

    // Offset (-6, -6) is bit `shift` of blocked[0].
    Surroundings(const Word* blocked, int shift) : blocked_(blocked), shift_(shift) {}

    bool is_free(Vec2i offset) const { return (blocked_[offset.y + reach] >> (shift_ + offset.x + reach) & 1U) == 0; }

    // Points out of the solid, against the refused `step`.
    Vec2i normal(Vec2i step) const { return run_surface_normal(blocked_, shift_, step); }

private:
    const Word* blocked_;
    int shift_;
};

// For a normal's integer form. The double is only a first guess, so the result is the same on every machine and under
// -ffast-math.
inline Vec2f unit_vector(Vec2i v) {
    constexpr std::int64_t one = std::int64_t{1} << 62;
    const std::int64_t square = greater(v.x * v.x + v.y * v.y, 1);
    const auto real = static_cast<double>(square);
    auto inverse = static_cast<std::int64_t>(0x1p31 / real * PIXHIT_MATH(sqrt)(real) + 0x1p-10); // never too small
    if (inverse * inverse * square > one) [[unlikely]]
        --inverse; // now 2^31 / length, rounded down
    return {static_cast<float>(v.x * inverse) * 0x1p-31F, static_cast<float>(v.y * inverse) * 0x1p-31F};
}

} // namespace pixhit::detail
