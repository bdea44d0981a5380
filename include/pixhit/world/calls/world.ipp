#pragma once

#include <pixhit/world/calls/family.hpp>
#include <pixhit/world/world.hpp>

namespace pixhit {

PIXHIT_API World::~World() = default;

PIXHIT_API World::World() : data_(new detail::WorldData) {}

PIXHIT_API World::World(const Terrain& terrain) : World() { data_->scene.terrain = terrain; }

PIXHIT_API World::World(const World& other) : World() { *this = other; }

PIXHIT_API World& World::operator=(const World& other) {
    if (this != &other) data_->assign(other.data_->scene);
    return *this;
}

PIXHIT_API Terrain& World::terrain() noexcept PIXHIT_LIFETIMEBOUND { return data_->scene.terrain; }

PIXHIT_API const Terrain& World::terrain() const noexcept PIXHIT_LIFETIMEBOUND { return data_->scene.terrain; }

PIXHIT_API BodyId World::add(const BodyDef& def) {
    const char* const call = "World::add";
    detail::require_in_world(call, "the position", def.position);
    detail::require_body_shape(call, def.shape);
    detail::require_settings(call, def.mover);
    detail::require_range(call, "kind", static_cast<int>(def.kind), 0, static_cast<int>(BodyKind::sensor));
    const std::uint32_t index = data_->scene.take_slot();
    detail::Body& body = data_->scene.bodies[index];
    const BodyKind role = def.pushable ? BodyKind::solid : def.kind;
    body.shape = def.shape;
    body.position = body.swept_from = def.position;
    body.layer = def.layer.value_or(role == BodyKind::actor   ? layers::actor
                                    : role == BodyKind::solid ? layers::solid
                                                              : layers::sensor);
    body.blocked_by = def.blocked_by.value_or(def.pushable || role == BodyKind::actor ? layers::terrain | layers::solid
                                                                                      : layers::none);
    body.pushable = def.pushable;
    body.reports = def.reports;
    body.one_way = def.one_way;
    body.swept = def.swept;
    body.kind = static_cast<std::uint8_t>(def.kind);
    body.user_data = def.user_data;
    body.set(def.mover);
    body.walked_at = data_->scene.clock;
    data_->scene.insert(index);
    data_->outgrown.clear();
    return data_->scene.id_of(index);
}

PIXHIT_API void World::reserve(std::size_t count) {
    detail::require_range<std::size_t>("World::reserve", "count", count, 0, limits::bodies);
    data_->outgrown.reserve(data_->scene, count);
    data_->scene.index.reserve(count, data_->scene.bodies);
}

PIXHIT_API bool World::remove(BodyId id) noexcept {
    if (!contains(id)) return false;
    detail::remove_family(*data_, id.index);
    return true;
}

PIXHIT_API bool World::contains(BodyId id) const noexcept { return data_->scene.contains(id); }

PIXHIT_API std::size_t World::size() const noexcept { return data_->scene.alive; }

PIXHIT_API BodyId World::next_body(std::uint32_t index) const noexcept {
    for (; index < data_->scene.bodies.size(); ++index) {
        if (data_->scene.bodies[index].alive()) return data_->scene.id_of(index);
    }
    return {};
}

PIXHIT_API std::vector<BodyId> World::bodies() const {
    return detail::gather<BodyId>([&](auto add) { for_each_body(add); });
}

PIXHIT_API Vec2i World::position(BodyId id) const { return data_->scene.body("World::position", id).position; }

PIXHIT_API const Bitmask& World::shape(BodyId id) const PIXHIT_LIFETIMEBOUND {
    return data_->scene.body("World::shape", id).shape;
}

PIXHIT_API Motion World::remainder(BodyId id) const {
    return data_->scene.body("World::remainder", id).remainder.motion();
}

PIXHIT_API BodyKind World::kind(BodyId id) const {
    return static_cast<BodyKind>(data_->scene.body("World::kind", id).kind);
}

PIXHIT_API Layers World::layer(BodyId id) const {
    data_->scene.require_body("World::layer", id);
    return detail::given_bits(data_->scene, id.index).layer;
}

PIXHIT_API Layers World::blocked_by(BodyId id) const {
    data_->scene.require_body("World::blocked_by", id);
    return detail::given_bits(data_->scene, id.index).blocked_by;
}

PIXHIT_API Layers World::reports(BodyId id) const {
    data_->scene.require_body("World::reports", id);
    return detail::given_bits(data_->scene, id.index).reports;
}

PIXHIT_API bool World::one_way(BodyId id) const { return data_->scene.body("World::one_way", id).one_way; }

PIXHIT_API bool World::swept(BodyId id) const { return data_->scene.body("World::swept", id).swept; }

PIXHIT_API bool World::pushable(BodyId id) const { return data_->scene.body("World::pushable", id).pushable; }

PIXHIT_API MoverSettings World::mover(BodyId id) const { return data_->scene.body("World::mover", id).settings(); }

PIXHIT_API std::uint64_t World::user_data(BodyId id) const {
    return data_->scene.body("World::user_data", id).user_data;
}

// Flattened, placing and pairing a crowd is a twentieth quicker.
PIXHIT_FLATTEN PIXHIT_API void World::set_position(BodyId id, Vec2i position) {
    detail::require_whole_body("World::set_position", data_->scene, id);
    detail::require_in_world("World::set_position", "the position", position);
    detail::Body& changed = data_->scene.bodies[id.index];
    changed.remainder = {};
    changed.forget_motion();
    detail::Scene& scene = data_->scene;
    scene.place(id.index, position);
    if (changed.swept) return;
    // A respawn is no flight past every bullet between. A turn's arc is kept, and now lies here.
    scene.extras.for_each_in_family(id.index,
                                    [&](std::uint32_t i) { scene.bodies[i].swept_from = scene.bodies[i].position; });
}

PIXHIT_API void World::reset_sweep(BodyId id) {
    data_->scene.require_body("World::reset_sweep", id);
    detail::restart_ways(data_->scene, id.index);
}

PIXHIT_API void World::set_layer(BodyId id, Layers bits) {
    detail::give_bits("World::set_layer", *data_, id, &detail::LayerBits::layer, bits);
}

PIXHIT_API void World::set_blocked_by(BodyId id, Layers bits) {
    detail::give_bits("World::set_blocked_by", *data_, id, &detail::LayerBits::blocked_by, bits);
}

PIXHIT_API void World::set_reports(BodyId id, Layers bits) {
    detail::give_bits("World::set_reports", *data_, id, &detail::LayerBits::reports, bits);
}

PIXHIT_API void World::set_one_way(BodyId id, bool on) {
    data_->scene.require_body("World::set_one_way", id);
    data_->scene.reshelve(id.index, [&](detail::Body& changed) { changed.one_way = on; });
}

PIXHIT_API void World::set_swept(BodyId id, bool on) {
    data_->scene.require_body("World::set_swept", id);
    data_->scene.reshelve(id.index, [&](detail::Body& changed) { changed.swept = on; });
    if (detail::Extras* const extras = data_->scene.extras.find(id.index); extras && !on) extras->swing = {};
}

PIXHIT_API void World::set_pushable(BodyId id, bool on) {
    data_->scene.require_body("World::set_pushable", id);
    data_->scene.reshelve(id.index, [&](detail::Body& changed) { changed.pushable = on; });
}

PIXHIT_API void World::set_mover(BodyId id, const MoverSettings& settings) {
    detail::require_settings("World::set_mover", settings);
    data_->scene.body("World::set_mover", id).set(settings);
}

PIXHIT_API void World::set_user_data(BodyId id, std::uint64_t data) {
    data_->scene.body("World::set_user_data", id).user_data = data;
}

PIXHIT_API std::span<const BodyPair> World::overlapping_pairs() PIXHIT_LIFETIMEBOUND {
    data_->pair_finder.run(data_->scene);
    return data_->scene.pairs.view();
}

PIXHIT_API std::span<const BodyPair> World::pairs() const noexcept PIXHIT_LIFETIMEBOUND {
    return data_->scene.pairs.view();
}

PIXHIT_API std::span<const BodyPair> World::begin_events() const noexcept PIXHIT_LIFETIMEBOUND {
    return data_->scene.began.view();
}

PIXHIT_API std::span<const BodyPair> World::end_events() const noexcept PIXHIT_LIFETIMEBOUND {
    return data_->scene.ended.view();
}

PIXHIT_API std::uint64_t World::hash() const { return detail::hash_of(data_->scene, terrain().hash()); }

PIXHIT_API Snapshot World::snapshot() const {
    Snapshot taken;
    snapshot(taken);
    return taken;
}

PIXHIT_API void World::snapshot(Snapshot& into) const {
    into.state_->population.reserve_for(data_->scene);
    detail::TerrainAccess::data(terrain()).save_to(into.state_->terrain);
    into.state_->population = data_->scene;
}

PIXHIT_API void World::restore(const Snapshot& taken) {
    data_->assign(taken.state_->population,
                  [&] { detail::TerrainAccess::data(terrain()).restore(taken.state_->terrain); });
}

PIXHIT_API std::size_t World::memory_bytes() const {
    return detail::bytes_of(data_->scene.bodies, data_->scene.pairs, data_->scene.began, data_->scene.ended) +
           data_->outgrown.memory_bytes() + data_->scene.index.memory_bytes() + data_->pair_finder.memory_bytes() +
           data_->move_scratch.memory_bytes() + data_->scene.extras.memory_bytes() +
           data_->mirrored_shapes.memory_bytes() + detail::bytes_of(data_->family_shapes);
}

} // namespace pixhit
