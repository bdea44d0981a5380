#pragma once
// In a heap of bodies that block each other, only the first few look for a way out, and the rest wait their turn.
// Otherwise each would search among all the others, in vain, every frame.

#include <pixhit/world/mover/obstacle_set.hpp>

#include <array>
#include <optional>

namespace pixhit::detail {

using HeapSearchers = std::array<std::uint32_t, 6>;

// True if the body with index `i` overlaps this one, and has its turn first.
PIXHIT_NOINLINE inline bool is_ahead_in_heap(const ObstacleSet& obstacles, const Stamp& shape, std::uint32_t i) {
    if (i >= obstacles.self()) return false;
    const Body &self = obstacles.body(), &other = obstacles.scene().bodies[i];
    return obstacles.selection().wanted().matches(other) && !other.one_way && (other.blocked_by & self.layer) != 0 &&
           obstacles.selection().accepts(i) && touches(shape, other.stamp());
}

// Those that a body, placed as `shape`, must wait for; empty if it is its turn.
PIXHIT_COLD inline std::optional<HeapSearchers> searchers_ahead(const ObstacleSet& obstacles, const Stamp& shape) {
    HeapSearchers found{};
    std::size_t count = 0;
    const bool waits = obstacles.scene().any_body(shape.hull(), obstacles.selection().wanted(), [&](std::uint32_t i) {
        if (is_ahead_in_heap(obstacles, shape, i)) found[count++] = i;
        return count == found.size();
    });
    return waits ? std::optional(found) : std::nullopt;
}

// Remembers those that were last found, which are most likely ahead of the next body to ask too.
class HeapQueue {
public:
    PIXHIT_NOINLINE bool must_wait(const ObstacleSet& obstacles) {
        const Stamp shape = obstacles.body().stamp();
        std::size_t count = 0;
        while (count < ahead_.size() && is_ahead_in_heap(obstacles, shape, ahead_[count])) ++count;
        if (count == ahead_.size()) return true;
        const std::optional<HeapSearchers> found = searchers_ahead(obstacles, shape);
        if (found) ahead_ = *found;
        return found.has_value();
    }

private:
    HeapSearchers ahead_{no_index};
};

} // namespace pixhit::detail
