#pragma once
// A body on its way through one move. Every step goes to a free position next to the last, which is why nothing
// tunnels.

#include <pixhit/world/mover/contacts.hpp>
#include <pixhit/world/mover/footing.hpp>
#include <pixhit/world/mover/scratch.hpp>

namespace pixhit::detail {

// How a body gets one pixel on: straight legs, to be taken in order. It has none if the step is refused.
struct Step {
    Vec2i first{}, second{}, third{};

    explicit operator bool() const { return first != Vec2i{} || second != Vec2i{}; }
    Point offset() const { return widen(first) + widen(second) + widen(third); }
};

// What becomes of the motion that a walk does not turn into whole pixels. Both are in raw units.
struct Unspent {
    Point refused, remainder;
};

class Cursor {
public:
    Cursor(const ObstacleSet& obstacles, BodyMemo& memo, const MoveInputs& inputs, MoveScratch& scratch,
           MoveResult& result)
        : space(obstacles, memo, scratch.near_bodies, inputs.from, sign(inputs.motion.x)),
          footing(space, inputs.settings), contacts(space, scratch.pushing, result), trail_(scratch.trail) {
        trail_.clear();
    }

    bool has_moved() const { return !trail_.empty(); }
    const List<Vec2i>& trail() const { return trail_; }

    PIXHIT_NOINLINE void take(const Step& step) {
        for (const Vec2i leg : {step.first, step.second, step.third}) add_leg(leg.x, leg.y);
        go(step.offset());
    }
    // Up, aside and down.
    void stride(int lift, int x, int drop) {
        add_leg(0, -lift);
        add_leg(x, 0);
        add_leg(0, drop);
        go({x, drop - lift});
    }
    // It leaves no trail, so the caller must come back.
    void look_ahead(Point offset) { go(offset); }
    // It leaves no trail.
    PIXHIT_NOINLINE void jump_to(Point position) {
        space.forget_zone();
        space.jump_to(position);
        arrive();
    }

    // Goes the whole way at once, if nothing is anywhere near it.
    bool fly(Point pixels) {
        constexpr int worth_asking = 6; // fewer steps take less time than the test
        const Point start = space.position();
        if (footing.stance().supported || magnitude(pixels.x) + magnitude(pixels.y) < worth_asking ||
            !space.obstacles().is_open((box_at(start) | box_at(start + pixels)).grown(1)))
            return false;
        take({narrow(pixels)});
        return true;
    }

    // For a body that neither climbs nor slides.
    PIXHIT_NOINLINE bool can_step(Point way) const {
        if (way.x != 0) return footing.lift_in_air(static_cast<int>(way.x)) == 0;
        return way == down ? !footing.stance().supported : !footing.stance().next.block(up);
    }

    // Of what refuses `step`.
    Vec2i normal(Vec2i step) const {
        const bool on_one_way_alone = step == Vec2i{0, 1} && !footing.stance().next.block(down);
        return on_one_way_alone ? space.one_way_normal() : space.normal(step);
    }

    FreeSpace space;
    Footing footing;
    Contacts contacts;

private:
    void add_leg(int x, int y) {
        if ((x | y) != 0) trail_.push_back({x, y});
    }

    void go(Point offset) {
        space.go(offset);
        arrive();
    }
    void arrive() {
        contacts.leave();
        footing.arrive();
    }

    List<Vec2i>& trail_;
};

// An axis that was blocked, or that points at something which would block it, keeps no fraction of a pixel.
Unspent settle(Point refused_pixels, Point fraction, auto refuses) {
    const bool loses_x = refused_pixels.x != 0 || (fraction.x != 0 && refuses(Point{sign(fraction.x), 0}));
    const bool loses_y = refused_pixels.y != 0 || (fraction.y != 0 && refuses(Point{0, sign(fraction.y)}));
    const Point lost{loses_x ? fraction.x : 0, loses_y ? fraction.y : 0};
    return {raw_units(refused_pixels) + lost, fraction - lost};
}

} // namespace pixhit::detail
