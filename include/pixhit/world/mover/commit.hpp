#pragma once
// The second half of a move, and the only one that writes. It takes the body along its plan, pushes and carries the
// bodies that it blocks, and notes how far each has gone. Apart from the plan, it works in the world's axes.

#include <pixhit/world/mover/easy_carry.hpp>
#include <pixhit/world/mover/plan.hpp>
#include <pixhit/world/mover/pusher.hpp>
#include <pixhit/world/mover/rider_stack.hpp>

namespace pixhit::detail {

// A remainder that a wall has cleared was never motion backward.
inline Point fraction_gained(const Body& body, const Unspent& unspent) {
    const auto gained = [](std::int64_t now, int before, std::int64_t lost) {
        return now == 0 && lost != 0 ? 0 : now - before;
    };
    return {gained(unspent.remainder.x, body.remainder.x, unspent.refused.x),
            gained(unspent.remainder.y, body.remainder.y, unspent.refused.y)};
}

// For floor_motion. Its own motion adds to how far it was carried since its last move.
inline void note_own_motion(Scene& scene, Body& body, Point own) {
    const bool was_moved = body.moved_at > body.walked_at; // or has turned
    const std::int32_t turn = was_moved ? body.last_turn : 0;
    if (own != Point{} || !was_moved || turn != 0)
        note_motion(scene, body, own + (was_moved && turn == 0 ? widen(body.last_motion) : Point{}));
    body.last_turn = turn;
    body.walked_at = scene.clock;
}

// For a body with no other near its way.
inline void commit_alone(Scene& scene, std::uint32_t index, Vec2i end, const Unspent& unspent) {
    Body& body = scene.bodies[index];
    const Point motion = raw_units(widen(end) - widen(body.position)) + fraction_gained(body, unspent);
    scene.place(index, end);
    body.remainder = narrow(unspent.remainder);
    ++scene.clock;
    note_own_motion(scene, body, motion);
}

class Commit {
public:
    Commit(Scene& scene, MoveScratch& scratch, Journal& journal, const ObstacleSet& obstacles,
           std::span<const BodyId> ignored, SmallList<Crush, 4>& crushed)
        : scene_(scene), scratch_(scratch), journal_(journal), obstacles_(obstacles), mover_(obstacles.self()),
          body_(scene.bodies[mover_]), ignored_(ignored), crushed_(crushed),
          stack_(scene, scratch.pushing, journal, ignored) {}

    void stay() { note_motions({}, {}); }

    void run(const Plan& plan) {
        if (plan.recovery != Point{}) {
            const Vec2i leg = narrow(plan.recovery);
            step_along({&leg, 1}, false);
        }
        // Being dug out is not motion that a rider should feel.
        const Point start = widen(body_.position);
        const Unspent unspent{frame().to_world(plan.unspent.refused), frame().to_world(plan.unspent.remainder)};
        const Point fraction = fraction_gained(body_, unspent);
        if (plan.has_moved() || fraction != Point{}) follow(plan);
        body_.remainder = narrow(unspent.remainder);
        note_motions(widen(body_.position) - start, fraction);
    }

private:
    const Frame& frame() const { return obstacles_.frame(); }
    Vec2i end_of(const Plan& plan) const { return narrow(frame().to_world(plan.end)); }

    void follow(const Plan& plan) {
        if (obstacles_.may_have_dependents() && may_touch_a_dependent(plan)) return push_and_carry(plan);
        scene_.place(mover_, end_of(plan));
    }

    PIXHIT_NOINLINE void push_and_carry(const Plan& plan) {
        stack_.start(offsets_of(plan));
        if (carry_easily(plan)) return;
        if (!stack_.find_dependents()) return scene_.place(mover_, end_of(plan));
        stack_.find_riders();
        go_with_attached(plan, stack_.attach_riders());
    }

    Box offsets_of(const Plan& plan) const {
        Box offsets = box_at({});
        Point at;
        for (const Vec2i leg : plan.trail) offsets = spanning(offsets, box_at(at = at + frame().to_world(widen(leg))));
        return offsets;
    }

    // Returns false, and changes nothing, unless it is an EasyCarry.
    bool carry_easily(const Plan& plan) {
        if (!obstacles_.may_hold_bodies() || !journal_.others().empty() || !ignored_.empty() ||
            !obstacles_.selection().ignored().empty())
            return false;
        EasyCarry easy(scene_, scratch_.near_bodies);
        if (!easy.find(mover_, plan.space.in_window(widen(body_.position)), plan.trail.view())) return false;
        for (const EasyCarry::Member& member : easy.members().subspan(1)) {
            if (member.is_in_stack) stack_.add(member.index);
        }
        if (!easy.all_stack_arrives() && stack_.find_dependents() && stack_.attach_riders()) {
            go_with_attached(plan, true);
            return true;
        }
        for (const EasyCarry::Member& member : easy.members()) {
            if (member.last_step == 0) continue;
            if (!stack_.holds(member.index)) journal_.note(member.index);
            scene_.place(member.index, scene_.bodies[member.index].position + member.moved);
        }
        return true;
    }

    void go_with_attached(const Plan& plan, bool is_all_clear) {
        const Point start = widen(body_.position);
        is_all_clear ? scene_.place(mover_, end_of(plan)) : step_along(plan.trail.view(), true);
        for (const Rider& rider : scratch_.pushing.stack) {
            if (stack_.is_attached(rider.body))
                scene_.place(rider.body,
                             narrow(widen(scene_.bodies[rider.body].position) + widen(body_.position) - start));
        }
    }

    PIXHIT_NOINLINE void step_along(std::span<const Vec2i> trail, bool may_be_stopped) {
        Pusher pusher(scene_, scratch_, journal_, ignored_, crushed_);
        for (const Vec2i leg : trail) {
            for (Steps steps(widen(leg)); !steps.done(); steps.advance()) {
                // What it has pushed or carried may now be in its way.
                if (may_be_stopped && !journal_.others().empty()) {
                    obstacles_.forget_bodies();
                    if (obstacles_.blocked_by_body(frame().from_world(body_.position) + steps.way())) return;
                }
                pusher.step(frame().to_world(steps.way()));
            }
        }
    }

    // False only if no body would be pushed or carried.
    bool may_touch_a_dependent(const Plan& plan) const {
        if (!journal_.others().empty()) return true; // its way out has moved them
        Point at = frame().from_world(body_.position);
        bool is_clear = plan.space.is_clear_of_dependents(at);
        for (const Vec2i leg : plan.trail) {
            // In the middle of an upright leg, the position above is on the trail too.
            at = at + widen(leg);
            is_clear &= magnitude(leg.x) <= 1 && (leg.x == 0 || leg.y == 0) && plan.space.is_clear_of_dependents(at);
        }
        return !is_clear;
    }

    void note_motions(Point moved, Point fraction) {
        ++scene_.clock;
        if (!journal_.others().empty()) note_others(moved, fraction);
        note_own_motion(scene_, body_, raw_units(moved) + fraction);
    }
    // Riders that kept up share the mover's fraction of a pixel too.
    PIXHIT_NOINLINE void note_others(Point moved, Point fraction) {
        for (const Undo& before : journal_.others()) {
            Body& other = scene_.bodies[before.body];
            const Point pixels = widen(other.position) - widen(before.position);
            const bool keeps_up = pixels == moved && stack_.holds(before.body) && !is_held_back(before.body, fraction);
            note_motion(scene_, other, raw_units(pixels) + (keeps_up ? fraction : Point{}));
        }
    }
    // True if a fraction of a pixel is all that there is to go, and something outside the stack is in the way.
    PIXHIT_COLD bool is_held_back(std::uint32_t i, Point fraction) const {
        if (stack_.goes_a_whole_pixel()) return false;
        const ObstacleSet obstacles(scene_, i, scene_.bodies[i].shape, scratch_.others);
        const Stamp next = scene_.bodies[i].stamp().moved({sign(fraction.x), sign(fraction.y)});
        return obstacles.any_obstacle(next.hull(), [&](const Obstacle& obstacle) {
            return !obstacle.one_way && (obstacle.body == no_index || !stack_.holds(obstacle.body)) &&
                   touches(next, obstacle.stamp);
        });
    }

    Scene& scene_;
    MoveScratch& scratch_;
    Journal& journal_;
    const ObstacleSet& obstacles_;
    std::uint32_t mover_;
    Body& body_;
    std::span<const BodyId> ignored_;
    SmallList<Crush, 4>& crushed_;
    RiderStack stack_;
};

} // namespace pixhit::detail
