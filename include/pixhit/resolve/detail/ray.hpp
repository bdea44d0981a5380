#pragma once
// A ray through one plane, which is quicker than a sweep of one pixel.

#include <pixhit/resolve/detail/cast.hpp>

#include <optional>

namespace pixhit::detail {

// Follows a ray through one plane in fixed point, a tile at a time, to find where the exact walk is worth doing. It
// errs on the safe side by looking one pixel to each side. `u` is the ray's longer axis and `v` the other.
template <bool AlongX>
class RayScout {
public:
    // `start` is in the plane's coordinates.
    RayScout(const Plane& plane, Point start, const PixelLine& path, std::int64_t until)
        : plane_(plane), start_u_(u_of(start)), forward_(u_of(path.forward())),
          v_size_(AlongX ? plane.height : plane.width) {
        const std::int64_t u_size = AlongX ? plane.width : plane.height, aside = v_of(path.aside());
        first_ = greater<std::int64_t>(0, forward_ > 0 ? -start_u_ : start_u_ - u_size + 1);
        last_ = lesser(lesser(until, path.length()), forward_ > 0 ? u_size - 1 - start_u_ : start_u_);
        if (first_ > last_) return;
        const auto length = static_cast<std::uint64_t>(path.length()), rise = static_cast<std::uint64_t>(path.rise());
        const std::uint64_t risen = static_cast<std::uint64_t>(first_) * rise;
        slope_ = aside * static_cast<std::int64_t>((rise << bits) / length);
        first_v_ = v_of(start) * one + one / 2;
        if (risen != 0)
            first_v_ += aside * static_cast<std::int64_t>((risen / length << bits) + (risen % length << bits) / length);
    }

    // The first count of major steps, from `major` on, at which a solid pixel is on or beside the ray; -1 if none.
    std::int64_t next_suspect(std::int64_t major) const {
        major = greater(major, first_);
        std::int64_t v = first_v_ + (major - first_) * slope_;
        while (major <= last_) {
            const std::int64_t u = start_u_ + forward_ * major;
            const std::int64_t count = lesser(last_ - major + 1, forward_ > 0 ? 32 - (u & 31) : (u & 31) + 1);
            const std::int64_t end_v = v + (count - 1) * slope_;
            if (tiles_hold_pixel(u, (lesser(v, end_v) >> bits) - 1, (greater(v, end_v) >> bits) + 1)) {
                for (std::int64_t i = 0; i < count; ++i) {
                    if (pixel_beside(u + forward_ * i,
                                     clamped<std::int64_t>((v + i * slope_) >> bits, -2, v_size_ + 1)))
                        return major + i;
                }
            }
            major += count;
            v = end_v + slope_;
        }
        return -1;
    }

private:
    static constexpr int bits = 24; // over 65,536 steps the error stays under 1/256 of a pixel
    static constexpr std::int64_t one = std::int64_t{1} << bits;
    static std::int64_t u_of(Point p) { return AlongX ? p.x : p.y; }
    static std::int64_t v_of(Point p) { return AlongX ? p.y : p.x; }

    // The range spans at most three tiles.
    bool tiles_hold_pixel(std::int64_t u, std::int64_t low, std::int64_t high) const {
        low = greater<std::int64_t>(low, 0);
        high = lesser(high, v_size_ - 1);
        if (low > high) return false;
        const std::uint8_t* line = plane_.summaries + (u >> 5) * (AlongX ? plane_.tile_rows : 1);
        const std::int64_t step = AlongX ? 1 : plane_.tile_rows;
        return ((line[(low >> 5) * step] | line[((low + high) >> 6) * step] | line[(high >> 5) * step]) & has_set) != 0;
    }

    bool pixel_beside(std::int64_t u, std::int64_t v) const {
        if (AlongX) {
            const Word* row = plane_.column(static_cast<int>(u >> 5)) + v;
            return ((row[-1] | row[0] | row[1]) >> (u & 31) & 1U) != 0;
        }
        const std::int64_t left = lesser(v, v_size_) - 1;
        const Word* row = plane_.column(static_cast<int>(left >> 5)) + u;
        return ((std::uint64_t{row[plane_.stride]} << 32 | *row) >> (left & 31) & 7U) != 0;
    }

    const Plane& plane_;
    std::int64_t start_u_, forward_, v_size_;
    std::int64_t first_ = 0, last_ = 0, first_v_ = 0, slope_ = 0;
};

template <bool AlongX>
std::optional<PixelLine::Place> scout_and_walk(const Plane& plane, Point start, const PixelLine& path, Stretch part,
                                               OthersBlock others_block) {
    const RayScout<AlongX> scout(plane, start, path, part.until);
    for (std::int64_t major = scout.next_suspect(part.from); major >= 0;) {
        PixelLine::Place place = path.after(major - 1);
        if (walk(
                path, place, major + 16, [&](Point offset) { return plane.get(start + offset); }, others_block))
            return place;
        if (path.is_end(place)) break;
        major = scout.next_suspect(place.major);
    }
    return std::nullopt;
}

// last_free_place() for one pixel, which starts free.
inline std::optional<PixelLine::Place> last_free_pixel(Point start, const PixelLine& path, const Stamp& solid,
                                                       Stretch part = {}, OthersBlock others_block = nothing_else) {
    if (path.length() == 0) return std::nullopt;
    return (path.along_x() ? scout_and_walk<true> : scout_and_walk<false>)(*solid.plane, start - solid.corner, path,
                                                                           part, others_block);
}

// `tile_at` gives any 32x32 window of all that blocks.
inline Hit ray_hit_at(Vec2i from, const PixelLine& path, PixelLine::Place place, FunctionRef<Tile(Point)> tile_at) {
    const Point corner = path.offset(place) - Point{Surroundings::reach, Surroundings::reach};
    const Tile blocked = tile_at(widen(from) + corner);
    return hit_at(from, path, place, Surroundings(blocked.rows.data(), 0), [&](Point offset) {
        const Point p = offset - corner;
        return (blocked.rows[static_cast<std::size_t>(p.y)] >> p.x & 1U) != 0 ? std::optional(widen(from) + offset)
                                                                              : std::nullopt;
    });
}

inline std::optional<Hit> cast_ray(Vec2i from, const PixelLine& path, const Stamp& solid) {
    if (solid.get(widen(from))) return hit_at_start(from, widen(from), path);
    const std::optional<PixelLine::Place> place = last_free_pixel(widen(from), path, solid);
    if (!place) return std::nullopt;
    return ray_hit_at(from, path, *place, [&](Point corner) { return solid.tile(corner); });
}

} // namespace pixhit::detail
