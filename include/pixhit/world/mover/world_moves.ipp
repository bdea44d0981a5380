#pragma once

#include <pixhit/world/mover/bounce.hpp>
#include <pixhit/world/mover/morph.hpp>
#include <pixhit/world/mover/reshape.hpp>
#include <pixhit/world/mover/shove.hpp>
#include <pixhit/world/mover/turn.hpp>
#include <pixhit/world/state/world_data.hpp>
#include <pixhit/world/world.hpp>

namespace pixhit {
namespace detail {

inline void require_motion(const char* call, const char* name, const Motion& motion) {
    if (is_within(raw_units(motion), limits::move * Motion::one)) return;
    fail<std::out_of_range>(call, name, " (", motion.to_vec2f().x, ", ", motion.to_vec2f().y, ") is past the limit of ",
                            limits::move, " pixels; use set_position() to teleport");
}

inline void require_move(const char* call, const Scene& scene, BodyId id, const Motion& motion,
                         const MoveOptions& options) {
    scene.require_body(call, id);
    require_motion(call, "the motion", motion);
    if (options.mode) require_range(call, "mode", static_cast<int>(*options.mode), 0, static_cast<int>(MoveMode::stop));
}

PIXHIT_NOINLINE inline MoveResult move_and_shove(WorldData& world, BodyMemo& memo, const MoveRequest& request,
                                                 Outcome outcome) {
    MoveResult result;
    {
        Journal journal(world.scene, world.move_scratch.pushing, request.body);
        move(world.scene, world.move_scratch, memo, journal, request, result);
        if (world.scene.has_had_pushables && result.remaining != Motion{})
            Shover(world.scene, world.move_scratch, journal, request.options, result).run();
        if (outcome == Outcome::keep) journal.keep();
    }
    world.scene.wind_clock();
    return result;
}

} // namespace detail

// All that an easy move calls is inlined here, which saves a tenth of its time.
PIXHIT_FLATTEN PIXHIT_NOINLINE PIXHIT_API MoveResult World::move(BodyId id, Motion motion, const MoveOptions& options) {
    using namespace detail;
    Scene& scene = data_->scene;
    require_move("World::move", scene, id, motion, options);
    BodyMemo& memo = data_->move_scratch.memo_of(scene, id.index);
    if (EasyMove::suits(scene.bodies[id.index], memo, motion, options)) {
        EasyMove easy(scene, id.index, memo.window, data_->move_scratch.near_bodies, motion, options);
        if (easy.find()) return move_easily(scene, id.index, easy);
    }
    return move_and_shove(*data_, memo, {id.index, motion, options}, Outcome::keep);
}

PIXHIT_API MoveResult World::test_move(BodyId id, Motion motion, const MoveOptions& options) {
    detail::require_move("World::test_move", data_->scene, id, motion, options);
    return detail::move_and_shove(*data_, data_->move_scratch.memo_of(data_->scene, id.index),
                                  {id.index, motion, options}, detail::Outcome::take_back);
}

PIXHIT_API MoveResult World::probe_move(MoveContext& context, BodyId id, Vec2i from, Motion motion,
                                        const MoveOptions& options) const {
    detail::require_move("World::probe_move", data_->scene, id, motion, options);
    detail::require_in_world("World::probe_move", "the position", from);
    if (!context.scratch_) context.scratch_ = detail::Owned(new detail::MoveScratch);
    MoveResult result;
    detail::probe_move(data_->scene, *context.scratch_, {id.index, motion, options}, from, result);
    return result;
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
    MoveResult result;
    Turn(data_->scene, data_->move_scratch, id.index, masks, to - angle, to, result).run();
    data_->scene.wind_clock();
    return result;
}

PIXHIT_API MoveResult World::morph(BodyId id, const Bitmask& shape) {
    data_->scene.require_body("World::morph", id);
    detail::require_body_shape("World::morph", shape);
    MoveResult result;
    detail::morph(data_->scene, data_->move_scratch, id.index, shape, result);
    data_->scene.wind_clock();
    return result;
}

PIXHIT_API BounceResult World::bounce(BodyId id, Motion velocity, Motion gravity, const BounceSettings& settings) {
    const char* const call = "World::bounce";
    data_->scene.require_body(call, id);
    detail::require_motion(call, "the velocity", velocity);
    detail::require_motion(call, "the gravity", gravity);
    detail::require_range(call, "restitution_percent", settings.restitution_percent, 0, 100);
    detail::require_range(call, "friction_percent", settings.friction_percent, 0, 1000);
    detail::require_range(call, "least_rebound_percent", settings.least_rebound_percent, 0, 10000);
    BounceResult result;
    detail::bounce(data_->scene, data_->move_scratch, id.index, velocity, gravity, settings, result);
    data_->scene.wind_clock();
    return result;
}

PIXHIT_API Vec2f World::draw_position(BodyId id) const {
    data_->scene.require_body("World::draw_position", id);
    const detail::Point exact = detail::exact_position(data_->scene, id.index);
    return Motion::from_raw(exact.x, exact.y).to_vec2f();
}

PIXHIT_API bool World::set_shape(BodyId id, const Bitmask& shape, Fit fit) {
    const char* const call = "World::set_shape";
    data_->scene.require_body(call, id);
    detail::require_body_shape(call, shape);
    detail::require_range(call, "fit", static_cast<int>(fit), 0, static_cast<int>(Fit::force));
    return detail::reshape(data_->scene, data_->move_scratch, id.index, shape, fit);
}

} // namespace pixhit
