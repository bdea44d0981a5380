#pragma once

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/mask/detail/runs.hpp>
#include <pixhit/mask/moments.hpp>

namespace pixhit {
namespace detail {

// Sums over the set pixels, measured from `origin`.
struct Moments {
    Moments(const Plane& plane, Point origin) {
        const auto squares_below = [](std::int64_t n) { return (n - 1) * n * (2 * n - 1) / 6; };
        for (int row = 0; row < plane.height; ++row) {
            for_each_run(plane, row, [&](int left, int right) {
                const std::int64_t a = left - origin.x, b = right - origin.x, v = row - origin.y, n = b - a,
                                   sum = (a + b - 1) * n / 2;
                count += n;
                x += sum;
                y += n * v;
                xx += squares_below(b) - squares_below(a);
                yy += n * v * v;
                xy += sum * v;
            });
        }
    }
    std::int64_t count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
};

} // namespace detail

PIXHIT_API std::optional<Vec2f> centroid(const Bitmask& mask) {
    const detail::Moments sums(detail::plane_of(mask), {});
    if (sums.count == 0) return std::nullopt;
    const auto mean = [&](std::int64_t sum) {
        const std::int64_t fixed = sum * 65536 / sums.count + 32768;
        return static_cast<float>(fixed) * 0x1p-16F;
    };
    return Vec2f{mean(sums.x), mean(sums.y)};
}

PIXHIT_API float orientation(const Bitmask& mask) {
    const detail::Moments plain(detail::plane_of(mask), {});
    if (plain.count == 0) return 0;
    const detail::Moments m(detail::plane_of(mask), {plain.x / plain.count, plain.y / plain.count});
    // Small shapes need fraction bits, and large ones have no room for them.
    const std::int64_t scale = m.count < 16384 ? m.count : 1;
    const auto central = [&](std::int64_t sum, std::int64_t a, std::int64_t b) {
        return sum * scale - a * b * scale / m.count;
    };
    const std::int64_t twice =
        detail::angle_toward({central(m.xx, m.x, m.x) - central(m.yy, m.y, m.y), 2 * central(m.xy, m.x, m.y)});
    return static_cast<float>(twice) * 0x1p-17F;
}

} // namespace pixhit
