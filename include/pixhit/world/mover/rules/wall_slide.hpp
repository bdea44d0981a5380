#pragma once
// Sliding along a slanted wall, in `top_down` mode.
//
// The wall's pixels are a staircase, whose treads and risers would turn a body the wrong way. So its slope is taken
// from the normal, and the motion is projected onto that. The body then goes along the wall's longer axis at that
// speed, and follows the pixels on the other.

#include <pixhit/world/mover/rules/cursor.hpp>

namespace pixhit::detail {

// One pixel along a wall, and up to two out from it; or in toward it, if the body `presses` that way.
PIXHIT_NOINLINE inline Stride follow_wall(const Cursor& cursor, Pixels along, Pixels into, bool presses) {
    constexpr int deepest = 2;
    const Window& window = cursor.window();
    if (cursor.can_step(along)) {
        for (int depth = 0; presses && depth <= deepest; ++depth) {
            if (!window.can_step(along + into * depth, into)) return {along, into * depth};
        }
        return {along};
    }
    for (int depth = 1; depth <= deepest && window.blocked(along) && window.can_step(into * (1 - depth), -into);
         ++depth) {
        if (window.can_step(into * -depth, along)) return {into * -depth, along};
    }
    return {};
}

struct WallSlide {
    Stride stride;     // none if the wall holds the body where it is
    Pixels along;      // the axis and the way
    std::int64_t rate; // how far along the whole motion would take the body, in subpixels
};

class WallSlider {
public:
    WallSlider(Cursor& cursor, Subpixels motion) : cursor_(cursor), motion_(motion), speed_(length_of(motion)) {}

    // The axes on which both the motion and what is left of it press against something.
    Pixels pressed(Subpixels rest) const {
        const auto presses = [&](std::int64_t wanted, Pixels way) { return wanted > 0 && !cursor_.can_step(way); };
        const int x = sign(motion_.x), y = sign(motion_.y);
        return {presses(rest.x * x, {x, 0}) ? x : 0, presses(rest.y * y, {0, y}) ? y : 0};
    }

    // Empty if the wall is flat, is met head on, or leaves no way to go.
    std::optional<WallSlide> find(Pixels pressed_axes) {
        const Projection wall = project(pressed_axes);
        if (wall.rate == 0) return std::nullopt;
        const Stride stride = follow(wall);
        if (!stride || would_turn_back(stride, wall.along) || climbs_in_vain(stride)) {
            // A step of the motion's own would lead up the slope that has just brought the body here.
            return inner(motion_, wall.along) < 0 ? std::optional(WallSlide{{}, wall.along, 0}) : std::nullopt;
        }
        // A step with a rise is longer than a pixel, and must not take less time than it would in the open.
        return WallSlide{stride, wall.along,
                         lesser(wall.rate, speed_ * Motion::one / length_of(in_subpixels(stride.offset())))};
    }

    // True if a slide would undo this step.
    bool leads_back(Pixels step) {
        cursor_.look_ahead(step);
        const std::optional<WallSlide> slide = find(pressed(motion_));
        cursor_.look_ahead(-step);
        return slide && inner(slide->stride.offset(), step) < 0;
    }

private:
    struct Projection {
        Pixels along, into;
        std::int64_t rate = 0;
    };

    // It keeps the last answer, since the body mostly goes on to where it has just looked ahead.
    Projection project(Pixels pressed_axes) {
        if (pressed_axes == Pixels{}) return {};
        const Pixels here = cursor_.window().travelled();
        if (here != last_.place || pressed_axes != last_.pressed_axes)
            last_ = {here, pressed_axes, project_afresh(pressed_axes)};
        return last_.wall;
    }
    PIXHIT_NOINLINE Projection project_afresh(Pixels pressed_axes) const {
        const Pixels normal = cursor_.window().normal(pressed_axes);
        if (normal.x == 0 || normal.y == 0 || inner(motion_, normal) >= 0) return {};
        const Pixels tangent{-normal.y, normal.x};
        const std::int64_t share = inner(motion_, tangent);
        // Within about 3.5 degrees of head on, the normal is too rough to tell which way to go.
        if (magnitude(share) * 16 * 16 <= speed_ * length_of(toward(normal, 16))) return {};
        // The wall is on the axis that the normal is nearer to, provided that the body touches it there.
        const bool beside = !cursor_.can_step({-sign(normal.x), 0}), beneath = !cursor_.can_step({0, -sign(normal.y)});
        const bool is_upright = beside != beneath                            ? beside
                                : magnitude(normal.x) != magnitude(normal.y) ? magnitude(normal.x) > magnitude(normal.y)
                                                                             : pressed_axes.x != 0;
        const std::int64_t rate = share * (is_upright ? tangent.y : tangent.x) / inner(normal, normal);
        if (is_upright) return {{0, sign(rate)}, {-sign(normal.x), 0}, magnitude(rate)};
        return {{sign(rate), 0}, {0, -sign(normal.y)}, magnitude(rate)};
    }

    Stride follow(const Projection& wall) const {
        const bool presses = inner(motion_, wall.into) > 0;
        const Stride stride = follow_wall(cursor_, wall.along, wall.into, presses);
        // Where the wall ends, the motion alone might lead straight back, so the body turns the corner.
        const bool turns = presses && inner(motion_, wall.along) < 0 && stride.offset() == wall.along &&
                           cursor_.window().can_step(wall.along, wall.into);
        return turns ? Stride{wall.along, wall.into} : stride;
    }

    // It does not go where it would at once be sent back from, so it cannot shake.
    bool would_turn_back(const Stride& stride, Pixels along) {
        cursor_.look_ahead(stride.offset());
        const Pixels pressed_there = pressed(motion_);
        const Projection wall = project(pressed_there);
        const Stride next = wall.rate != 0 ? follow(wall) : Stride{};
        const bool turns_back =
            next ? inner(next.offset(), stride.offset()) < 0 : pressed_there != Pixels{} && inner(motion_, along) < 0;
        cursor_.look_ahead(-stride.offset());
        return turns_back;
    }

    // It goes against its motion only to get over a bump, and not up the far side of a corner.
    bool climbs_in_vain(Stride stride) {
        constexpr int longest_bump = 16;
        if (inner(motion_, stride.offset()) >= 0) return false;
        Pixels way;
        bool is_over = false;
        for (int i = 0; i < longest_bump && stride && !is_over; ++i) {
            cursor_.look_ahead(stride.offset());
            way += stride.offset();
            const Pixels pressed_there = pressed(motion_);
            is_over = inner(motion_, way) > 0 || pressed_there == Pixels{};
            const Projection wall = project(pressed_there);
            stride = wall.rate != 0 ? follow(wall) : Stride{};
        }
        cursor_.look_ahead(-way);
        return !is_over;
    }

    Cursor& cursor_;
    Subpixels motion_;
    std::int64_t speed_;
    struct {
        Pixels place, pressed_axes;
        Projection wall;
    } last_;
};

} // namespace pixhit::detail
