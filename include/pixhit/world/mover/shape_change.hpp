#pragma once
// What turn() and morph() share: moving others out of the way of a shape that stays where it is. They are moved as if
// that body were not there, and it takes its new shape last. Points are in the world's axes.

#include <pixhit/world/mover/pusher.hpp>
#include <pixhit/world/mover/recovery.hpp>

namespace pixhit::detail {

class ShapeChange {
public:
    using Role = Bystander::Role;

    // `area` holds all the pixels that the body covers on the way.
    ShapeChange(Scene& scene, MoveScratch& scratch, std::uint32_t mover, const Box& area, MoveResult& result)
        : scene_(scene), scratch_(scratch), mover_(mover), journal_(scene, scratch.pushing, mover),
          pusher_(scene, scratch, journal_, {}, result.crushed), result_(result) {
        List<std::uint64_t>& found = scratch.pushing.order;
        found.clear();
        scene.any_body(area.grown(1), {0, body().layer}, [&](std::uint32_t other) {
            if (other != mover && any_pixel_in(scene.bodies[other].stamp(), area.grown(1))) found.push_back(other);
            return false;
        });
        sort_keys(found.data(), found.size());
        bystanders().clear();
        for (const std::uint64_t number : found) {
            const auto other = static_cast<std::uint32_t>(number);
            const Role role = rides_on(scene, other, mover)                          ? Role::rider
                              : touches(scene.bodies[other].stamp(), body().stamp()) ? Role::inside
                                                                                     : Role::clear;
            const Body& near_by = scene.bodies[other];
            bystanders().push_back(
                {other, role, raw_units(widen(near_by.position) - widen(body().position)) + feet_of(near_by), {}});
        }
    }

    Body& body() { return scene_.bodies[mover_]; }
    Body& body_of(const Bystander& other) { return scene_.bodies[other.body]; }
    List<Bystander>& bystanders() { return scratch_.pushing.bystanders; }
    Journal& journal() { return journal_; }
    Pusher& pusher() { return pusher_; }

    // Moves a body to the nearest offset within `radius` that is_goal(), by a way that only bodies which it can push
    // stand in. False if there is none.
    bool expel(const Bystander& other, int radius, FunctionRef<bool(Point)> is_goal) {
        const Body& pushed = body_of(other);
        const BodyId ghost = scene_.id_of(mover_);
        const ObstacleSet obstacles(scene_, other.body, pushed.shape, scratch_.nearby, {&ghost, 1});
        const Frame& frame = obstacles.frame();
        const Point start = frame.from_world(pushed.position);
        const auto can_step = [&](Point offset, Point way) {
            const Stamp next = obstacles.shape_at(start + offset + way);
            return !obstacles.any_obstacle(next.hull(), [&](const Obstacle& obstacle) {
                const bool gives_way =
                    obstacle.body != no_index && (scene_.bodies[obstacle.body].blocked_by & pushed.layer) != 0;
                return !obstacle.one_way && !gives_way && touches(next, obstacle.stamp);
            });
        };
        const std::optional<Point> out =
            nearest_reachable(radius, 1, can_step, [&](Point offset) { return is_goal(frame.to_world(offset)); });
        if (!out) return false;
        // Either axis may have to go first.
        for (Point left = *out; left != Point{};) {
            const Point across{sign(left.x), 0}, along{0, sign(left.y)};
            const auto goes = [&](Point way) {
                return way != Point{} && pusher_.push_past_mover(other.body, frame.to_world(way));
            };
            const Point step = goes(along) ? along : goes(across) ? across : Point{};
            if (step == Point{}) return false;
            left = left - step;
        }
        return true;
    }

    // A one-way body crushes nothing, but lets it through.
    void give_up(Bystander& other) {
        if (!body().one_way) pusher_.crush(other.body, mover_);
        other.role = Role::inside;
    }

    // Raises or lowers a rider, by up to `reach`, until it stands on `shape`.
    void seat(const Bystander& rider, const Stamp& shape, std::int64_t reach) {
        const Body& seated = body_of(rider);
        const Frame frame(seated);
        const auto stands = [&](std::int64_t depth) {
            const Stamp there = seated.stamp().moved(frame.to_world(Point{0, depth}));
            return body().one_way ? OneWayPixels(shape, frame).hold_up(there)
                                  : !touches(there, shape) && touches(there.moved(frame.world_down()), shape);
        };
        const bool must_rise = !body().one_way && touches(seated.stamp(), shape);
        for (std::int64_t distance = 0; distance <= reach; ++distance) {
            if (stands(-distance) && (must_rise || body().one_way || distance == 0)) {
                while (distance-- > 0 && pusher_.push_past_mover(rider.body, frame.to_world(up))) {
                }
                return;
            }
            if (!must_rise && stands(distance)) {
                while (distance-- > 0 && pusher_.carry_past_mover(rider.body, frame.world_down())) {
                }
                return;
            }
        }
    }

    // Frees or crushes whatever the new shape still covers, and then gives the body that shape.
    void finish(const Bitmask& shape, std::int32_t angle, Point own_motion) {
        const Stamp stamp = stamp_of(shape.at(body().position));
        const auto is_covered = [&](std::uint32_t i) {
            return !body().one_way && touches(scene_.bodies[i].stamp(), stamp);
        };
        for (const Bystander& other : bystanders()) {
            if (other.role != Role::inside && is_covered(other.body))
                expel(other, last_resort,
                      [&](Point offset) { return !touches(body_of(other).stamp().moved(offset), stamp); });
        }
        for (Bystander& other : bystanders()) {
            if (other.role != Role::inside && is_covered(other.body)) give_up(other);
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
        scratch_.forget(scene_, mover_);
        scene_.reshelve(mover_, [&](Body& changed) { changed.shape = shape; });
        journal_.keep();
    }

    static constexpr int last_resort = 8; // pixels by which a body may be shifted to escape

private:
    bool would_be_buried(const Bitmask& shape) {
        const Point position = Frame(body()).from_world(body().position);
        return ObstacleSet(scene_, mover_, shape, scratch_.nearby).blocked(position) && !was_buried_;
    }

    // For floor_motion. A turn adds to the body's last move, unless there has been another turn since that.
    void note_motions(std::int32_t angle, Point own_motion) {
        ++scene_.clock;
        for (const Undo& before : journal_.others())
            note_motion(scene_, scene_.bodies[before.body],
                        raw_units(widen(scene_.bodies[before.body].position) - widen(before.position)));
        const bool follows_a_move = angle != 0 && (body().last_turn == 0 || body().moved_at == body().walked_at);
        note_motion(scene_, body(), follows_a_move ? widen(body().last_motion) : own_motion);
        body().last_turn = angle;
    }

    Scene& scene_;
    MoveScratch& scratch_;
    std::uint32_t mover_;
    Journal journal_;
    Pusher pusher_;
    MoveResult& result_;
    bool was_buried_ =
        ObstacleSet(scene_, mover_, body().shape, scratch_.nearby).blocked(Frame(body()).from_world(body().position));
};

} // namespace pixhit::detail
