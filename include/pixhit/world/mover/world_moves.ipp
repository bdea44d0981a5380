#pragma once

#include <pixhit/world/mover/move.hpp>
#include <pixhit/world/mover/reshape.hpp>
#include <pixhit/world/state/world_data.hpp>
#include <pixhit/world/world.hpp>

namespace pixhit {
namespace detail {

inline void require_motion(const char* call, const char* name, const Motion& motion) {
    if (greater(magnitude(motion.raw_x()), magnitude(motion.raw_y())) <= limits::move * Motion::one) return;
    fail<std::out_of_range>(call, name, " (", motion.to_vec2f().x, ", ", motion.to_vec2f().y, ") is past the limit of ",
                            limits::move, " pixels; use set_position() to teleport");
}

inline void require_move(const char* call, const Scene& scene, BodyId id, const Motion& motion,
                         const MoveOptions& options) {
    scene.require_body(call, id);
    require_motion(call, "the motion", motion);
    if (options.mode) require_range(call, "mode", static_cast<int>(*options.mode), 0, static_cast<int>(MoveMode::stop));
}

} // namespace detail

PIXHIT_API MoveResult World::move(BodyId id, Motion motion, const MoveOptions& options) {
    detail::require_move("World::move", data_->scene, id, motion, options);
    MoveResult result;
    detail::move(data_->scene, data_->move_scratch, id.index, motion, options, detail::Outcome::keep, result);
    return result;
}

PIXHIT_API MoveResult World::test_move(BodyId id, Motion motion, const MoveOptions& options) {
    detail::require_move("World::test_move", data_->scene, id, motion, options);
    MoveResult result;
    detail::move(data_->scene, data_->move_scratch, id.index, motion, options, detail::Outcome::take_back, result);
    return result;
}

PIXHIT_API MoveResult World::probe_move(MoveContext& context, BodyId id, Vec2i from, Motion motion,
                                        const MoveOptions& options) const {
    detail::require_move("World::probe_move", data_->scene, id, motion, options);
    detail::require_in_world("World::probe_move", "the position", from);
    if (!context.scratch_) context.scratch_ = detail::Owned(new detail::MoveScratch);
    MoveResult result;
    detail::probe_move(data_->scene, *context.scratch_, id.index, from, motion, options, result);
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
