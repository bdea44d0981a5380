#pragma once

#include <pixhit/world/calls/family.hpp>
#include <pixhit/world/mover/apply/morph.hpp>
#include <pixhit/world/mover/apply/turn.hpp>
#include <pixhit/world/mover/bounce.hpp>
#include <pixhit/world/mover/move.hpp>
#include <pixhit/world/world.hpp>

namespace pixhit {
namespace detail {

inline void require_motion(const char* call, const char* name, const Motion& motion) {
    if (is_within({motion.raw_x(), motion.raw_y()}, limits::move * Motion::one)) return;
    fail<std::out_of_range>(call, name, " (", motion.to_vec2f().x, ", ", motion.to_vec2f().y, ") is past the limit of ",
                            limits::move, " pixels; use set_position() to teleport");
}

inline void require_move(const char* call, const Scene& scene, BodyId id, const Motion& motion,
                         const MoveOptions& options) {
    require_whole_body(call, scene, id);
    require_motion(call, "the motion", motion);
    if (options.mode) require_range(call, "mode", static_cast<int>(*options.mode), 0, static_cast<int>(MoveMode::stop));
}

inline MoveResult checked_move(const char* call, WorldData& world, BodyId id, const Motion& motion,
                               const MoveOptions& options, Outcome outcome) {
    require_move(call, world.scene, id, motion, options);
    MoveResult result = move_and_shove(world.scene, world.move_scratch, {id.index, motion, options}, outcome);
    world.scene.wind_clock();
    return result;
}

// `change_shape` takes a ShapeChange, and returns true if it has kept it.
inline MoveResult with_shape_change(WorldData& world, BodyId id,
                                    FunctionRef<bool(ShapeChange&, const MoveResult&)> change_shape) {
    MoveScratch& scratch = world.move_scratch;
    MoveResult result;
    {
        const auto give = [&](const Bitmask& shape) { give_shape(world, id.index, shape); };
        ShapeChange change(world.scene, scratch.apply, scratch.fresh_nearby(), id.index, give, result.crushed);
        result.stuck = !change_shape(change, result);
    }
    if (result.stuck) result.crushed = {};
    result.position = world.scene.bodies[id.index].position;
    result.remainder = world.scene.bodies[id.index].remainder.motion();
    world.scene.wind_clock();
    return result;
}

// The shape as the body takes it, facing the way that it does.
inline Bitmask facing_shape(const char* call, WorldData& world, BodyId id, const Bitmask& shape) {
    world.scene.require_body(call, id);
    require_body_shape(call, shape);
    Bitmask facing = world.mirrored_shapes.of(shape, world.scene.extras.mirror_of(id.index));
    require_body_shape(call, facing);
    return facing;
}

// A part meets nothing, so its shape is simply replaced.
inline MoveResult reshape_part(WorldData& world, BodyId id, const Bitmask& shape) {
    give_shape(world, id.index, shape);
    MoveResult result;
    result.position = world.scene.bodies[id.index].position;
    return result;
}

inline bool fit_shape(WorldData& world, BodyId id, const Bitmask& shape, Fit fit) {
    const Body& body = world.scene.bodies[id.index];
    if (fit == Fit::force || world.scene.extras.is_part(id.index) ||
        (body.blocked_by == 0 && !world.scene.index.has_any({0, body.layer}))) {
        give_shape(world, id.index, shape);
        return true;
    }
    const auto change_shape = [&](ShapeChange& change, const MoveResult& result) {
        const bool fits = fit == Fit::reject ? fits_as_things_stand(change, shape) && change.take(shape)
                                             : morph(change, shape) && result.crushed.empty();
        if (fits) change.keep();
        return fits;
    };
    return !with_shape_change(world, id, change_shape).stuck;
}

inline MoveResult checked_probe(const char* call, const Scene& scene, std::unique_ptr<MoveScratch>& scratch, BodyId id,
                                Vec2i from, Motion remainder, const Motion& motion, const MoveOptions& options) {
    require_move(call, scene, id, motion, options);
    require_in_world(call, "the position", from);
    if (remainder.whole() != Vec2i{}) fail(call, "the remainder is a pixel or more; pass a result as it was returned");
    if (!scratch) scratch = std::make_unique<MoveScratch>();
    return probe_move(scene, *scratch, {id.index, motion, options}, from, remainder);
}

} // namespace detail

PIXHIT_API MoveResult World::move(BodyId id, Motion motion, const MoveOptions& options) {
    return detail::checked_move("World::move", *data_, id, motion, options, detail::Outcome::keep);
}

PIXHIT_API MoveResult World::test_move(BodyId id, Motion motion, const MoveOptions& options) {
    return detail::checked_move("World::test_move", *data_, id, motion, options, detail::Outcome::take_back);
}

PIXHIT_API MoveResult World::probe_move(MoveContext& context, BodyId id, Vec2i from, Motion motion,
                                        const MoveOptions& options) const {
    return detail::checked_probe("World::probe_move", data_->scene, context.scratch_, id, from, {}, motion, options);
}

PIXHIT_API MoveResult World::probe_next(MoveContext& context, BodyId id, const MoveResult& last, Motion motion,
                                        const MoveOptions& options) const {
    return detail::checked_probe("World::probe_next", data_->scene, context.scratch_, id, last.position, last.remainder,
                                 motion, options);
}

PIXHIT_API MoveResult World::turn(BodyId id, const RotationSet& masks, float from_degrees, float to_degrees) {
    using namespace detail;
    const char* const call = "World::turn";
    Scene& scene = data_->scene;
    const Bitmask last_shape = facing_shape(call, *data_, id, masks.nearest(to_degrees));
    const TurnAngles angles = turn_angles(call, from_degrees, to_degrees);
    const Mirror mirror = scene.extras.mirror_of(id.index);
    const auto mask_at = [&](int index) { return data_->mirrored_shapes.of(masks[index], mirror); };
    const Arc arc(masks, angles, mirror, mask_at);
    require_rim_length(call, arc.length());
    Swing* const swing =
        scene.bodies[id.index].swept && arc.angle() != 0 ? &scene.extras.give(id.index).swing : nullptr;
    const auto turn_body = [&](ShapeChange& change, const MoveResult& /*result*/) {
        if (!Turn(change, arc).run()) return false;
        change.keep();
        change.note_own_change(static_cast<std::int32_t>(arc.angle()), {});
        return true;
    };
    MoveResult result = scene.extras.is_part(id.index) ? reshape_part(*data_, id, last_shape)
                                                       : with_shape_change(*data_, id, turn_body);
    if (swing && !result.stuck) swing->go_on({masks[0], masks.size(), angles});
    return result;
}

PIXHIT_API MoveResult World::morph(BodyId id, const Bitmask& shape) {
    using namespace detail;
    const Bitmask facing = facing_shape("World::morph", *data_, id, shape);
    if (data_->scene.extras.is_part(id.index)) return reshape_part(*data_, id, facing);
    return with_shape_change(*data_, id, [&](ShapeChange& change, const MoveResult& /*result*/) {
        const std::optional<Vec2i> rise = detail::morph(change, facing);
        if (!rise) return false;
        change.keep();
        change.note_own_change(0, *rise);
        return true;
    });
}

PIXHIT_API BounceResult World::bounce(BodyId id, Motion velocity, Motion gravity, const BounceSettings& settings) {
    const char* const call = "World::bounce";
    detail::require_whole_body(call, data_->scene, id);
    detail::require_motion(call, "the velocity", velocity);
    detail::require_motion(call, "the gravity", gravity);
    detail::require_range(call, "restitution_percent", settings.restitution_percent, 0, 100);
    detail::require_range(call, "friction_percent", settings.friction_percent, 0, 1000);
    detail::require_range(call, "least_rebound_percent", settings.least_rebound_percent, 0, 10000);
    BounceResult result = detail::bounce(data_->scene, data_->move_scratch, id.index, velocity, gravity, settings);
    data_->scene.wind_clock();
    return result;
}

PIXHIT_API Vec2f World::draw_position(BodyId id) const {
    data_->scene.require_body("World::draw_position", id);
    const detail::Scene& scene = data_->scene;
    const std::uint32_t root = scene.extras.root_of(id.index);
    return (detail::exact_position(scene, root) + (position(id) - scene.bodies[root].position)).to_vec2f();
}

PIXHIT_API bool World::set_shape(BodyId id, const Bitmask& shape, Fit fit) {
    const char* const call = "World::set_shape";
    detail::require_range(call, "fit", static_cast<int>(fit), 0, static_cast<int>(Fit::force));
    return detail::fit_shape(*data_, id, detail::facing_shape(call, *data_, id, shape), fit);
}

PIXHIT_API bool World::set_mirrored(BodyId id, bool on, MirrorLine line) {
    using namespace detail;
    const char* const call = "World::set_mirrored";
    require_whole_body(call, data_->scene, id);
    require_range(call, "line", static_cast<int>(line), 0, static_cast<int>(MirrorLine::middle));
    if (on == mirrored(id)) return true;
    const Mirror mirror = on ? Mirror::facing_back(data_->scene.bodies[id.index], line) : Mirror{};
    require_range(call, "twice the way from the pivot to the middle", mirror.shift, -limits::side, limits::side);
    Mirroring mirroring(call, *data_, id.index, mirror);
    if (!fit_shape(*data_, id, mirroring.shape_of_top(), Fit::nudge)) return false;
    mirroring.apply();
    return true;
}

} // namespace pixhit
