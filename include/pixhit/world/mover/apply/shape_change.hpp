#pragma once
// What turn() and morph() share: moving others out of the way of a shape that stays where it is. They are moved as if
// that body were not there, and it takes its new shape last. Points are in the world's axes.

#include <pixhit/world/mover/apply/floor_motion.hpp>
#include <pixhit/world/mover/apply/scratch.hpp>
#include <pixhit/world/mover/space/reachable.hpp>

namespace pixhit::detail {

class ShapeChange {
public:
    using Place = Bystander::Place;

    // `area` holds all the pixels that the body covers on the way.
    ShapeChange(Scene& scene, ApplyScratch& scratch, Nearby& nearby, std::uint32_t mover, const Box& area,
                MoveResult& result)
        : scene_(scene), scratch_(scratch), nearby_(nearby), mover_(mover), journal_(scene, scratch.journal, mover),
          pusher_(scene, scratch.pushing, nearby, journal_, {.body = mover, .is_ghost = true}, result.crushed),
          result_(result) {
        List<std::uint64_t>& found = scratch.order;
        found.clear();
        scene.any_body(area.grown(1), {0, body().layer}, [&](std::uint32_t other) {
            if (other != mover && any_pixel_in(scene.bodies[other].stamp(), area.grown(1))) found.push_back(other);
            return false;
        });
        sort_keys(found.data(), found.size());
        bystanders().clear();
        for (const std::uint64_t number : found) {
            const auto other = static_cast<std::uint32_t>(number);
            const Place place = rides_on(scene, other, mover, &nearby)                 ? Place::rider
                                : touches(scene.bodies[other].stamp(), body().stamp()) ? Place::inside
                                                                                       : Place::clear;
            const Body& near_by = scene.bodies[other];
            bystanders().push_back({other, place, Motion(near_by.position - body().position) + feet_of(near_by), {}});
        }
    }

    Body& body() { return scene_.bodies[mover_]; }
    Body& body_of(const Bystander& other) { return scene_.bodies[other.body]; }
    List<Bystander>& bystanders() { return scratch_.bystanders; }
    Journal& journal() { return journal_; }

    // These move another body by one pixel in its own axes, and return false if it cannot go.
    bool push(const Bystander& other, Pixels way) { return step(other, Role::pushed, way); }
    bool carry(const Bystander& other, Pixels way) { return step(other, Role::carried, way); }

    // Moves a body to the nearest offset within `radius` that is_goal(), by a way that only bodies which it can push
    // stand in. False if there is none.
    bool expel(const Bystander& other, int radius, FunctionRef<bool(Point)> is_goal) {
        const Body& pushed = body_of(other);
        const BodyId ghost = scene_.id_of(mover_);
        const ObstacleSet obstacles(scene_, other.body, &nearby_, {{&ghost, 1}});
        const Frame frame = obstacles.frame();
        const auto can_step = [&](Pixels offset, Pixels way) {
            const Stamp next = obstacles.shape_at(offset + way);
            return !obstacles.any_obstacle(next.hull(), [&](const Obstacle& obstacle) {
                const bool gives_way =
                    obstacle.body != no_index && (scene_.bodies[obstacle.body].blocked_by & pushed.layer) != 0;
                return !obstacle.one_way && !gives_way && touches(next, obstacle.stamp);
            });
        };
        const std::optional<Pixels> out =
            nearest_reachable(radius, 1, can_step, [&](Pixels offset) { return is_goal(frame.to_world(offset)); });
        if (!out) return false;
        // Either axis may have to go first.
        for (Pixels left = *out; left != Pixels{};) {
            const Pixels across{sign(left.x), 0}, along{0, sign(left.y)};
            const auto goes = [&](Pixels way) { return way != Pixels{} && push(other, way); };
            const Pixels taken = goes(along) ? along : goes(across) ? across : Pixels{};
            if (taken == Pixels{}) return false;
            left -= taken;
        }
        return true;
    }

    // A one-way body crushes nothing, but lets it through.
    void give_up(Bystander& other) {
        if (!body().one_way) pusher_.crush(other.body, mover_);
        other.place = Place::inside;
    }

    // Raises or lowers a rider, by up to `reach`, until it stands on `shape`.
    void seat(const Bystander& rider, const Stamp& shape, std::int64_t reach) {
        const Body& seated = body_of(rider);
        const Frame frame = frame_of(seated);
        const auto stands = [&](int depth) {
            const Stamp there = seated.stamp().moved(frame.to_world(down * depth));
            return body().one_way ? OneWayPixels(shape, frame).hold_up(there)
                                  : !touches(there, shape) && touches(there.moved(frame.to_world(down)), shape);
        };
        const bool must_rise = !body().one_way && touches(seated.stamp(), shape);
        for (int distance = 0; distance <= reach; ++distance) {
            if (stands(-distance) && (must_rise || body().one_way || distance == 0)) {
                while (distance-- > 0 && push(rider, up)) {
                }
                return;
            }
            if (!must_rise && stands(distance)) {
                while (distance-- > 0 && carry(rider, down)) {
                }
                return;
            }
        }
    }

    // Frees or crushes whatever the new shape still covers, and then lets take_shape() give it to the body.
    void finish(const Bitmask& shape, std::int32_t angle, Motion own_motion, FunctionRef<void()> take_shape) {
        const Stamp stamp = stamp_of(shape.at(body().position));
        const auto is_covered = [&](std::uint32_t i) {
            return !body().one_way && touches(scene_.bodies[i].stamp(), stamp);
        };
        for (const Bystander& other : bystanders()) {
            if (other.place != Place::inside && is_covered(other.body))
                expel(other, last_resort,
                      [&](Point offset) { return !touches(body_of(other).stamp().moved(offset), stamp); });
        }
        for (Bystander& other : bystanders()) {
            if (other.place != Place::inside && is_covered(other.body)) give_up(other);
        }
        // One that was further off may have been pushed in by another.
        for (const Undo& before : journal_.others()) {
            const Body& moved = scene_.bodies[before.body];
            const bool was_clear = !touches(stamp_of(moved.shape.at(before.position)), body().stamp());
            if (was_clear && (moved.blocked_by & body().layer) != 0 && is_covered(before.body))
                pusher_.crush(before.body, mover_);
        }
        result_.position = body().position;
        if (would_be_buried(shape)) {
            result_.stuck = true;
            result_.crushed = {};
            return;
        }
        note_motions(angle, own_motion);
        take_shape();
        journal_.keep();
    }

    static constexpr int last_resort = 8; // pixels by which a body may be shifted to escape

private:
    bool step(const Bystander& other, Role role, Pixels way) {
        return pusher_.step(other.body, role, frame_of(body_of(other)).to_world(way));
    }

    bool would_be_buried(const Bitmask& shape) {
        return ObstacleSet(scene_, mover_, shape.at(body().position), &nearby_).blocked({}) && !was_buried_;
    }

    // For floor_motion. A turn adds to the body's last move, unless there has been another turn since that.
    void note_motions(std::int32_t angle, Motion own_motion) {
        ++scene_.clock;
        for (const Undo& before : journal_.others()) note_motion_since(scene_, before);
        const bool follows_a_move = angle != 0 && (body().last_turn == 0 || body().moved_at == body().walked_at);
        note_motion(scene_, body(), follows_a_move ? body().last_motion.motion() : own_motion);
        body().last_turn = angle;
    }

    Scene& scene_;
    ApplyScratch& scratch_;
    Nearby& nearby_;
    std::uint32_t mover_;
    Journal journal_;
    Pusher pusher_;
    MoveResult& result_;
    bool was_buried_ = ObstacleSet(scene_, mover_, &nearby_).blocked({});
};

} // namespace pixhit::detail
