#pragma once
// The pixels whose inside a segment between two pixel centres crosses. Both axes are treated alike, so mirrored
// segments give mirrored paths.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/function_ref.hpp>

#include <cstdint>

namespace pixhit::detail {

class PixelLine {
public:
    // Each axis may span the whole int range.
    explicit PixelLine(Point motion)
        : along_x_(magnitude(motion.x) >= magnitude(motion.y)), length_(magnitude(along_x_ ? motion.x : motion.y)),
          rise_(magnitude(along_x_ ? motion.y : motion.x)),
          forward_(along_x_ ? Point{sign(motion.x), 0} : Point{0, sign(motion.y)}),
          aside_(along_x_ ? Point{0, sign(motion.y)} : Point{sign(motion.x), 0}) {}

    // Steps done on the longer axis and on the shorter one.
    struct Place {
        std::int64_t major = 0, minor = 0;
    };

    bool along_x() const { return along_x_; }
    std::int64_t length() const { return length_; }
    std::int64_t rise() const { return rise_; }
    Point forward() const { return forward_; }
    Point aside() const { return aside_; }
    Point offset(Place p) const {
        return {forward_.x * p.major + aside_.x * p.minor, forward_.y * p.major + aside_.y * p.minor};
    }
    bool is_end(Place p) const { return p.major == length_ && p.minor == rise_; }

    // Where the path is when it has just made `major` steps. The last such place is its end.
    Place after(std::int64_t major) const {
        if (major <= 0) return {};
        if (major >= length_) return {length_, rise_};
        const std::uint64_t crossed = wide(major) * wide(rise_) + wide(length_ - rise_) / 2;
        return {major, static_cast<std::int64_t>(crossed / wide(length_))};
    }

    // Both counts grow where the segment goes exactly through a pixel corner.
    Place next(Place p) const {
        // The products may wrap, but their difference is small.
        const auto lead =
            static_cast<std::int64_t>(wide(2 * p.major + 1) * wide(rise_) - wide(2 * p.minor + 1) * wide(length_));
        return {p.major + static_cast<int>(lead <= 0), p.minor + static_cast<int>(lead >= 0)};
    }

    // False if the path surely visits no offset in the box, nor passes one at a corner.
    bool may_meet(const Box& offsets) const {
        // The box's middle must be within its own size of the line. That leaves far more to spare than doubles can err.
        const Point end = offset({length_, rise_});
        const auto real = [](std::int64_t value) { return static_cast<double>(value); };
        const double twice_cross =
            real(offsets.left + offsets.right) * real(end.y) - real(offsets.top + offsets.bottom) * real(end.x);
        return magnitude(twice_cross) <= real(offsets.width() + offsets.height() + 8) * real(length_) &&
               !(offsets & spanning(box_at({}), box_at(end))).empty();
    }

    // Holds every offset that the path visits, or passes at a corner, between two places.
    Box bounds(Place from, Place to) const { return spanning(box_at(offset(from)), box_at(offset(to))); }

private:
    static std::uint64_t wide(std::int64_t value) { return static_cast<std::uint64_t>(value); }

    bool along_x_;
    std::int64_t length_, rise_;
    Point forward_, aside_;
};

// Whether an offset is blocked by something other than the obstacle at hand.
using OthersBlock = FunctionRef<bool(Point)>;
inline constexpr auto nothing_else = [](Point /*offset*/) { return false; };

// Walks from `place` until `until` major steps are done. Returns true, and leaves `place` at the last free one, if a
// step is refused: by its target, or at a corner by both pixels beside it. There, one that is_blocked() is enough if
// others_block() the other.
template <class IsBlocked>
bool walk(const PixelLine& path, PixelLine::Place& place, std::int64_t until, IsBlocked is_blocked,
          OthersBlock others_block) {
    while (place.major < until && !path.is_end(place)) {
        const PixelLine::Place next = path.next(place);
        if (is_blocked(path.offset(next))) return true;
        if (next.major != place.major && next.minor != place.minor) {
            const Point a = path.offset({next.major, place.minor}), b = path.offset({place.major, next.minor});
            if (is_blocked(a) ? is_blocked(b) || others_block(b) : is_blocked(b) && others_block(a)) return true;
        }
        place = next;
    }
    return false;
}

} // namespace pixhit::detail
