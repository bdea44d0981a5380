#pragma once
// Changing the shape of a body that something blocks.

#include <pixhit/world/mover/apply/scratch.hpp>
#include <pixhit/world/mover/space/reachable.hpp>

namespace pixhit::detail {

// Where a body can take a new shape. It goes only where its old shape could, so it crosses no wall.
class Nudge {
public:
    Nudge(const ObstacleSet& with_old_shape, const ObstacleSet& with_new_shape)
        : old_(with_old_shape), new_(with_new_shape), body_(old_.body()),
          has_up_(body_.settings().mode == MoveMode::platformer), stood_(has_up_ && old_.supported({})),
          reach_(has_up_ ? clamped(greater(height_of(old_), height_of(new_)) / 2, int{body_.step_height}, longest_step)
                         : 0) {}

    // Up, or failing that aside; empty if there is no room. `strides` holds the way.
    std::optional<Way> find_way(List<Stride>& strides) const {
        if (const std::optional<Pixels> lift = find_lift()) return straight_way(*lift, strides);
        const auto can_step = [&](Pixels from, Pixels way) { return old_.can_step(from, way); };
        const std::optional<Pixels> aside = nearest_free(new_, body_.recovery_distance, -1);
        return aside ? find_room(new_, *aside, body_.recovery_distance, -1, can_step, strides) : std::nullopt;
    }

    // How far the new shape then drops, to stay on the ground.
    Pixels drop_from(Pixels from) const {
        for (int depth = 0; stood_ && depth <= reach_; ++depth) {
            if (new_.supported(from + down * depth)) return down * depth;
        }
        return {};
    }

private:
    int height_of(const ObstacleSet& obstacles) const {
        const Plane& shape = *obstacles.shape_at({}).plane;
        return body_.up().x == 0 ? shape.height : shape.width;
    }

    std::optional<Pixels> find_lift() const {
        // On a one-way surface the new feet may be inside it and yet not blocked, so there it looks for a place to
        // stand.
        const bool needs_stand = stood_ && old_.on_one_way({}) && new_.inside_one_way({});
        for (const bool must_stand : {needs_stand, false}) {
            for (Pixels p; - p.y <= reach_ && (p.y == 0 || !old_.blocked(p)); p += up) {
                if (!new_.blocked(p) && (!must_stand || new_.supported(p))) return p;
            }
        }
        return std::nullopt;
    }

    const ObstacleSet &old_, &new_;
    const Body& body_;
    bool has_up_, stood_;
    int reach_;
};

// Returns false, and changes nothing, if the shape does not fit. take_shape() gives it to the body.
inline bool reshape(Scene& scene, ApplyScratch& scratch, Nearby& nearby, std::uint32_t index, const Bitmask& shape,
                    Fit fit, FunctionRef<void()> take_shape) {
    const Body& body = scene.bodies[index];
    const ObstacleSet with_old_shape(scene, index, &nearby),
        with_new_shape(scene, index, shape.at(body.position), &nearby);
    if (fit != Fit::nudge || body.blocked_by == 0) {
        if (fit == Fit::reject && with_new_shape.blocked({})) return false;
        take_shape();
        return true;
    }
    const Nudge nudge(with_old_shape, with_new_shape);
    const std::optional<Way> way = nudge.find_way(scratch.nudge);
    if (!way) return false;
    const Pixels drop = nudge.drop_from(way->offset);
    move_body(scene, with_old_shape, *way);
    take_shape();
    move_body(scene, with_new_shape, drop);
    return true;
}

} // namespace pixhit::detail
