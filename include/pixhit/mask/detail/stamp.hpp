#pragma once
// A plane at a 64-bit position: the form in which all internal code sees a placed mask.

#include <pixhit/mask/detail/bits.hpp>
#include <pixhit/mask/tile.hpp>

#include <optional>

namespace pixhit::detail {

struct Stamp {
    const Plane* plane = &no_plane;
    Point corner; // where its top-left pixel lies

    Box extent() const { return plane->extent().moved(corner); }
    Box hull() const { return plane->hull.moved(corner); }
    // Unlike the hull it is exact, so a result may depend on it.
    Box bounds() const { return tight_bounds(*plane).moved(corner); }
    Stamp moved(Point by) const { return {plane, corner + by}; }
    bool get(Point pixel) const { return plane->get(pixel - corner); }

    PIXHIT_NOINLINE Tile tile(Point top_left) const {
        std::array<Word, 32> rows; // a Tile would be zeroed first
        kernels().read_tile(*plane, top_left.x - corner.x, top_left.y - corner.y, rows.data());
        return {rows};
    }
};

// Where `b` lies in `a`. Converts to true if their rectangles meet, which is what the kernels ask for.
struct Offset {
    Offset(const Stamp& a, const Stamp& b) {
        const Point d = b.corner - a.corner;
        x = static_cast<int>(d.x);
        y = static_cast<int>(d.y);
        meets = ((d.x - a.plane->width) & (d.y - a.plane->height) &
                 ~((d.x + b.plane->width - 1) | (d.y + b.plane->height - 1))) < 0;
    }
    explicit operator bool() const { return meets; }

    int x, y;
    bool meets;
};

PIXHIT_NOINLINE inline bool touches(const Stamp& a, const Stamp& b) {
    const Offset offset(a, b);
    return offset && kernels().overlaps(*a.plane, *b.plane, offset.x, offset.y) != 0;
}

PIXHIT_NOINLINE inline bool any_pixel_in(const Stamp& solid, const Box& region) {
    const Box inside = region & solid.hull();
    return !inside.empty() && kernels().any_inside(*solid.plane, inside.moved(Point{} - solid.corner));
}

inline std::int64_t shared_pixels(const Stamp& a, const Stamp& b) {
    const Offset offset(a, b);
    return offset ? run_overlap_area(*a.plane, *b.plane, offset.x, offset.y) : 0;
}

PIXHIT_NOINLINE inline std::optional<Point> first_shared_pixel(const Stamp& a, const Stamp& b) {
    const Offset offset(a, b);
    Vec2i pixel;
    if (!offset || !kernels().first_overlap(*a.plane, *b.plane, offset.x, offset.y, pixel)) return std::nullopt;
    return a.corner + widen(pixel);
}

// Calls visit(corner) for each tile of the 32-pixel lattice that `area` touches, in reading order.
template <class Visit>
void for_each_tile(const Box& area, Visit visit) {
    if (area.empty()) return;
    for (std::int64_t y = area.top & ~31; y < area.bottom; y += 32) {
        for (std::int64_t x = area.left & ~31; x < area.right; x += 32) visit(Point{x, y});
    }
}

// Calls visit(x, y) for each set pixel, in reading order.
template <class Visit>
void for_each_pixel(const Tile& tile, Visit visit) {
    for (Word rows = kernels().used_rows(tile.rows.data()); rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        for (Word row = tile.rows[static_cast<std::size_t>(y)]; row != 0; row &= row - 1)
            visit(std::countr_zero(row), y);
    }
}

// The first set pixel in reading order, from the tile's corner.
inline Point first_pixel(const Tile& tile) {
    PIXHIT_ASSERT(tile.any());
    const int y = std::countr_zero(kernels().used_rows(tile.rows.data()));
    return {std::countr_zero(tile.rows[static_cast<std::size_t>(y)]), y};
}

// The first set pixel in reading order, where tile_at(corner) gives each lattice tile of `area`.
template <class TileAt>
std::optional<Point> first_pixel_of(const Box& area, TileAt tile_at) {
    std::optional<Point> first;
    for (std::int64_t top = area.top & ~31; top < area.bottom && !first; top += 32) {
        for_each_tile(area & Box{area.left, top, area.right, top + 32}, [&](Point corner) {
            const Tile tile = tile_at(corner);
            if (!tile.any()) return;
            const Point pixel = corner + first_pixel(tile);
            if (!first || reads_before(pixel, *first)) first = pixel;
        });
    }
    return first;
}

// The pixels of `area` in the 32x32 window at `corner`.
PIXHIT_NOINLINE inline Tile tile_of(const Box& area, Point corner) {
    const Box inside = area.moved(Point{} - corner) & Box{0, 0, 32, 32};
    Tile tile;
    for (std::int64_t y = inside.top; y < inside.bottom; ++y)
        tile.rows[static_cast<std::size_t>(y)] = bits_between(inside.left, inside.right);
    return tile;
}

// `source` is in the target's coordinates, and may be the target itself.
inline void blend(Bits& target, const Stamp& source, Blend how) { target.blend(*source.plane, source.corner, how); }

// The pixels of `source` inside `area`, which becomes the new rectangle.
PIXHIT_NOINLINE inline Bits cut_out(const char* call, const Stamp& source, const Box& area) {
    Bits bits(call, area.width(), area.height());
    if (area.empty()) return bits;
    blend(bits, source.moved(Point{} - area.corner()), Blend::draw);
    bits.measure();
    return bits;
}

// A stamp without its pixels beyond the int range, which do not exist. Only then does it copy any.
class Existing {
public:
    explicit Existing(const Stamp& whole) : stamp_(whole) {
        if (!is_whole(whole)) clip();
    }
    const Stamp& stamp() const { return stamp_; }

    // A quick test that errs toward false within one mask's size of the ends of the range.
    static bool is_whole(const Stamp& stamp) {
        constexpr std::uint64_t room = (std::uint64_t{1} << 32) - limits::side;
        return greater(static_cast<std::uint64_t>(stamp.corner.x - INT_MIN),
                       static_cast<std::uint64_t>(stamp.corner.y - INT_MIN)) <= room;
    }

private:
    PIXHIT_COLD void clip() {
        if (int_range.contains(stamp_.extent())) return;
        Box area = stamp_.extent() & int_range;
        if (area.empty()) area = {};
        const Point from = area.corner() - stamp_.corner;
        clipped_ = Bits::sketch("Placed", area.width(), area.height(), [&](Plane& plane) {
            write_words(plane, [&](int x, int y) { return stamp_.plane->word_at(from.x + x, from.y + y); });
        });
        stamp_ = {&clipped_.plane(), area.corner()};
    }

    Stamp stamp_;
    Bits clipped_;
};

} // namespace pixhit::detail
