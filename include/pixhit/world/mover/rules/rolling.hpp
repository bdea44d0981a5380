#pragma once
// How a rolling body follows a surface: along its longer axis, a pixel at a time, and by the pixels on the other.

#include <pixhit/world/mover/rules/ballistics.hpp>
#include <pixhit/world/mover/rules/wall_slide.hpp>

namespace pixhit::detail {

struct RollAxes {
    Pixels along, into;
};

inline RollAxes roll_axes(Pixels normal, Subpixels heading) {
    if (magnitude(normal.x) > magnitude(normal.y)) return {{0, sign(heading.y)}, {-sign(normal.x), 0}};
    return {{sign(heading.x), 0}, {0, -sign(normal.y)}};
}

// It keeps to a surface that gravity holds it to, and never climbs a step for nothing.
inline Stride roll_stride(const Cursor& cursor, RollAxes way, Subpixels gravity) {
    const auto [along, into] = way;
    const int lift = along.x != 0 && !cursor.window().blocked(along) ? cursor.footing().lift_in_air(along.x) : 0;
    if (lift > 0) return {{0, -lift}, along}; // onto a one-way slope
    return lift == 0 ? follow_wall(cursor, along, into, inner(gravity, into) > 0) : Stride{};
}

// A normal is a mean over the pixels round about, so it may lean where the ground does not fall. A slow body would rock
// there for ever, so for that one the ground is level unless there is a drop to roll to. `step` is what refused it.
inline Pixels normal_for_slow_roll(const Cursor& cursor, Pixels step, Pixels normal, Subpixels gravity) {
    constexpr int longest_tread = 12; // twice as far as a normal sees
    const auto [downhill, into] = roll_axes(normal, gravity - ballistics::part_along(gravity, normal));
    // In a crevice the mean is that of the bottom, which must not hold up a body that only leans on a side.
    if (inner(gravity, into) > 0 && cursor.can_step(into)) return -step;
    if (downhill == Pixels{} || inner(gravity, downhill) > 0 || cursor.can_step(into)) return normal;
    for (int length = 1; length <= longest_tread && !cursor.window().blocked(downhill * length); ++length) {
        if (cursor.window().can_step(downhill * length, into)) return normal;
    }
    return -into;
}

} // namespace pixhit::detail
