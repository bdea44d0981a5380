#pragma once

#include <pixhit/world/calls/family.hpp>
#include <pixhit/world/world.hpp>

namespace pixhit {

PIXHIT_API void World::attach(BodyId part, BodyId parent, Vec2i offset) {
    using namespace detail;
    const char* const call = "World::attach";
    Scene& scene = data_->scene;
    scene.require_body(call, part);
    scene.require_body(call, parent);
    for (const int axis : {offset.x, offset.y}) require_range(call, "the offset", axis, -limits::move, limits::move);
    const Mirror mirror = scene.extras.mirror_of(parent.index);
    const Vec2i position = scene.bodies[parent.index].position + mirror.of(offset);
    if (scene.extras.parent_of(part.index) == parent.index) return scene.place(part.index, position);

    require_new_parent(call, scene, part.index, parent.index);
    scene.extras.give(parent.index);
    Mirroring(call, *data_, part.index, mirror.for_parts()).apply();
    scene.bodies[part.index].remainder = {};
    scene.bodies[part.index].forget_motion();
    // It no longer blocks anything, which the mover's caches must hear of.
    scene.reshelve(part.index, [&](Body& /*body*/) {
        scene.extras.unlink(part.index);
        scene.extras.link(part.index, parent.index);
    });
    scene.place(part.index, position);
    switch_family(scene, part.index);
    restart_ways(scene, part.index);
}

PIXHIT_API void World::detach(BodyId part) {
    detail::Scene& scene = data_->scene;
    detail::require_in_world("World::detach", "the part's position", scene.body("World::detach", part).position);
    scene.reshelve(part.index, [&](detail::Body& /*body*/) { scene.extras.unlink(part.index); });
    detail::switch_family(scene, part.index);
}

PIXHIT_API BodyId World::parent(BodyId id) const {
    data_->scene.require_body("World::parent", id);
    const std::uint32_t index = data_->scene.extras.parent_of(id.index);
    return index == detail::no_index ? BodyId{} : data_->scene.id_of(index);
}

PIXHIT_API BodyId World::root(BodyId id) const {
    data_->scene.require_body("World::root", id);
    return data_->scene.id_of(data_->scene.extras.root_of(id.index));
}

PIXHIT_API bool World::enabled(BodyId id) const {
    data_->scene.require_body("World::enabled", id);
    return !data_->scene.extras.is_off(id.index);
}

PIXHIT_API void World::set_enabled(BodyId id, bool on) {
    detail::Scene& scene = data_->scene;
    scene.require_body("World::set_enabled", id);
    if (on && !scene.extras.find(id.index)) return;
    scene.extras.give(id.index).disabled = !on;
    detail::switch_family(scene, id.index);
}

PIXHIT_API bool World::mirrored(BodyId id) const {
    data_->scene.require_body("World::mirrored", id);
    return static_cast<bool>(data_->scene.extras.mirror_of(id.index));
}

} // namespace pixhit
