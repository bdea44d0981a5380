#pragma once
// The searches in this folder work against any set of obstacles: one mask here, a whole world further on.
// A set has one member, any_of(region, test). It calls test(stamp) for at least each obstacle whose hull meets the
// region, in any order, and stops at the first true.

#include <pixhit/mask/bitmask.hpp>

#include <algorithm>
#include <optional>

namespace pixhit::detail {

class OneObstacle {
public:
    explicit OneObstacle(const Stamp& solid) : solid_(solid) {}
    explicit OneObstacle(Placed solid) : solid_(stamp_of(solid)) {}
    const Stamp& stamp() const { return solid_.stamp(); }
    bool any_of(const Box& /*region*/, auto test) const { return test(stamp()); }

private:
    Existing solid_;
};

// All that `shape` could cover, moved by any offset in `offsets`.
inline Box swept_hull(const Stamp& shape, const Box& offsets) {
    const Box hull = shape.hull();
    return {hull.left + offsets.left, hull.top + offsets.top, hull.right + offsets.right - 1,
            hull.bottom + offsets.bottom - 1};
}

// The offsets at which a shape with this hull could touch one with that.
inline Box offsets_toward(const Box& hull, const Box& other) {
    return {other.left - hull.right + 1, other.top - hull.bottom + 1, other.right - hull.left, other.bottom - hull.top};
}

// has_set, has_clear or both, by whole tiles. Outside the mask is clear.
PIXHIT_NOINLINE inline unsigned summary_in(const Stamp& solid, const Box& region) {
    const Box inside = region & solid.hull();
    if (inside.empty()) return has_clear;
    return summarise(*solid.plane, inside.moved(Point{} - solid.corner)) | (inside == region ? 0U : has_clear);
}

template <class Obstacles>
bool is_blocked(const Stamp& shape, const Obstacles& obstacles) {
    return obstacles.any_of(shape.hull(), [&](const Stamp& solid) { return touches(shape, solid); });
}

inline void keep_first(std::optional<Point>& first, const std::optional<Point>& other) {
    if (other && (!first || reads_before(*other, *first))) first = other;
}

template <class Obstacles>
std::optional<Point> first_blocking_pixel(const Stamp& shape, const Obstacles& obstacles) {
    std::optional<Point> first;
    obstacles.any_of(shape.hull(), [&](const Stamp& solid) {
        keep_first(first, first_shared_pixel(shape, solid));
        return false;
    });
    return first;
}

template <int Side>
using OffsetRows = std::array<Word, std::size_t{Side}>;

// Sets bit i of row j where `shape`, moved by corner + (i, j), touches `solid`. There are 16 or 32 rows. Returns true
// if it is buried at all of them.
PIXHIT_NOINLINE inline bool add_blocked_offsets(const Stamp& shape, Point corner, int rows, const Stamp& solid,
                                                Word* blocked) {
    const unsigned summary = summary_in(solid, swept_hull(shape, box_at(corner, 32, rows)));
    const bool buried = summary == has_set && shape.plane->pixels > 0;
    if (buried) std::fill_n(blocked, rows, all_bits);
    if (buried || summary == has_clear) return buried;
    const Point start = shape.corner + corner - solid.corner;
    kernels().spread(*shape.plane, *solid.plane, start.x, start.y, rows, blocked);
    return false;
}

template <int Rows, class Obstacles>
OffsetRows<Rows> blocked_offsets(const Stamp& shape, Point corner, const Obstacles& obstacles) {
    OffsetRows<Rows> blocked{};
    obstacles.any_of(swept_hull(shape, box_at(corner, 32, Rows)), [&](const Stamp& solid) {
        return add_blocked_offsets(shape, corner, Rows, solid, blocked.data());
    });
    return blocked;
}

// A few pixels on a shape's rim. Each rules out, in one read, all the offsets that would put it on a solid pixel.
struct RimPixels {
    explicit RimPixels(const Plane& shape) {
        const int first = static_cast<int>(shape.hull.left >> 5), last = static_cast<int>((shape.hull.right - 1) >> 5);
        if (shape.hull.empty()) return;
        for (const int sixteenths : {16, 0, 14, 2, 10, 6}) {
            const int y = static_cast<int>(shape.hull.top + (shape.hull.height() - 1) * sixteenths / 16);
            int left = first, right = last;
            while (left < last && shape.column(left)[y] == 0) ++left;
            while (right > left && shape.column(right)[y] == 0) --right;
            if (shape.column(left)[y] == 0) continue;
            pixels[count++] = {32 * left + std::countr_zero(shape.column(left)[y]), y};
            pixels[count++] = {32 * right + 31 - std::countl_zero(shape.column(right)[y]), y};
        }
    }

    Vec2i pixels[12];
    int count = 0;
};

} // namespace pixhit::detail
