#pragma once
// All that blocks one body. It answers by testing masks, and remembers no answers: it is the slow, plain form of the
// Window. Offsets are from where the body was when the set was made.

#include <pixhit/core/detail/index_set.hpp>
#include <pixhit/mask/detail/pose.hpp>
#include <pixhit/world/mover/space/nearby.hpp>
#include <pixhit/world/mover/space/one_way.hpp>

namespace pixhit::detail {

inline constexpr Box world_positions = box_at({}).grown(limits::world);

inline Frame frame_of(const Body& body) { return Frame(body.quarter_turns); }
inline bool is_blocked_by(const Body& body, const Body& other) { return (body.blocked_by & other.layer) != 0; }

// What a body passes through, though it would otherwise block it.
struct Ignored {
    std::span<const BodyId> bodies{};
    bool one_way = false;
    const IndexSet* heap = nullptr;  // those that it is stuck in; see recovery.hpp
    const IndexSet* party = nullptr; // those that take the same step; see party.hpp

    bool has(const Scene& scene, std::uint32_t index) const {
        for (const BodyId id : bodies) {
            if (id == scene.id_of(index)) return true;
        }
        return (heap && heap->contains(index)) || (party && party->contains(index));
    }
};

class ObstacleSet {
public:
    Ignored ignored;
    const Pose* stand_in =
        nullptr; // for an ignored body that is changing shape; only the two tests of being blocked know of it

    // For the body with this shape, in this place. Without `nearby` it searches the index for each question.
    ObstacleSet(const Scene& scene, std::uint32_t self, Placed shape, Nearby* nearby, const Ignored& passed = {})
        : ignored(passed), scene_(scene), body_(scene.bodies[self]), self_(self), frame_(frame_of(body_)),
          origin_(shape.position), shape_(stamp_of(shape)), nearby_(nearby) {}
    // For the body as it is.
    ObstacleSet(const Scene& scene, std::uint32_t self, Nearby* nearby, const Ignored& passed = {})
        : ObstacleSet(scene, self, scene.bodies[self].shape.at(scene.bodies[self].position), nearby, passed) {}

    ObstacleSet without_cache() const {
        ObstacleSet other = *this;
        other.nearby_ = nullptr;
        return other;
    }

    Nearby& cache() const { return *nearby_; }
    const Scene& scene() const { return scene_; }
    std::uint32_t self() const { return self_; }
    const Body& body() const { return body_; }
    Frame frame() const { return frame_; }

    Point position_at(Pixels offset) const { return widen(origin_) + frame_.to_world(offset); }
    PIXHIT_NOINLINE Stamp shape_at(Pixels offset) const { return shape_.moved(frame_.to_world(offset)); }
    // Where the body now is.
    Pixels offset_of_body() const { return frame_.from_world(body_.position - origin_); }

    // All the pixels that its answers so far rest on.
    const Box& examined() const { return examined_; }
    void note_examined(const Box& region) const { examined_ = examined_ | region; }

    // These may err toward true. A dependent is a body that this one blocks.
    bool may_hold_bodies() const { return scene_.index.has_any({body_.blocked_by, 0}); }
    bool may_have_dependents() const { return scene_.index.has_any({0, body_.layer}); }
    bool may_hold_one_way() const {
        bool found = scene_.one_way_count > 0;
        for (const Sheet& sheet : TerrainAccess::data(scene_.terrain).ground.sheets()) found |= sheet.one_way;
        return found && !ignored.one_way;
    }

    bool holds(std::uint32_t other) const {
        const Body& candidate = scene_.bodies[other];
        return is_blocked_by(body_, candidate) && !(ignored.one_way && candidate.one_way) &&
               !ignored.has(scene_, other);
    }

    // These call test() in any order, until it returns true. The first takes the index of each body in `region` that
    // blocks this one or is blocked by it, ignored or not.
    bool any_neighbour(const Box& region, auto test) const {
        return nearby_ ? nearby_->any_of(scene_, self_, region, test)
                       : scene_.any_whole_body(region, {body_.blocked_by, body_.layer, self_}, test);
    }
    // The same bodies, and perhaps more, until the next question.
    std::span<const std::uint32_t> neighbours(const Box& region) const {
        return nearby_->list(scene_, self_, region, 0);
    }
    bool any_sheet(ObstacleTest test) const { return sheets().any_sheet(test); }
    PIXHIT_NOINLINE bool any_obstacle(const Box& region, ObstacleTest test) const {
        note_examined(region);
        const auto test_body = [&](std::uint32_t i) {
            return holds(i) && test({scene_.bodies[i].stamp(), i, scene_.bodies[i].one_way});
        };
        return (may_hold_bodies() && any_neighbour(region, test_body)) || any_sheet(test);
    }
    // For the searches in resolve/, it is what blocks from every side.
    bool any_of(const Box& region, auto test) const {
        return any_obstacle(region,
                            [&](const Obstacle& obstacle) { return !obstacle.one_way && test(obstacle.stamp); });
    }

    PIXHIT_NOINLINE bool blocked(Pixels offset) const {
        const Stamp there = shape_at(offset);
        note_examined(there.hull());
        return !world_positions.contains(position_at(offset)) || (may_hold_bodies() && blocked_by_body(offset)) ||
               any_sheet([&](const Obstacle& sheet) { return !sheet.one_way && touches(there, sheet.stamp); }) ||
               (stand_in && stand_in->covers(there));
    }
    PIXHIT_NOINLINE bool blocked_by_body(Pixels offset) const {
        const Stamp there = shape_at(offset);
        return any_neighbour(there.hull(), [&](std::uint32_t i) {
            return !scene_.bodies[i].one_way && holds(i) && touches(there, scene_.bodies[i].stamp());
        });
    }
    // The same, but for whatever the body was already in.
    PIXHIT_NOINLINE bool newly_blocked(Pixels offset) const {
        const Stamp there = shape_at(offset);
        const auto is_entered = [&](const Stamp& solid) { return touches(there, solid) && !touches(shape_, solid); };
        return !world_positions.contains(position_at(offset)) || any_of(there.hull(), is_entered) ||
               (stand_in && stand_in->covers(there) && !stand_in->covers(shape_));
    }
    bool supported(Pixels offset) const { return blocked(offset + down) || on_one_way(offset); }
    bool can_step(Pixels from, Pixels way) const { return way == down ? !supported(from) : !blocked(from + way); }

    // How many positions in a row are blocked, or free, from `start` on; `most` if there are more.
    int blocked_upward(Pixels start, int most) const { return run(start, up, true, most); }
    int free_upward(Pixels start, int most) const { return run(start, up, false, most); }
    int free_downward(Pixels start, int most) const { return run(start, down, false, most); }

    // All that the body could cover or touch at these offsets, which are in the world's axes.
    Box reach_of(const Box& offsets) const { return swept_hull(shape_, offsets.grown(1)); }
    // True if nothing at all is there.
    PIXHIT_NOINLINE bool is_open(const Box& offsets) const {
        const Box region = reach_of(offsets);
        return world_positions.contains(offsets.grown(1).moved(widen(origin_))) &&
               !any_obstacle(region, [&](const Obstacle& obstacle) { return any_pixel_in(obstacle.stamp, region); });
    }
    // True if a body there is blocked by this one, and is not among `except`.
    PIXHIT_NOINLINE bool has_dependent_near(const Box& offsets, const Ignored& except) const {
        return any_neighbour(reach_of(offsets), [&](std::uint32_t other) {
            return is_blocked_by(scene_.bodies[other], body_) && !except.has(scene_, other);
        });
    }

    PIXHIT_NOINLINE bool on_one_way(Pixels offset) const {
        return may_hold_one_way() && one_way_round(offset).hold_up(shape_at(offset));
    }
    PIXHIT_NOINLINE bool inside_one_way(Pixels offset) const {
        return may_hold_one_way() && one_way_round(offset).touch(shape_at(offset));
    }
    PIXHIT_NOINLINE bool has_foothold(Pixels offset) const {
        return one_way_round(offset).foothold(shape_at(offset), 0).has_value();
    }

    // True if a one-way pixel in the lower half of the body's box is level with its soles, or lies on something solid.
    PIXHIT_NOINLINE bool one_way_reaches_the_ground(Pixels offset) const {
        const Box box = frame_.from_world(shape_at(offset).bounds());
        const Box lower_half = frame_.to_world(Box{box.left, box.top + box.height() / 2, box.right, box.bottom + 1}),
                  soles = frame_.to_world(Box{box.left, box.bottom - 1, box.right, box.bottom + 1});
        const OneWayPixels pixels = one_way_round(offset);
        if (!pixels.any_in(lower_half)) return false;
        if (pixels.any_in(soles)) return true;
        const Vec2i beneath[] = {narrow(frame_.to_world(Pixels{-1, 1})), narrow(frame_.to_world(down)),
                                 narrow(frame_.to_world(Pixels{1, 1}))};
        return any_of(lower_half.grown(1), [&](const Stamp& solid) {
            for (std::int64_t y = lower_half.top; y < lower_half.bottom; y += 32) {
                for (std::int64_t x = lower_half.left; x < lower_half.right; x += 32) {
                    Tile on_solid;
                    kernels().add_windows(*solid.plane, Point{x, y} - solid.corner, beneath, 3, on_solid.rows.data());
                    on_solid = on_solid & pixels.tile({x, y});
                    if (on_solid.any() && (on_solid & tile_of(lower_half, {x, y})).any()) return true;
                }
            }
            return false;
        });
    }
    // True if a one-way pixel is in the lowest row of the body's box.
    PIXHIT_NOINLINE bool has_one_way_at_soles(Pixels offset) const {
        const Box box = frame_.from_world(shape_at(offset).bounds());
        return one_way_round(offset).any_in(frame_.to_world(Box{box.left, box.bottom - 1, box.right, box.bottom}));
    }
    // True if the surface that the body stands on runs under other one-way pixels, just to its left (-1) or right (1).
    PIXHIT_NOINLINE bool one_way_runs_under_more(Pixels offset, int way) const {
        const OneWayPixels pixels = one_way_round(offset);
        const std::optional<Pixels> foremost = pixels.foothold(shape_at(offset), way);
        return foremost && pixels.get(*foremost + Pixels{way, -1});
    }

private:
    PIXHIT_NOINLINE int run(Pixels start, Pixels way, bool of_blocked, int most) const {
        int length = 0;
        while (length < most && blocked(start + way * length) == of_blocked) ++length;
        return length;
    }

    Selection sheets() const { return {scene_, body_.blocked_by, {}, {}, !ignored.one_way}; }

    PIXHIT_NOINLINE OneWayPixels one_way_round(Pixels offset) const {
        OneWayPixels pixels(frame_);
        const Box region = shape_at(offset).hull().grown(OneWayPixels::look_round);
        any_obstacle(region, [&](const Obstacle& obstacle) {
            if (obstacle.one_way && meet(obstacle.stamp.hull(), region)) pixels.add(obstacle.stamp);
            return false;
        });
        return pixels;
    }

    const Scene& scene_;
    const Body& body_;
    std::uint32_t self_;
    Frame frame_;
    Vec2i origin_;
    Stamp shape_;
    Nearby* nearby_;
    mutable Box examined_;
};

} // namespace pixhit::detail
