#pragma once
// Sliding along a slanted wall, in `top_down` mode.
//
// The wall's pixels are a staircase, whose treads and risers would turn a body the wrong way. So its slope is taken
// from the normal, and the motion is projected onto that. The body then goes along the wall's longer axis at that
// speed, and follows the pixels on the other.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/world/mover/cursor.hpp>

namespace pixhit::detail {

// One pixel along a wall, and up to two out from it; or in toward it, if the body `presses` that way.
PIXHIT_COLD inline Step follow_wall(const Cursor& cursor, Point along, Point into, bool presses) {
    constexpr int deepest = 2;
    const FreeSpace& space = cursor.space;
    const auto inward = [&](int depth) { return Point{into.x * depth, into.y * depth}; };
    if (cursor.can_step(along)) {
        for (int depth = 0; presses && depth <= deepest; ++depth) {
            if (!space.can_step(along + inward(depth), into)) return {narrow(along), narrow(inward(depth))};
        }
        return {narrow(along)};
    }
    for (int depth = 1; depth <= deepest && space.blocked(along) && space.can_step(inward(1 - depth), inward(-1));
         ++depth) {
        if (space.can_step(inward(-depth), along)) return {narrow(inward(-depth)), narrow(along)};
    }
    return {};
}

struct WallSlide {
    Step step;         // none if the wall holds the body where it is
    Point along;       // the axis and the way
    std::int64_t rate; // how far along the whole motion would take the body, in raw units
};

class WallSlider {
public:
    WallSlider(Cursor& cursor, Point motion) : cursor_(cursor), motion_(motion) {}

    // The axes on which both the motion and what is left of it press against something.
    PIXHIT_NOINLINE Vec2i pressed(Point rest) const {
        const auto presses = [&](std::int64_t wanted, Point way) { return wanted > 0 && !cursor_.can_step(way); };
        const int x = sign(motion_.x), y = sign(motion_.y);
        return {presses(rest.x * x, {x, 0}) ? x : 0, presses(rest.y * y, {0, y}) ? y : 0};
    }

    // Empty if the wall is flat, is met head on, or leaves no way to go.
    std::optional<WallSlide> find(Vec2i pressed_axes) {
        const Projection wall = project(pressed_axes);
        if (wall.rate == 0) return std::nullopt;
        const Step step = follow(wall);
        if (!step || would_turn_back(step, wall.along)) {
            // A step of the motion's own would lead up the slope that has just brought the body here.
            return inner(motion_, wall.along) < 0 ? std::optional(WallSlide{{}, wall.along, 0}) : std::nullopt;
        }
        // A step with a rise is longer than a pixel, and must not take less time than it would in the open.

        return WallSlide{step, wall.along,
                         lesser(wall.rate, length_of(motion_) * Motion::one / length_of(raw_units(step.offset())))};
    }

private:
    struct Projection {
        Point along, into;
        std::int64_t rate = 0;
    };

    Projection project(Vec2i pressed_axes) const {
        if (pressed_axes == Vec2i{}) return {};
        const Point normal = widen(cursor_.space.normal(pressed_axes));
        if (normal.x == 0 || normal.y == 0 || inner(motion_, normal) >= 0) return {};
        const Point tangent{-normal.y, normal.x};
        const std::int64_t share = inner(motion_, tangent);
        // Within about 3.5 degrees of head on, the normal is too rough to tell which way to go.
        if (magnitude(share) * 16 * 16 <= length_of(motion_) * length_of({16 * normal.x, 16 * normal.y})) return {};
        // The wall is on the axis that the normal is nearer to, provided that the body touches it there.
        const bool beside = !cursor_.can_step({-sign(normal.x), 0}), beneath = !cursor_.can_step({0, -sign(normal.y)});
        const bool is_upright = beside != beneath                            ? beside
                                : magnitude(normal.x) != magnitude(normal.y) ? magnitude(normal.x) > magnitude(normal.y)
                                                                             : pressed_axes.x != 0;
        const std::int64_t rate = share * (is_upright ? tangent.y : tangent.x) / inner(normal, normal);
        if (is_upright) return {{0, sign(rate)}, {-sign(normal.x), 0}, magnitude(rate)};
        return {{sign(rate), 0}, {0, -sign(normal.y)}, magnitude(rate)};
    }

    Step follow(const Projection& wall) const {
        const bool presses = inner(motion_, wall.into) > 0;
        const Step step = follow_wall(cursor_, wall.along, wall.into, presses);
        // Where the wall ends, the motion alone might lead straight back, so the body turns the corner.
        const bool turns = presses && inner(motion_, wall.along) < 0 && step.offset() == wall.along &&
                           cursor_.space.can_step(wall.along, wall.into);
        return turns ? Step{narrow(wall.along), narrow(wall.into)} : step;
    }

    // It does not go where it would at once be sent back from, so it cannot shake.
    bool would_turn_back(const Step& step, Point along) {
        cursor_.look_ahead(step.offset());
        const Vec2i pressed_there = pressed(motion_);
        const Projection wall = project(pressed_there);
        const Step next = wall.rate != 0 ? follow(wall) : Step{};
        const bool turns_back =
            next ? inner(next.offset(), step.offset()) < 0 : pressed_there != Vec2i{} && inner(motion_, along) < 0;
        cursor_.look_ahead(Point{} - step.offset());
        return turns_back;
    }

    Cursor& cursor_;
    Point motion_;
};

} // namespace pixhit::detail
