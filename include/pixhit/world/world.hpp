#pragma once

#include <pixhit/world/mover/mover.hpp>
#include <pixhit/world/pair_finder.hpp>
#include <pixhit/world/queries.hpp>
#include <pixhit/world/snapshot.hpp>

#include <concepts>
#include <optional>
#include <span>
#include <vector>

namespace pixhit {
namespace detail {
struct WorldAccess;
} // namespace detail

/// Terrain and bodies, and everything that a game asks of them. It is not bounded by its terrain.
///
/// A stale or null BodyId is misuse, except in contains(), remove() and filters. So is a position beyond +-2^29.
/// Misuse changes nothing. Const calls are safe from many threads at once, and are right straight after any change.
class World {
public:
    /// No terrain and no bodies.
    World() = default;
    /// No bodies.
    explicit World(const Terrain& terrain) { scene_.terrain = terrain; }
    /// Shares pixels with `other`. Moving a world copies it too.
    World(const World& other) { assign(other.scene_, copy_terrain); }
    /// All or nothing.
    World& operator=(const World& other) {
        if (this != &other) assign(other.scene_, copy_terrain);
        return *this;
    }
    ~World() = default;

    /// To edit or replace.
    Terrain& terrain() noexcept { return scene_.terrain; }
    /// To read.
    const Terrain& terrain() const noexcept { return scene_.terrain; }

    // Bodies

    /// Adds a body, whatever it overlaps. The same calls give the same IDs.
    BodyId add(const BodyDef& def) {
        const char* const call = "World::add";
        detail::require_in_world(call, "the position", def.position);
        detail::require_body_shape(call, def.shape);
        detail::require_settings(call, def.mover);
        detail::require_range(call, "kind", static_cast<int>(def.kind), 0, static_cast<int>(BodyKind::sensor));
        const std::uint32_t index = take_slot();
        detail::Body& body = scene_.bodies[index];
        const bool is_actor = def.kind == BodyKind::actor;
        body.shape = def.shape;
        body.position = body.swept_from = def.position;
        body.layer = def.layer.value_or(is_actor                      ? layers::actor
                                        : def.kind == BodyKind::solid ? layers::solid
                                                                      : layers::sensor);
        body.blocked_by = def.blocked_by.value_or(is_actor ? layers::terrain | layers::solid : layers::none);
        body.reports = def.reports;
        body.one_way = def.one_way;
        body.swept = def.swept;
        body.kind = static_cast<std::uint8_t>(def.kind);
        body.user_data = def.user_data;
        body.set(def.mover);
        scene_.index.insert(index, body);
        return scene_.id_of(index);
    }

    /// False if it was not there.
    bool remove(BodyId id) noexcept {
        if (!contains(id)) return false;
        scene_.index.erase(id.index);
        detail::Body& body = scene_.bodies[id.index] = {};
        body.generation = id.generation + 1;
        // A slot whose generations have run out is never used again.
        if (body.generation != 0) body.next_free = std::exchange(scene_.first_free, id.index);
        --scene_.alive;
        return true;
    }

    /// True if the body is there.
    bool contains(BodyId id) const noexcept {
        return id.index < scene_.bodies.size() && scene_.bodies[id.index].generation == id.generation &&
               (id.generation & 1U) != 0;
    }
    /// How many bodies there are.
    std::size_t size() const noexcept { return scene_.alive; }

    /// Calls `visit(id)` for each body, in ascending order. It may add and remove bodies; new ones may be visited.
    template <std::invocable<BodyId> Visit>
    void for_each_body(Visit visit) const {
        for (std::uint32_t i = 0; i < scene_.bodies.size(); ++i) {
            if (scene_.bodies[i].alive()) visit(scene_.id_of(i));
        }
    }
    /// Every body, in ascending order.
    std::vector<BodyId> bodies() const {
        return gather<BodyId>([&](auto add) { for_each_body(add); });
    }

    /// Where its pivot lies.
    Vec2i position(BodyId id) const { return body("World::position", id).position; }
    /// Its shape. The reference lives until a body is added, or this one is changed or removed.
    const Bitmask& shape(BodyId id) const { return body("World::shape", id).shape; }
    /// Its shape at its position, for as long as shape() lives.
    Placed placed(BodyId id) const { return shape(id).at(position(id)); }
    /// The motion below one pixel that move() has yet to spend. Add it to position() to draw smoothly.
    Motion remainder(BodyId id) const {
        const Vec2i raw = body("World::remainder", id).remainder;
        return Motion::from_raw(raw.x, raw.y);
    }
    /// As given in its BodyDef.
    BodyKind kind(BodyId id) const { return static_cast<BodyKind>(body("World::kind", id).kind); }
    /// See BodyDef::layer.
    Layers layer(BodyId id) const { return body("World::layer", id).layer; }
    /// See BodyDef::blocked_by.
    Layers blocked_by(BodyId id) const { return body("World::blocked_by", id).blocked_by; }
    /// See BodyDef::reports.
    Layers reports(BodyId id) const { return body("World::reports", id).reports; }
    /// See BodyDef::one_way.
    bool one_way(BodyId id) const { return body("World::one_way", id).one_way; }
    /// See BodyDef::swept.
    bool swept(BodyId id) const { return body("World::swept", id).swept; }
    /// See BodyDef::mover.
    MoverSettings mover(BodyId id) const { return body("World::mover", id).settings(); }
    /// See BodyDef::user_data.
    std::uint64_t user_data(BodyId id) const { return body("World::user_data", id).user_data; }

    /// A teleport: nothing blocks it, and it pushes nothing. It clears the remainder. Swept pairs still see the way
    /// from the old position; call reset_sweep() afterwards if they should not.
    void set_position(BodyId id, Vec2i position) {
        detail::Body& changed = body("World::set_position", id);
        detail::require_in_world("World::set_position", "the position", position);
        changed.remainder = changed.last_motion = {};
        scene_.place(id.index, position);
    }
    /// Makes swept pairs forget how the body got to where it is: for a respawn, or wrapping round the screen.
    void reset_sweep(BodyId id) { body("World::reset_sweep", id).swept_from = position(id); }

    /// Keeps the ID, the remainder and the footing. Returns false, and changes nothing, if `fit` refuses the shape.
    bool set_shape(BodyId id, const Bitmask& shape, Fit fit = Fit::force) {
        const char* const call = "World::set_shape";
        body(call, id);
        detail::require_body_shape(call, shape);
        detail::require_range(call, "fit", static_cast<int>(fit), 0, static_cast<int>(Fit::force));
        return detail::reshape(scene_, id.index, shape, fit);
    }
    /// See BodyDef::layer.
    void set_layer(BodyId id, Layers bits) {
        body("World::set_layer", id);
        scene_.reshelve(id.index, [&](detail::Body& changed) { changed.layer = bits; });
    }
    /// See BodyDef::blocked_by.
    void set_blocked_by(BodyId id, Layers bits) {
        body("World::set_blocked_by", id);
        scene_.reshelve(id.index, [&](detail::Body& changed) { changed.blocked_by = bits; });
    }
    /// See BodyDef::reports.
    void set_reports(BodyId id, Layers bits) { body("World::set_reports", id).reports = bits; }
    /// See BodyDef::one_way.
    void set_one_way(BodyId id, bool on) { body("World::set_one_way", id).one_way = on; }
    /// See BodyDef::swept.
    void set_swept(BodyId id, bool on) {
        body("World::set_swept", id);
        scene_.reshelve(id.index, [&](detail::Body& changed) { changed.swept = on; });
    }
    /// See BodyDef::mover.
    void set_mover(BodyId id, const MoverSettings& settings) {
        detail::require_settings("World::set_mover", settings);
        body("World::set_mover", id).set(settings);
    }
    /// See BodyDef::user_data.
    void set_user_data(BodyId id, std::uint64_t data) { body("World::set_user_data", id).user_data = data; }

    // Moving

    /// Moves a body by up to 32,767 pixels on each axis, as far as what blocks it allows, and pushes and carries the
    /// bodies that it blocks.
    ///
    /// A body that starts the call free ends it free, or is named as crushed, and it never crosses a solid pixel. One
    /// that starts inside something is first moved out, by a way that enters nothing it was clear of, or is `stuck`.
    MoveResult move(BodyId id, Motion motion, const MoveOptions& options = {}) {
        return run_move("World::move", id, motion, options, true);
    }
    /// What move() would return. Nothing changes; but it is not const, because it may make the move and take it back.
    MoveResult test_move(BodyId id, Motion motion, const MoveOptions& options = {}) {
        return run_move("World::test_move", id, motion, options, false);
    }

    // Queries. Lists hold bodies in ascending order, then materials. A visitor must not change the world.

    /// The first thing that holds `pixel`.
    std::optional<Target> first_at(Vec2i pixel, const Filter& filter = {}) const {
        return detail::target_at({scene_, filter, layers::all}, detail::widen(pixel));
    }
    /// All that holds `pixel`.
    std::vector<Target> query_point(Vec2i pixel, const Filter& filter = {}) const {
        return query_rect({pixel.x, pixel.y, 1, 1}, filter);
    }
    /// All that has a pixel in `area`.
    std::vector<Target> query_rect(Rect area, const Filter& filter = {}) const {
        return gather<Target>([&](auto add) { query_rect(area, filter, add); });
    }
    /// All that shares a pixel with `shape`.
    std::vector<Target> query_mask(Placed shape, const Filter& filter = {}) const {
        return gather<Target>([&](auto add) { query_mask(shape, filter, add); });
    }

    /// Calls `visit(target)` for all that holds `pixel`, with no allocation.
    template <std::invocable<Target> Visit>
    void query_point(Vec2i pixel, const Filter& filter, Visit visit) const {
        query_rect({pixel.x, pixel.y, 1, 1}, filter, visit);
    }
    /// Calls `visit(target)` for all that has a pixel in `area`, with no allocation.
    template <std::invocable<Target> Visit>
    void query_rect(Rect area, const Filter& filter, Visit visit) const {
        if (area.w < 0 || area.h < 0) detail::fail("World::query_rect", detail::size_problem(area.w, area.h));
        detail::for_each_target({scene_, filter, layers::all}, detail::BoxArea{detail::widen(area)}, visit);
    }
    /// Calls `visit(target)` for all that shares a pixel with `shape`, with no allocation.
    template <std::invocable<Target> Visit>
    void query_mask(Placed shape, const Filter& filter, Visit visit) const {
        detail::for_each_target({scene_, filter, layers::all}, detail::MaskArea{detail::stamp_of(shape)}, visit);
    }

    /// True if anything shares a pixel with `shape`.
    bool overlaps(Placed shape, const Filter& filter = {}) const {
        return detail::is_blocked(detail::stamp_of(shape), detail::Selection(scene_, filter, layers::all));
    }
    /// pixhit::raycast() against all that passes the filter.
    std::optional<WorldHit> raycast(Vec2i from, Vec2i to, const Filter& filter = {}) const {
        return detail::cast_in({scene_, filter, layers::tangible}, dot_.at(from),
                               detail::widen(to) - detail::widen(from));
    }
    /// pixhit::sweep() against all that passes the filter.
    std::optional<WorldHit> sweep(Placed shape, Vec2i motion, const Filter& filter = {}) const {
        return detail::cast_in({scene_, filter, layers::tangible}, shape, detail::widen(motion));
    }
    /// pixhit::separate() from all that passes the filter at once.
    Separation separate(Placed shape, const Filter& filter = {}, int max_distance = 16) const {
        detail::require_distance("World::separate", max_distance);
        return detail::separate_in({scene_, filter, layers::tangible}, detail::stamp_of(shape), max_distance);
    }

    // Pairs and events

    /// Every pair of bodies that share a pixel and that either side reports, with a < b, ascending. If one is `swept`,
    /// it is enough that they touched anywhere on the straight way from where they were at the previous call.
    ///
    /// Call it once a frame. The span lives until the next call, restore() or assignment, so its loop may add and
    /// remove bodies.
    std::span<const BodyPair> overlapping_pairs() {
        pair_finder_.run(scene_, scene_.index.has_swept());
        return scene_.pairs.view();
    }
    /// The pairs that the last overlapping_pairs() had and the one before had not. It lives as long as that span.
    std::span<const BodyPair> begin_events() const noexcept { return scene_.began.view(); }
    /// The pairs that the last overlapping_pairs() no longer had. Removed bodies appear with their stale IDs.
    std::span<const BodyPair> end_events() const noexcept { return scene_.ended.view(); }

    // State

    /// Covers all that a snapshot holds, and is the same on every machine. It does not read the terrain's pixels.
    std::uint64_t hash() const { return detail::hash_of(scene_); }
    /// All that affects the future: terrain, bodies, remainders, events, and the IDs that add() will give.
    Snapshot snapshot() const {
        Snapshot taken;
        snapshot(taken);
        return taken;
    }
    /// The same, reusing the storage of `into`.
    void snapshot(Snapshot& into) const { into.assign(scene_); }
    /// Goes back, or forward, to a snapshot, reusing storage. Terrain that changes is marked dirty.
    void restore(const Snapshot& taken) { assign(taken.state_, detail::TerrainAccess::restore); }

    /// Heap bytes for bodies, pairs and indices. Shapes and the terrain are not counted.
    std::size_t memory_bytes() const {
        return detail::bytes_of(scene_.bodies, scene_.pairs, scene_.began, scene_.ended) + scene_.index.memory_bytes() +
               pair_finder_.memory_bytes() + move_scratch_.memory_bytes();
    }

private:
    friend struct detail::WorldAccess;

    static void copy_terrain(Terrain& to, const Terrain& from) { to = from; }

    void assign(const detail::State& state, void (*assign_terrain)(Terrain&, const Terrain&)) {
        scene_.index.reserve(state.bodies.size(), scene_.bodies);
        scene_.assign(state, assign_terrain);
        scene_.index.rebuild(scene_.bodies);
    }

    template <class Item>
    static std::vector<Item> gather(auto for_each) {
        std::vector<Item> items;
        for_each([&](const Item& item) { items.push_back(item); });
        return items;
    }

    void require_body(const char* call, BodyId id) const {
        if (contains(id)) return;
        detail::fail<std::out_of_range>(call, "body ", id.index, " of generation ", id.generation,
                                        id ? " is stale" : " is null", "; test it with contains()");
    }
    const detail::Body& body(const char* call, BodyId id) const {
        return require_body(call, id), scene_.bodies[id.index];
    }
    detail::Body& body(const char* call, BodyId id) { return require_body(call, id), scene_.bodies[id.index]; }

    std::uint32_t take_slot() {
        std::uint32_t index = scene_.first_free;
        if (index == detail::no_index) {
            index = static_cast<std::uint32_t>(scene_.bodies.size());
            if (index == limits::bodies)
                detail::fail<std::length_error>("World::add", "the limit of ", limits::bodies,
                                                " bodies is reached; remove some");
            scene_.index.reserve(index + 1, scene_.bodies);
            detail::grow_to(scene_.bodies, index + 1);
        } else {
            scene_.first_free = std::exchange(scene_.bodies[index].next_free, 0);
        }
        ++scene_.bodies[index].generation;
        ++scene_.alive;
        return index;
    }

    MoveResult run_move(const char* call, BodyId id, const Motion& motion, const MoveOptions& options, bool keep) {
        require_body(call, id);
        constexpr std::int64_t most = limits::move * Motion::one;
        if (motion.raw_x() < -most || motion.raw_x() > most || motion.raw_y() < -most || motion.raw_y() > most) {
            detail::fail<std::out_of_range>(call, "the motion (", motion.to_vec2f().x, ", ", motion.to_vec2f().y,
                                            ") is past the limit of ", limits::move,
                                            " pixels; use set_position() to teleport");
        }
        if (options.mode)
            detail::require_range(call, "mode", static_cast<int>(*options.mode), 0, static_cast<int>(MoveMode::stop));
        MoveResult result;
        detail::Move(scene_, move_scratch_, id.index, motion, options, result).run(keep);
        return result;
    }

    detail::Scene scene_;
    detail::PairFinder pair_finder_;
    detail::MoveScratch move_scratch_;
    Bitmask dot_ = Bitmask::box(1, 1);
};

namespace detail {

struct WorldAccess {
    static const State& state(const World& world) { return world.scene_; }
    static void assign(World& world, const State& state) { world.assign(state, World::copy_terrain); }
};

} // namespace detail
} // namespace pixhit
