#pragma once
// All that a turn covers. It is a run of poses, so close that the rim moves by a pixel at most from each to the next,
// and the set's own masks are among them. RotationSet::swept() and the pairs of a swept body both read these poses.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/detail/pose.hpp>

namespace pixhit::detail {

// The angle of a RotationSet's mask. Bitmask::rotated() takes a float, so from 256 degrees on it is rounded as one is.
constexpr std::int64_t angle_of_mask(std::int64_t index, std::int64_t count) {
    const std::int64_t angle = full_turn * index / count;
    if (angle < std::int64_t{1} << 24 || angle % 2 == 0) return angle;
    return angle % 4 == 1 ? angle - 1 : angle + 1;
}

// The nearest of `count` evenly spaced angles, not wrapped. Halfway rounds up.
constexpr std::int64_t nearest_of(std::int64_t count, std::int64_t angle) {
    return floor_div(angle * count + full_turn / 2, full_turn);
}

// No pixel of the shape is further from its pivot, at any angle.
PIXHIT_NOINLINE inline std::int64_t radius_of(const Bitmask& shape) {
    const Box box = stamp_of(shape).bounds();
    return length_of(Point{greater(-box.left, box.right), greater(-box.top, box.bottom)}) + 1;
}

// In 1/65536 of a degree. `from` and `to` are whole turns away from what was given, so that `to` is wrapped.
struct TurnAngles {
    std::int64_t from, to;
};

inline TurnAngles turn_angles(const char* call, float from_degrees, float to_degrees) {
    const std::int64_t angle =
        to_fixed(call, "to_degrees", to_degrees, 32) - to_fixed(call, "from_degrees", from_degrees, 32);
    if (magnitude(angle) > 10 * full_turn)
        fail<std::out_of_range>(call, "the turn from ", from_degrees, " to ", to_degrees,
                                " is out of range; keep it within 3600 degrees");
    const std::int64_t to = angle_of(call, to_degrees);
    return {to - angle, to};
}

inline void require_rim_length(const char* call, std::int64_t pixels) {
    if (pixels > limits::move)
        fail<std::out_of_range>(call, "the rim would go ", pixels, " pixels, which is past the limit of ", limits::move,
                                "; turn by less, or bring the pivot nearer");
}

class Swing {
public:
    static constexpr std::int64_t most_steps = std::int64_t{4} * limits::move;

    Swing() = default;
    // `shape` is the set's first mask. Poses are counted from angle 0, and are not wrapped.
    Swing(const Bitmask& shape, int mask_count, std::int64_t first_pose, std::int64_t steps)
        : shape_(shape), mask_count_(mask_count), radius_(radius_of(shape)),
          poses_for_each_mask_(ceil_div(radius_ * 44, std::int64_t{7} * mask_count)) { // 2 pi, rounded up
        set_poses(first_pose, first_pose + steps);
    }
    // From angle to angle, and on to the mask at either end if that lies further out.
    Swing(const Bitmask& shape, int mask_count, TurnAngles turn) : Swing(shape, mask_count, 0, 0) {
        const int way = sign(turn.to - turn.from);
        const auto pose_at = [&](std::int64_t angle, int outward) {
            const std::int64_t of_mask = nearest_of(mask_count, angle) * poses_for_each_mask_;
            const std::int64_t of_angle = nearest_of(poses_in_turn(), angle);
            return (of_angle - of_mask) * outward > 0 ? of_angle : of_mask;
        };
        set_poses(pose_at(turn.from, -way), pose_at(turn.to, way));
    }

    explicit operator bool() const { return mask_count_ != 0; }
    const Bitmask& shape() const { return shape_; }
    int mask_count() const { return mask_count_; }
    std::int64_t first_pose() const { return first_; }
    std::int64_t steps() const { return last_ - first_; } // negative against the clock
    std::int64_t radius() const { return radius_; }
    std::int64_t poses_in_turn() const { return poses_for_each_mask_ * mask_count_; }

    // The pose that is `step` steps along it.
    Pose pose(std::int64_t step, Point pivot = {}, Point flip = {1, 1}) const {
        const std::int64_t number = wrapped(first_ + step * sign(steps()));
        return {stamp_of(shape_).moved(pivot), pivot, angle_of_mask(number, poses_in_turn()), flip};
    }

    // Adds a later turn. So 0 to 60 degrees, and then 60 to -30, make -30 to 60. One that does not start within this
    // one, give or take whole turns, takes its place.
    void go_on(const Swing& next) {
        const int way = sign(steps()) != 0 ? sign(steps()) : 1;
        const bool is_alike = mask_count_ == next.mask_count_ && shape_ == next.shape_;
        const std::int64_t back = is_alike ? wrapped((last_ - next.first_) * way) : 0;
        if (!is_alike || back > magnitude(steps())) {
            *this = next;
            return;
        }
        const std::int64_t end = last_ - back * way + next.steps();
        const std::int64_t first = (end - first_) * way < 0 ? end : first_,
                           last = (end - last_) * way > 0 ? end : last_;
        set_poses(last - clamped(last - first, -most_steps, most_steps), last);
    }

private:
    std::int64_t wrapped(std::int64_t pose) const { return pose - floor_div(pose, poses_in_turn()) * poses_in_turn(); }
    void set_poses(std::int64_t first, std::int64_t last) {
        first_ = wrapped(first);
        last_ = first_ + last - first;
    }

    Bitmask shape_;
    int mask_count_ = 0;
    std::int64_t radius_ = 0, poses_for_each_mask_ = 0, first_ = 0, last_ = 0;
};

// Adds to `found` the pixels of the tile at `corner` that the steps from `first` to `last` cover. It halves the run,
// and drops each half that comes nowhere near.
inline void add_swept_pixels(const Swing& swing, std::int64_t first, std::int64_t last, Point corner, Tile& found) {
    const Tile missing = ~found;
    if (!missing.any()) return;
    const std::int64_t middle = (first + last) / 2;
    const Pose pose = swing.pose(middle);
    if (!pose.may_reach(box_at(corner, 32, 32), last - middle + 1)) return;
    for_each_pixel(missing & tile_of(pose.hull(), corner), [&](int x, int y) {
        found.rows[static_cast<std::size_t>(y)] |= (pose.get(corner + Point{x, y}) ? 1U : 0U) << x;
    });
    if (first < middle) add_swept_pixels(swing, first, middle - 1, corner, found);
    if (middle < last) add_swept_pixels(swing, middle + 1, last, corner, found);
}

PIXHIT_NOINLINE inline Bitmask swept_pixels(const char* call, const Swing& swing) {
    const std::int64_t last = lesser(magnitude(swing.steps()), swing.poses_in_turn() - 1);
    require_rim_length(call, last);
    Box area;
    for (std::int64_t step = 0; step <= last; ++step) area = area | swing.pose(step).hull();
    Bits bits = Bits::build(call, area.width(), area.height(), [&](Plane& plane) {
        for_each_tile(plane.extent(), [&](Point corner) {
            Tile found;
            add_swept_pixels(swing, 0, last, corner + area.corner(), found);
            found = found & tile_of(plane.extent(), corner);
            for (std::int64_t y = corner.y; y < lesser<std::int64_t>(corner.y + 32, plane.height); ++y)
                plane.column(static_cast<int>(corner.x >> 5))[y] = found.rows[static_cast<std::size_t>(y - corner.y)];
        });
    });
    return mask_of(std::move(bits), narrow(Point{} - area.corner())).trimmed();
}

} // namespace pixhit::detail
