#pragma once
// The search for the shortest move that frees a shape.

#include <pixhit/resolve/detail/obstacles.hpp>

#include <optional>

namespace pixhit::detail {

// The shortest offset seen so far. Ties go to the smallest y, then the smallest x.
class NearestOffset {
public:
    explicit NearestOffset(int max_distance) : limit_(max_distance * max_distance) {}

    bool could_improve(int x, int y) const { return x * x + y * y <= limit_; }
    const std::optional<Vec2i>& best() const { return best_; }

    void offer(int x, int y) {
        if (!could_improve(x, y) || (best_ && x * x + y * y == limit_ && reads_before(widen(*best_), {x, y}))) return;
        best_ = {x, y};
        limit_ = x * x + y * y;
    }

    // Offers, from each row, the set pixel that is nearest to x = 0. The left one wins a tie.
    void offer(const Tile& free, Vec2i corner) {
        const int middle = clamped(-corner.x, 0, 31);
        const Word left_half = low_bits(middle);
        // Packing the order into one number leaves the loop with no branch to mispredict.
        std::int64_t least = INT64_MAX;
        for (Word rows = kernels().used_rows(free.rows.data()); rows != 0; rows &= rows - 1) {
            const int row = std::countr_zero(rows), y = corner.y + row;
            const Word bits = free.rows[static_cast<std::size_t>(row)];
            const std::int64_t left = corner.x + 63 - std::countl_zero(std::uint64_t{bits & left_half} << 1 | 1) - 1;
            const std::int64_t right = corner.x + std::countr_zero((bits & ~left_half) | std::uint64_t{1} << 32);
            const std::int64_t order = std::int64_t{y} * y << 16 | row << 8;
            least = lesser(least,
                           ((left * left << 16) + order + left - corner.x + 1) | std::int64_t{left < corner.x} << 62);
            least =
                lesser(least, ((right * right << 16) + order + right - corner.x + 1) | (right - corner.x) >> 5 << 62);
        }
        if (least != INT64_MAX)
            offer(corner.x + static_cast<int>(least & 255) - 1, corner.y + static_cast<int>(least >> 8 & 255));
    }

private:
    int limit_; // squared
    std::optional<Vec2i> best_;
};

// Tries the nearest offset, within 16, that nothing has ruled out. If it is free it is the shortest. If not, the pixel
// that was in the way rules out more. This usually ends in a few rounds; where it does not, it gives no answer.
template <class Obstacles>
std::optional<Vec2i> quick_way_out(const Stamp& shape, const Obstacles& obstacles) {
    Tile blocked;
    blocked.rows[16] = 1U << 16;
    const auto rule_out = [&](const Vec2i* pixels, int count) {
        obstacles.any_of(shape.hull().grown(16), [&](const Stamp& solid) {
            return kernels().add_windows(*solid.plane, shape.corner - solid.corner - Point{16, 16}, pixels, count,
                                         blocked.rows.data());
        });
    };
    const RimPixels rim(*shape.plane);
    rule_out(rim.pixels, rim.count);
    Vec2i offset;
    for (int round = 0; round < 20 && kernels().nearest_clear(blocked.rows.data(), offset); ++round) {
        const Stamp moved = shape.moved(widen(offset));
        const std::optional<Point> in_the_way = first_blocking_pixel(moved, obstacles);
        if (!in_the_way) return offset;
        const Vec2i pixel = narrow(*in_the_way - moved.corner);
        rule_out(&pixel, 1);
    }
    return std::nullopt;
}

// Failing the quick way, searches 32x32 offsets at a time, in rings, until no further ring could hold a shorter move.
template <class Obstacles>
std::optional<Vec2i> shortest_way_out(const Stamp& shape, const Obstacles& obstacles, int max_distance) {
    if (!is_blocked(shape, obstacles)) return Vec2i{};
    if (const std::optional<Vec2i> out = quick_way_out(shape, obstacles)) {
        return out->x * out->x + out->y * out->y <= max_distance * max_distance ? out : std::nullopt;
    }
    NearestOffset nearest(max_distance);
    for (int ring = 0; ring == 0 || nearest.could_improve(32 * ring - 16, 0); ++ring) {
        for (int row = -ring; row <= ring; ++row) {
            for (int column = -ring; column <= ring; column += magnitude(row) == ring ? 1 : 2 * ring) {
                const Vec2i corner{32 * column - 16, 32 * row - 16};
                if (!nearest.could_improve(clamped(0, corner.x, corner.x + 31), clamped(0, corner.y, corner.y + 31)))
                    continue;
                nearest.offer(~Tile{blocked_offsets<32>(shape, widen(corner), obstacles)}, corner);
            }
        }
    }
    return nearest.best();
}

inline void require_distance(const char* call, int max_distance) {
    require_range(call, "max_distance", max_distance, 0, limits::distance);
}

} // namespace pixhit::detail
