#pragma once
// The one way to change shape, under set_shape(), morph() and turn(). The body first goes where the new shape fits.
// Then those whom it blocks are moved out of the way, while a Pose of it stands in as their obstacle, so that none goes
// through it. It takes the shape last. Unless the change is kept, all of it is taken back.

#include <pixhit/world/mover/apply/floor_motion.hpp>
#include <pixhit/world/mover/apply/nudge.hpp>
#include <pixhit/world/mover/apply/scratch.hpp>
#include <pixhit/world/mover/space/recovery.hpp>

namespace pixhit::detail {

// Stores a shape in the body, and checks nothing.
using GiveShape = FunctionRef<void(const Bitmask&)>;

class ShapeChange {
public:
    ShapeChange(Scene& scene, ApplyScratch& scratch, Nearby& nearby, std::uint32_t mover, GiveShape give_shape,
                SmallList<Crush, 4>& crushed)
        : scene_(scene), scratch_(scratch), nearby_(nearby), mover_(mover), give_shape_(give_shape), crushed_(crushed),
          journal_(scene, scratch.journal, mover), original_(body().shape), pose_(body().stamp()) {
        scratch.bystanders.clear();
        scratch.inside.clear();
    }
    ShapeChange(const ShapeChange&) = delete;
    ShapeChange& operator=(const ShapeChange&) = delete;
    ~ShapeChange() {
        if (has_new_shape_) give_shape_(original_);
    }

    Body& body() { return scene_.bodies[mover_]; }
    Body& body_of(const Bystander& other) { return scene_.bodies[other.body]; }
    std::span<Bystander> bystanders() { return {scratch_.bystanders.data(), scratch_.bystanders.size()}; }
    bool is_inside(const Bystander& other) const { return scratch_.inside.contains(other.body); }
    bool has_moved_others() const { return !journal_.others().empty(); }
    Journal& journal() { return journal_; }

    // True if the body can take the shape where it stands.
    bool fits_in_place(const Bitmask& shape) {
        const ObstacleSet with_old_shape = own_obstacles(), with_new_shape = own_obstacles(shape);
        return Nudge(with_old_shape, with_new_shape).fits({});
    }

    // Moves the body to where the shape fits; false if there is no such place. A buried body is first freed, as in a
    // move.
    bool make_room_for(const Bitmask& shape) {
        drop_ = 0;
        if (body().blocked_by == 0) return true;
        find_load();
        const ObstacleSet with_old_shape = own_obstacles(), with_new_shape = own_obstacles(shape);
        const Nudge nudge(with_old_shape, with_new_shape);
        const bool stays = nudge.stays();
        if (!stays && with_old_shape.blocked({})) return make_room_while_buried(shape);
        is_stuck_ = false;
        if (stays) return true;
        const std::optional<Way> way = nudge.find_way(scratch_.nudge);
        if (way) drop_ = nudge.drop_from(way->offset);
        return way && lead(*way);
    }

    // Lists the bodies with a pixel in `area` that this one pushes or carries, in ascending order.
    PIXHIT_NOINLINE void find_bystanders(const Box& area) {
        scratch_.bystanders.clear();
        for (const std::uint64_t index : dependents_in(area.grown(1))) {
            const auto other = static_cast<std::uint32_t>(index);
            const Body& near_by = scene_.bodies[other];
            const bool rides = rides_on(scene_, other, mover_, &nearby_);
            if (!rides && touches(near_by.stamp(), body().stamp())) scratch_.inside.add(other);
            if (rides || !stops_it(other))
                scratch_.bystanders.push_back(
                    {other, rides, Motion(near_by.position - scene_.turning_point(mover_)) + feet_of(near_by), {}});
        }
    }

    // Moves another body by one pixel in its own axes. Returns false if it cannot go.
    bool step(std::uint32_t other, Role role, Pixels way) {
        const Mover ghost{.body = mover_, .stand_in = &pose_};
        return pusher(ghost).step(other, role, frame_of(scene_.bodies[other]).to_world(way));
    }

    // Moves another body to the nearest safe place, by a way in which stand only bodies that it can push. If there is
    // none close by, it is crushed.
    PIXHIT_NOINLINE void slip_out(std::uint32_t other, FunctionRef<bool(const Stamp&)> is_safe) {
        const Body& pushed = scene_.bodies[other];
        if (body().one_way || stops_it(other) || is_safe(pushed.stamp())) return;
        const BodyId ghost = scene_.id_of(mover_);
        const ObstacleSet obstacles(scene_, other, &nearby_, {{&ghost, 1}});
        const auto can_step = [&](Pixels from, Pixels way) {
            const Stamp there = obstacles.shape_at(from + way);
            return !obstacles.any_obstacle(there.hull(), [&](const Obstacle& obstacle) {
                const bool gives_way = obstacle.body != no_index && is_blocked_by(scene_.bodies[obstacle.body], pushed);
                return !obstacle.one_way && !gives_way && touches(there, obstacle.stamp);
            }) && !pose_.covers(there);
        };
        const auto is_clear = [&](Pixels offset) { return is_safe(obstacles.shape_at(offset)); };
        if (const std::optional<Pixels> out = nearest_reachable(longest_slip, 1, can_step, is_clear))
            way_to(*out, can_step, scratch_.nudge).all_steps([&](Pixels way) {
                return step(other, Role::pushed, way);
            });
        if (!is_safe(pushed.stamp())) give_up(other);
    }

    // The body grows to `next`, which must be close to how it was. Bystanders that it would cover slip out, or are
    // crushed.
    void grow_to(const Pose& next) {
        for (const Bystander& other : bystanders()) {
            if (!is_inside(other)) slip_out(other.body, [&](const Stamp& there) { return !next.covers(there); });
        }
        pose_ = next;
    }

    // A one-way body crushes nothing, but lets it through.
    void give_up(std::uint32_t other) {
        if (!body().one_way) pusher({mover_}).crush(other, mover_);
        scratch_.inside.add(other);
    }

    // Lets a rider down, by up to `reach`, if it would then stand on `shape`. On a one-way shape it may go up instead.
    PIXHIT_NOINLINE void seat(const Bystander& rider, const Stamp& shape, std::int64_t reach) {
        const Body& seated = body_of(rider);
        const Frame frame = frame_of(seated);
        const auto stands = [&](int depth) {
            const Stamp there = seated.stamp().moved(frame.to_world(down * depth));
            return body().one_way ? OneWayPixels(shape, frame).hold_up(there)
                                  : touches(there.moved(frame.to_world(down)), shape);
        };
        for (int distance = 0; distance <= reach; ++distance) {
            const bool rises = body().one_way && stands(-distance);
            if (!rises && !stands(distance)) continue;
            while (distance > 0 && step(rider.body, rises ? Role::pushed : Role::carried, rises ? up : down))
                --distance;
            return;
        }
    }

    // Gives the body the shape, after make_room_for(). Returns false if what it has pushed is now in its way.
    PIXHIT_NOINLINE bool take(const Bitmask& shape) {
        const Stamp stamp = stamp_of(shape.at(body().position));
        if (!bystanders().empty() && !body().one_way) {
            // One that was done with, or further off, may have been pushed in by another.
            for (const std::uint64_t index : dependents_in(stamp.hull())) {
                const auto other = static_cast<std::uint32_t>(index);
                if (!scratch_.inside.contains(other) && !stops_it(other) &&
                    touches(scene_.bodies[other].stamp(), stamp))
                    give_up(other);
            }
        }
        if (is_hemmed_in(shape)) return false;
        has_new_shape_ = true;
        give_shape_(shape);
        nearby_.forget();
        pose_ = Pose(body().stamp());
        return true;
    }
    // True if a body that it has moved, and that blocks it, is now where this shape would be.
    bool is_hemmed_in(const Bitmask& shape) {
        if (is_stuck_ || (!has_moved_others() && !passed_.party)) return false;
        ObstacleSet obstacles = own_obstacles(shape);
        obstacles.ignored.party = nullptr;
        return obstacles.blocked({});
    }
    // Last, the body drops to stay on the ground.
    void settle() {
        const Stride drop{down * std::exchange(drop_, 0)};
        lead({{&drop, 1}, drop.first});
    }

    void keep() {
        if (has_moved_others()) ++scene_.clock;
        for (const Undo& before : journal_.others()) note_motion_since(scene_, before);
        has_new_shape_ = false;
        journal_.keep();
    }

    // For floor_motion, after keep(). A turn adds to the body's last move, unless there has been another turn since.
    void note_own_change(std::int32_t angle, Motion rise) {
        if (!has_moved_others()) ++scene_.clock;
        const bool follows_a_move = angle != 0 && (body().last_turn == 0 || body().moved_at == body().walked_at);
        note_motion(scene_, body(), follows_a_move ? body().last_motion.motion() : rise);
        body().last_turn = angle;
    }

private:
    static constexpr int longest_slip = 4; // enough for a pixel's growth into a corner, with the rounding of two masks

    ObstacleSet own_obstacles() { return {scene_, mover_, &nearby_, passed_}; }
    ObstacleSet own_obstacles(const Bitmask& shape) {
        return {scene_, mover_, shape.at(body().position), &nearby_, passed_};
    }
    Pusher pusher(const Mover& mover) { return {scene_, scratch_.pushing, nearby_, journal_, mover, crushed_}; }

    Mover as_mover() const { return {mover_, {.heap = passed_.heap}, {.heap = passed_.heap}}; }

    // As in a move, it does not push what blocks it; but it lifts its load.
    bool stops_it(std::uint32_t index) {
        const Body& other = scene_.bodies[index];
        return !other.one_way && is_blocked_by(body(), other) && !(passed_.party && passed_.party->contains(index));
    }

    // Its load is the riders that block it. They go where it goes, so they are not in its way.
    void find_load() {
        const ObstacleSet obstacles = own_obstacles();
        if (!obstacles.may_hold_bodies() || !obstacles.may_have_dependents()) return;
        scratch_.lifted.clear();
        passed_.party = nullptr;
        obstacles.any_neighbour(body().stamp().hull().grown(1), [&](std::uint32_t other) {
            if (stops_it(other) && rides_on(scene_, other, mover_, &nearby_)) {
                scratch_.lifted.add(other);
                passed_.party = &scratch_.lifted;
            }
            return false;
        });
    }

    // One that cannot be freed takes any shape that gives it no new way to dig.
    PIXHIT_COLD bool make_room_while_buried(const Bitmask& shape) {
        if (!is_stuck_) {
            ObstacleSet obstacles(scene_, mover_, &nearby_);
            const std::optional<Way> escape =
                recover(obstacles, body().settings().recovery_distance, -1, scratch_.heap, scratch_.nudge);
            passed_.heap = obstacles.ignored.heap;
            is_stuck_ = !escape || !pusher(as_mover()).lead_out(*escape) || own_obstacles().blocked({});
            pose_ = Pose(body().stamp());
        }
        return is_stuck_ ? enters_nothing_new(own_obstacles(), own_obstacles(shape)) : make_room_for(shape);
    }

    bool lead(const Way& way) {
        if (way.offset == Pixels{}) return true;
        const ObstacleSet obstacles = own_obstacles();
        bool arrives = true;
        if (obstacles.may_have_dependents()) {
            arrives = pusher(as_mover()).lead(way);
        } else {
            move_body(scene_, obstacles, way);
        }
        pose_ = Pose(body().stamp());
        return arrives;
    }

    std::span<const std::uint64_t> dependents_in(const Box& area) {
        List<std::uint64_t>& found = scratch_.order;
        found.clear();
        scene_.any_whole_body(area, {0, body().layer, mover_}, [&](std::uint32_t other) {
            if (any_pixel_in(scene_.bodies[other].stamp(), area)) found.push_back(other);
            return false;
        });
        sort_keys(found.data(), found.size());
        return found.view();
    }

    Scene& scene_;
    ApplyScratch& scratch_;
    Nearby& nearby_;
    std::uint32_t mover_;
    GiveShape give_shape_;
    SmallList<Crush, 4>& crushed_;
    Journal journal_;
    Bitmask original_;
    Pose pose_;      // the body, as an obstacle to those that it moves
    Ignored passed_; // its heap, and its load
    bool is_stuck_ = false;
    bool has_new_shape_ = false; // and it is yet to be kept
    int drop_ = 0;
};

} // namespace pixhit::detail
