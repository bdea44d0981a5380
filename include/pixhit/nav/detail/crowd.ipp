#pragma once

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/core/detail/plane.hpp>
#include <pixhit/core/limits.hpp>
#include <pixhit/nav/crowd.hpp>

#include <bit>

namespace pixhit {

namespace detail {

// How far `a` must go to be clear of `b`, in raw units. Two on one spot part in a direction that `seed` picks.
inline Point way_apart(const CrowdMember& a, const CrowdMember& b, std::uint32_t seed) {
    constexpr std::int64_t fine = 256;
    Point away = widen(a.position) - widen(b.position);
    const std::int64_t room = std::int64_t{a.radius} + b.radius;
    if (magnitude(away.x) >= room || magnitude(away.y) >= room || inner(away, away) >= room * room) return {};
    if (away == Point{}) away = {std::int64_t{seed * 7 % 4} * 2 - 3, std::int64_t{seed / 4 % 4} * 2 - 3};
    const std::int64_t distance = length_of(Point{away.x * fine, away.y * fine}),
                       depth = greater(room * fine - distance, fine);
    return {away.x * depth * Motion::one / distance, away.y * depth * Motion::one / distance};
}

// Members lie in the cells of the finest level that is wide enough for them. With one size of cell, a giant would make
// each cell hold hundreds.
class CrowdLevels {
public:
    explicit CrowdLevels(int widest) : widest_(widest) {}

    int level_of(const CrowdMember& member) const {
        int level = 0;
        while (side_of(level + 1) >= greater(2 * member.radius, 4)) ++level;
        return level;
    }
    Point cell_of(Vec2i p, int level) const { return {floor_div(p.x, side_of(level)), floor_div(p.y, side_of(level))}; }

private:
    int side_of(int level) const { return widest_ >> 2 * level; }

    int widest_;
};

} // namespace detail

PIXHIT_API std::span<const Motion> SoftPush::between(std::span<const CrowdMember> members, int percent)
    PIXHIT_LIFETIMEBOUND {
    using namespace detail;
    constexpr int most_in_a_cell = 24;
    require_range("SoftPush::between", "percent", percent, 0, 100);
    require_range("SoftPush::between", "the number of members", members.size(), 0, limits::bodies);
    int side = 1;
    for (const CrowdMember& member : members) {
        require_range("SoftPush::between", "radius", member.radius, 0, limits::sight);
        side = greater(side, 2 * member.radius);
    }
    first_.resize(std::bit_ceil(4 * members.size() + 1));
    first_.fill(0);
    next_.resize(members.size());
    pushes_.resize(members.size());
    pushes_.fill({});
    const CrowdLevels levels(side);
    const auto list_of = [&](Point cell, int level) -> std::uint32_t& {
        const auto mixed = static_cast<std::uint64_t>(cell.y + (std::int64_t{level} << 26)) * 0x9E3779B97F4A7C15U >> 32;
        return first_[static_cast<std::size_t>(mixed + static_cast<std::uint64_t>(cell.x)) & (first_.size() - 1)];
    };
    const auto meet_level = [&](std::uint32_t i, int level) {
        const Point home = levels.cell_of(members[i].position, level);
        for (int around = 0; around < 9; ++around) {
            const Point cell = home + Point{around % 3 - 1, around / 3 - 1};
            std::uint32_t other = list_of(cell, level);
            for (int seen = 0; other != 0 && seen < most_in_a_cell; other = next_[other - 1], ++seen) {
                const CrowdMember& neighbour = members[other - 1];
                const Point way = way_apart(members[i], neighbour, i);
                // Other cells share the list.
                if (way == Point{} || levels.level_of(neighbour) != level ||
                    levels.cell_of(neighbour.position, level) != cell)
                    continue;
                // The larger of the two gives way less.
                const std::int64_t own = members[i].radius, theirs = neighbour.radius;
                const auto share = [&](std::int64_t radius) {
                    const std::int64_t parts = 50 * (own + theirs);
                    return Motion::from_raw(way.x * percent * radius / parts, way.y * percent * radius / parts);
                };
                pushes_[i] += share(theirs);
                pushes_[other - 1] -= share(own);
            }
        }
    };
    unsigned used_levels = 0;
    for (const CrowdMember& member : members) used_levels |= 1U << levels.level_of(member);
    // Level by level, each member meets those before it, and then joins its cell.
    for (unsigned left = used_levels; left != 0; left &= left - 1) {
        const int level = std::countr_zero(left);
        for (std::uint32_t i = 0; i < members.size(); ++i) {
            if (levels.level_of(members[i]) != level) continue;
            for (unsigned met = used_levels & low_bits(level + 1); met != 0; met &= met - 1)
                meet_level(i, std::countr_zero(met));
            next_[i] = std::exchange(list_of(levels.cell_of(members[i].position, level), level), i + 1);
        }
    }
    return pushes_.view();
}

} // namespace pixhit
