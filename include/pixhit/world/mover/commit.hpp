#pragma once
// The second half of a move, and the only one that writes. It takes the body along its plan, pushes and carries the
// bodies that it blocks, and notes how far each has gone. Apart from the plan, it works in the world's axes.

#include <pixhit/world/mover/plan.hpp>
#include <pixhit/world/mover/pusher.hpp>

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
        : scene_(scene), scratch_(scratch), pushing_(scratch.pushing), journal_(journal), obstacles_(obstacles),
          mover_(obstacles.self()), body_(scene.bodies[mover_]), ignored_(ignored), crushed_(crushed) {}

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
        if (plan.has_moved || fraction != Point{}) follow(plan);
        body_.remainder = narrow(unspent.remainder);
        note_motions(widen(body_.position) - start, fraction);
    }

private:
    const Frame& frame() const { return obstacles_.frame(); }
    Vec2i end_of(const Plan& plan) const { return narrow(frame().to_world(plan.end)); }

    void follow(const Plan& plan) {
        if (obstacles_.may_have_dependents() && may_touch_a_dependent(plan) && find_dependents(plan)) {
            push_and_carry(plan);
        } else {
            scene_.place(mover_, end_of(plan));
        }
    }

    PIXHIT_NOINLINE void push_and_carry(const Plan& plan) {
        // Riders with nothing else near their way need no steps, but go the whole way at the end.
        const Point start = widen(body_.position);
        find_stack();
        const Box own_way = way_of(mover_);
        bool all_clear = true, all_apart = true;
        for (const std::uint32_t other : pushing_.dependents) {
            all_clear = all_clear && (is_in_stack(other) || !any_pixel_in(scene_.bodies[other].stamp(), own_way));
            all_apart &= (scene_.bodies[other].layer & scene_.blocking_layers) == 0; // so none can get in another's way
        }
        for (Rider& rider : pushing_.stack) {
            rider.has_clear_way = (all_clear || all_apart) && has_clear_way(rider.body);
            all_clear &= rider.has_clear_way;
        }
        for (const Rider& rider : pushing_.stack) {
            if (rider.has_clear_way && (all_clear || all_apart)) pushing_.marks[rider.body].attached = journal_.tick();
        }
        all_clear ? scene_.place(mover_, end_of(plan)) : step_along(plan.trail.view(), true);
        for (const Rider& rider : pushing_.stack) {
            if (pushing_.marks[rider.body].attached == journal_.tick())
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

    // Lists the bodies near its way that it blocks. False if there are none.
    PIXHIT_NOINLINE bool find_dependents(const Plan& plan) {
        offsets_ = box_at({});
        Point at;
        for (const Vec2i leg : plan.trail) offsets_ = offsets_ | box_at(at = at + frame().to_world(widen(leg)));
        pushing_.dependents.clear();
        scene_.any_body(swept_hull(body_.stamp(), offsets_).grown(1), {0, body_.layer}, [&](std::uint32_t other) {
            if (other != mover_ && !Selection(scene_, 0, {}, ignored_).ignores(other))
                pushing_.dependents.push_back(other);
            return false;
        });
        return !pushing_.dependents.empty();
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

    bool is_in_stack(std::uint32_t i) const { return i == mover_ || pushing_.marks[i].in_stack == journal_.tick(); }

    // Its riders, and theirs.
    void find_stack() {
        pushing_.stack.clear();
        const auto add_if_riding = [&](std::uint32_t other, std::uint32_t carrier) {
            if (is_in_stack(other) || !rides_on(scene_, other, carrier)) return false;
            journal_.note(other);
            pushing_.stack.push_back({other, false});
            pushing_.marks[other].in_stack = journal_.tick();
            return false;
        };
        for (const std::uint32_t other : pushing_.dependents) add_if_riding(other, mover_);
        for (std::size_t n = 0; n < pushing_.stack.size(); ++n) { // NOLINT(modernize-loop-convert): it grows

            const std::uint32_t carrier = pushing_.stack[n].body;
            const Body& body = scene_.bodies[carrier];
            scene_.any_body(body.stamp().hull().grown(1), {0, body.layer},
                            [&](std::uint32_t other) { return add_if_riding(other, carrier); });
        }
    }

    // All that a body would pass or touch if it went along with the mover. It is exact, because rules rest on it.
    Box way_of(std::uint32_t i) const {
        const Box box = scene_.bodies[i].stamp().bounds();
        return (box.moved(offsets_.corner()) | box.moved({offsets_.right - 1, offsets_.bottom - 1})).grown(1);
    }

    // True if, apart from the stack, nothing that it blocks or is blocked by lies there.
    bool has_clear_way(std::uint32_t i) const {
        const Body& body = scene_.bodies[i];
        const Box way = way_of(i);
        return world_positions.contains(offsets_.moved(widen(body.position))) &&
               !Selection(scene_, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
                   return any_pixel_in(sheet.stamp, way);
               }) &&
               !scene_.any_body(way, {body.blocked_by, body.layer}, [&](std::uint32_t other) {
                   return !is_in_stack(other) && any_pixel_in(scene_.bodies[other].stamp(), way);
               });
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
            const bool keeps_up = pixels == moved && is_in_stack(before.body) && !is_held_back(before.body, fraction);
            note_motion(scene_, other, raw_units(pixels) + (keeps_up ? fraction : Point{}));
        }
    }
    // True if a fraction of a pixel is all that there is to go, and something outside the stack is in the way.
    PIXHIT_COLD bool is_held_back(std::uint32_t i, Point fraction) const {
        if (offsets_ != box_at({})) return false;
        const ObstacleSet obstacles(scene_, i, scene_.bodies[i].shape, scratch_.others);
        const Stamp next = scene_.bodies[i].stamp().moved({sign(fraction.x), sign(fraction.y)});
        return obstacles.any_obstacle(next.hull(), [&](const Obstacle& obstacle) {
            return !obstacle.one_way && (obstacle.body == no_index || !is_in_stack(obstacle.body)) &&
                   touches(next, obstacle.stamp);
        });
    }

    Scene& scene_;
    MoveScratch& scratch_;
    PushScratch& pushing_;
    Journal& journal_;
    const ObstacleSet& obstacles_;
    std::uint32_t mover_;
    Body& body_;
    std::span<const BodyId> ignored_;
    SmallList<Crush, 4>& crushed_;
    Box offsets_; // holds every position of the trail, from its start
};

} // namespace pixhit::detail
