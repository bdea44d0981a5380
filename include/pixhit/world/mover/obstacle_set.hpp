#pragma once
// All that blocks one body, while nothing else moves. It answers by testing masks, and remembers no answers.
// Positions are those of the body's pivot.

#include <pixhit/resolve/detail/normal.hpp>
#include <pixhit/world/mover/one_way.hpp>

namespace pixhit::detail {

inline constexpr Box world_positions = box_at({}).grown(limits::world);

class ObstacleSet {
public:
    // `nearby` is scratch memory, which no other set may use meanwhile.
    ObstacleSet(const Scene& scene, std::uint32_t self, const Bitmask& shape, List<Obstacle>& nearby,
                std::span<const BodyId> ignored = {}, bool with_one_way = true)
        : selection_(scene,
                     {plane_of(shape).hull.empty() ? 0 : scene.bodies[self].blocked_by, scene.id_of(self), ignored,
                      with_one_way},
                     0),
          frame_(scene.bodies[self]), shape_(stamp_of(shape)), nearby_(nearby) {}

    const Scene& scene() const { return selection_.scene(); }
    std::uint32_t self() const { return selection_.asker().index; }
    const Body& body() const { return scene().bodies[self()]; }
    const Selection& selection() const { return selection_; }
    const Frame& frame() const { return frame_; }
    Stamp shape_at(Point position) const { return shape_.moved(frame_.to_world(position)); }
    // The pixels that the body could cover at any of these positions.
    Box reach_of(const Box& positions) const { return swept_hull(shape_, frame_.to_world(positions)); }
    // All the pixels that its answers so far rest on.
    const Box& examined() const { return examined_; }
    void note_examined(const Box& region) const { examined_ = examined_ | region; }

    // These may err toward true. A dependent is a body that this one blocks.
    bool may_hold_bodies() const { return scene().index.has_any(selection_.wanted()); }

    bool may_hold_one_way() const {
        bool found = scene().has_had_one_way_bodies;
        for (const Sheet& sheet : TerrainAccess::data(scene().terrain).ground.sheets())
            found |= sheet.one_way && selection_.accepts(sheet);
        return found;
    }
    bool may_have_dependents() const { return scene().index.has_any({0, scene().bodies[self()].layer}); }

    // The bodies that reach into `region`, and perhaps others. One search of the index serves all questions about it.
    const List<Obstacle>& bodies_in(const Box& region, int spare = 0) const {
        if (!gathered_.contains(region)) gather(region.grown(spare));
        return nearby_;
    }
    // After bodies have moved.
    void forget_bodies() const { gathered_ = {}; }

    // Of bodies with one shape on one spot, keeps one. They block alike, but they can no longer all be named.
    void drop_twins() const {
        std::size_t kept = 0;
        for (const Obstacle& body : nearby_) {
            constexpr std::size_t recent = 32; // or a crowd of unlike bodies would take their number squared
            bool has_twin = false;
            for (std::size_t i = kept; i > kept - lesser(kept, recent) && !has_twin; --i) {
                const Obstacle& other = nearby_[i - 1];
                has_twin = other.stamp.corner == body.stamp.corner && other.stamp.plane == body.stamp.plane &&
                           other.one_way == body.one_way;
            }
            if (!has_twin) nearby_[kept++] = body;
        }
        nearby_.resize(kept);
    }

    // `test` must ask this set nothing.
    PIXHIT_NOINLINE bool any_obstacle(const Box& region, ObstacleTest test) const {
        for (const Obstacle& body : bodies_in(region, spare_pixels)) {
            if (test(body)) return true;
        }
        return selection_.any_sheet(test);
    }
    // For the searches in resolve/, it is what blocks from every side.
    template <class Test>
    bool any_of(const Box& region, Test test) const {
        return any_obstacle(region,
                            [&](const Obstacle& obstacle) { return !obstacle.one_way && test(obstacle.stamp); });
    }

    PIXHIT_NOINLINE bool blocked(Point position) const {
        const Stamp shape = shape_at(position);
        note_examined(shape.hull());
        return !world_positions.contains(position) || selection_.any_sheet([&](const Obstacle& sheet) {
            return !sheet.one_way && touches(shape, sheet.stamp);
        }) || blocked_by_body(position);
    }
    bool blocked_by_body(Point position) const { return may_hold_bodies() && touches_a_body(position); }
    PIXHIT_NOINLINE bool on_one_way(Point position) const {
        const Stamp shape = shape_at(position);
        note_examined(shape.hull().grown(1));
        return may_hold_one_way() && OneWayPixels(*this, shape, frame_).hold_up(shape);
    }
    PIXHIT_NOINLINE bool inside_one_way(Point position) const {
        const Stamp shape = shape_at(position);
        note_examined(shape.hull());
        return may_hold_one_way() && any_obstacle(shape.hull(), [&](const Obstacle& obstacle) {
                   return obstacle.one_way && touches(shape, obstacle.stamp);
               });
    }
    PIXHIT_NOINLINE bool supported(Point position) const { return blocked(position + down) || on_one_way(position); }
    PIXHIT_NOINLINE bool can_step(Point from, Point way) const {
        return way == down ? !supported(from) : !blocked(from + way);
    }

    // True if nothing at all could touch the body at any of these positions.
    PIXHIT_NOINLINE bool is_open(const Box& positions) const {
        const Box region = reach_of(positions);
        return world_positions.contains(positions) &&
               !any_obstacle(region, [&](const Obstacle& obstacle) { return any_pixel_in(obstacle.stamp, region); });
    }

    // The normal of the one-way surface that the body rests on.
    PIXHIT_NOINLINE Vec2i one_way_normal(Point position) const {
        if (inside_one_way(position)) return {0, -1};
        const Point corner = box_at(frame_.to_world(position)).grown(Surroundings::reach).corner();
        return narrow(frame_.from_world(Surroundings(blocked_offsets<16>(shape_, corner, selection_).data(), 0)
                                            .normal(narrow(frame_.world_down()))));
    }

private:
    static constexpr int spare_pixels = 4; // the next question is usually about a position close by

    PIXHIT_NOINLINE bool touches_a_body(Point position) const {
        const Stamp shape = shape_at(position);
        for (const Obstacle& body : bodies_in(shape.hull(), spare_pixels)) {
            if (!body.one_way && touches(shape, body.stamp)) return true;
        }
        return false;
    }

    PIXHIT_NOINLINE void gather(const Box& region) const {
        gathered_ = {};
        nearby_.clear();
        scene().any_body(region, selection_.wanted(), [&](std::uint32_t i) {
            if (selection_.accepts(i)) nearby_.push_back({scene().bodies[i].stamp(), i, scene().bodies[i].one_way});
            return false;
        });
        gathered_ = region;
        note_examined(region);
    }

    Selection selection_;
    Frame frame_;
    Stamp shape_; // at position (0, 0)
    List<Obstacle>& nearby_;
    mutable Box gathered_, examined_;
};

// How far down the ground is; 0 if it is further than `reach`.
int drop_within(const auto& space, Point from, int reach) {
    for (int depth = 0; depth <= reach; ++depth) {
        if (space.supported(from + Point{0, depth})) return depth;
    }
    return 0;
}

} // namespace pixhit::detail
