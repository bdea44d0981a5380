#pragma once

#include <pixhit/world/calls/world_data.hpp>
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
    scene.require_body(call, id);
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

PIXHIT_NOINLINE inline void give_shape(WorldData& world, std::uint32_t body, const Bitmask& shape) noexcept {
    if (&plane_of(shape) != &plane_of(world.scene.bodies[body].shape)) world.move_scratch.forget(world.scene, body);
    world.scene.reshelve(body, [&](Body& changed) { changed.shape = shape; });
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
    world.scene.wind_clock();
    return result;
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
    detail::require_move("World::probe_move", data_->scene, id, motion, options);
    detail::require_in_world("World::probe_move", "the position", from);
    if (!context.scratch_) context.scratch_ = std::make_unique<detail::MoveScratch>();
    return detail::probe_move(data_->scene, *context.scratch_, {id.index, motion, options}, from);
}

PIXHIT_API MoveResult World::turn(BodyId id, const RotationSet& masks, float from_degrees, float to_degrees) {
    using namespace detail;
    const char* const call = "World::turn";
    data_->scene.require_body(call, id);
    require_body_shape(call, masks.nearest(to_degrees));
    const std::int64_t angle =
        to_fixed(call, "to_degrees", to_degrees, 32) - to_fixed(call, "from_degrees", from_degrees, 32);
    if (magnitude(angle) > 10 * full_turn)
        fail<std::out_of_range>(call, "the turn from ", from_degrees, " to ", to_degrees,
                                " is out of range; keep it within 3600 degrees");
    const std::int64_t to = angle_of(call, to_degrees);
    const Arc arc(masks, to - angle, to);
    if (arc.length() > limits::move)
        fail<std::out_of_range>(call, "the rim would go ", arc.length(), " pixels, which is past the limit of ",
                                limits::move, "; turn by less, or bring the pivot nearer");
    return with_shape_change(*data_, id, [&](ShapeChange& change, const MoveResult& /*result*/) {
        if (!Turn(change, arc).run()) return false;
        change.keep();
        change.note_own_change(static_cast<std::int32_t>(angle), {});
        return true;
    });
}

PIXHIT_API MoveResult World::morph(BodyId id, const Bitmask& shape) {
    using namespace detail;
    data_->scene.require_body("World::morph", id);
    require_body_shape("World::morph", shape);
    return with_shape_change(*data_, id, [&](ShapeChange& change, const MoveResult& /*result*/) {
        const std::optional<Vec2i> rise = detail::morph(change, shape);
        if (!rise) return false;
        change.keep();
        change.note_own_change(0, *rise);
        return true;
    });
}

PIXHIT_API BounceResult World::bounce(BodyId id, Motion velocity, Motion gravity, const BounceSettings& settings) {
    const char* const call = "World::bounce";
    data_->scene.require_body(call, id);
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
    return detail::exact_position(data_->scene, id.index).to_vec2f();
}

PIXHIT_API bool World::set_shape(BodyId id, const Bitmask& shape, Fit fit) {
    const char* const call = "World::set_shape";
    data_->scene.require_body(call, id);
    detail::require_body_shape(call, shape);
    detail::require_range(call, "fit", static_cast<int>(fit), 0, static_cast<int>(Fit::force));
    const detail::Body& body = data_->scene.bodies[id.index];
    if (fit == Fit::force || (body.blocked_by == 0 && !data_->scene.index.has_any({0, body.layer}))) {
        detail::give_shape(*data_, id.index, shape);
        return true;
    }
    const auto change_shape = [&](detail::ShapeChange& change, const MoveResult& result) {
        const bool fits = fit == Fit::reject ? fits_as_things_stand(change, shape) && change.take(shape)
                                             : detail::morph(change, shape) && result.crushed.empty();
        if (fits) change.keep();
        return fits;
    };
    return !detail::with_shape_change(*data_, id, change_shape).stuck;
}

} // namespace pixhit
