#pragma once
// Which members of a crowd overlap, and by how much.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/core/detail/plane.hpp>
#include <pixhit/nav/soft_push.hpp>

#include <bit>

namespace pixhit::detail {

inline bool members_overlap(const CrowdMember& a, const CrowdMember& b) {
    const Point away = widen(a.position) - widen(b.position);
    const std::int64_t room = std::int64_t{a.radius} + b.radius;
    return magnitude(away.x) < room && magnitude(away.y) < room && inner(away, away) < room * room;
}

// How far `a` must go to be clear of `b`, in raw units. Two on one spot part in a direction that `seed` picks.
inline Point way_apart(const CrowdMember& a, const CrowdMember& b, std::uint32_t seed) {
    constexpr std::int64_t fine = 256;
    Point away = widen(a.position) - widen(b.position);
    if (away == Point{}) away = {std::int64_t{seed * 7 % 4} * 2 - 3, std::int64_t{seed / 4 % 4} * 2 - 3};
    const std::int64_t distance = length_of(Point{away.x * fine, away.y * fine}),
                       depth = greater((std::int64_t{a.radius} + b.radius) * fine - distance, fine);
    return {away.x * depth * Motion::one / distance, away.y * depth * Motion::one / distance};
}

// The same direction, and no longer than `most`. That must be under 2^31.
inline Point shortened(Point way, std::int64_t most) {
    if (magnitude(way.x) + magnitude(way.y) <= most) return way;
    Point halved = way;
    std::int64_t room = most;
    for (; greater(magnitude(halved.x), magnitude(halved.y)) > INT_MAX; room /= 2)
        halved = {halved.x / 2, halved.y / 2};
    const std::int64_t length = length_of(halved);
    return length <= room ? way : Point{halved.x * most / length, halved.y * most / length};
}

// Members lie in the cells of the finest level that is wide enough for them. With one size of cell, a giant would make
// each cell hold hundreds.
class CrowdLevels {
public:
    explicit CrowdLevels(std::span<const CrowdMember> members) {
        for (const CrowdMember& member : members) widest_ = greater(widest_, 2 * member.radius);
    }

    int level_of(const CrowdMember& member) const {
        int level = 0;
        while (side_of(level + 1) >= greater(2 * member.radius, 4)) ++level;
        return level;
    }
    Point cell_of(Vec2i p, int level) const { return {floor_div(p.x, side_of(level)), floor_div(p.y, side_of(level))}; }

private:
    int side_of(int level) const { return widest_ >> 2 * level; }

    int widest_ = 1;
};

// Calls visit(a, b) once for each two that overlap. A member meets only so many in one cell.
void for_each_overlap(std::span<const CrowdMember> members, MemberCells& cells, auto visit) {
    constexpr int most_in_a_cell = 24;
    cells.first.resize(std::bit_ceil(4 * members.size() + 1));
    cells.first.fill(0);
    cells.next.resize(members.size());
    const CrowdLevels levels(members);
    const auto list_of = [&](Point cell, int level) -> std::uint32_t& {
        const auto mixed = static_cast<std::uint64_t>(cell.y + (std::int64_t{level} << 26)) * 0x9E3779B97F4A7C15U >> 32;
        return cells
            .first[static_cast<std::size_t>(mixed + static_cast<std::uint64_t>(cell.x)) & (cells.first.size() - 1)];
    };
    const auto meet_level = [&](std::uint32_t i, int level) {
        const Point home = levels.cell_of(members[i].position, level);
        for (int around = 0; around < 9; ++around) {
            const Point cell = home + Point{around % 3 - 1, around / 3 - 1};
            std::uint32_t other = list_of(cell, level);
            for (int seen = 0; other != 0 && seen < most_in_a_cell; other = cells.next[other - 1], ++seen) {
                const CrowdMember& neighbour = members[other - 1];
                // Other cells share the list.
                if (members_overlap(members[i], neighbour) && levels.level_of(neighbour) == level &&
                    levels.cell_of(neighbour.position, level) == cell)
                    visit(i, other - 1);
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
            cells.next[i] = std::exchange(list_of(levels.cell_of(members[i].position, level), level), i + 1);
        }
    }
}

} // namespace pixhit::detail
