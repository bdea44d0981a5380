#pragma once

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/search.hpp>
#include <pixhit/mask/rotation_set.hpp>
#include <pixhit/world/bounce.hpp>
#include <pixhit/world/move.hpp>
#include <pixhit/world/move_context.hpp>
#include <pixhit/world/snapshot.hpp>

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace pixhit {
namespace detail {
struct WorldAccess;
struct WorldData;
} // namespace detail

/// Terrain and bodies, and everything that a game asks of them. It is not bounded by its terrain.
///
/// A stale or null BodyId is misuse, except in contains(), remove() and filters. So is a position beyond +-2^29.
/// Misuse changes nothing. Const calls are safe from many threads at once, and are right straight after any change.
class World {
public:
    /// An empty world, with no terrain.
    World();
    /// A world with this terrain, and no bodies yet.
    explicit World(const Terrain& terrain);
    /// Shares pixels with `other`. Moving a world copies it too; swap() does not.
    World(const World& other);
    /// Copies `other`. If memory runs out, this one stays as it was.
    World& operator=(const World& other);
    ~World();
    /// Exchanges two worlds. Nothing is copied, and references and spans follow the contents.
    void swap(World& other) noexcept { data_.swap(other.data_); }

    /// The terrain, to edit or to replace. Bodies and queries see a change at once.
    Terrain& terrain() noexcept PIXHIT_LIFETIMEBOUND;
    /// The terrain, to read.
    const Terrain& terrain() const noexcept PIXHIT_LIFETIMEBOUND;

    // Bodies

    /// Adds a body, whatever it overlaps. The same calls give the same IDs.
    BodyId add(const BodyDef& def);

    /// Makes room for this many bodies in all, so that no add() up to then has to stop and grow the world.
    void reserve(std::size_t count);

    /// Removes a body, and its parts. Returns false if it was already gone.
    bool remove(BodyId id) noexcept;

    /// True if the body is there.
    bool contains(BodyId id) const noexcept;
    /// How many bodies there are.
    std::size_t size() const noexcept;

    /// Calls `visit(id)` for each body, in ascending order. It may add and remove bodies; new ones may be visited.
    template <std::invocable<BodyId> Visit>
    void for_each_body(Visit visit) const {
        for (BodyId id = next_body(0); id && !detail::visit_and_stop(visit, id);) id = next_body(id.index + 1);
    }
    /// Every body, in ascending order.
    std::vector<BodyId> bodies() const;

    /// Where the pivot of the body's shape lies.
    Vec2i position(BodyId id) const;
    /// Its shape. The reference lives until add() is called, or this body is changed or removed. It outlasts reserve(),
    /// and a restore() or assignment that leaves this body as it was.
    const Bitmask& shape(BodyId id) const PIXHIT_LIFETIMEBOUND;
    /// Its shape at its position, for as long as shape() lives.
    Placed placed(BodyId id) const PIXHIT_LIFETIMEBOUND { return shape(id).at(position(id)); }
    /// The motion below one pixel that move() has yet to spend.
    Motion remainder(BodyId id) const;
    /// Where to draw it smoothly: its position, with its remainder and that of whatever carries it.
    Vec2f draw_position(BodyId id) const;
    /// The kind that it was added with.
    BodyKind kind(BodyId id) const;
    /// The layers that it is on.
    Layers layer(BodyId id) const;
    /// The layers that stop it, push it and carry it.
    Layers blocked_by(BodyId id) const;
    /// The layers with which its overlaps are reported.
    Layers reports(BodyId id) const;
    /// True if it stops only bodies that come down onto it.
    bool one_way(BodyId id) const;
    /// True if its pairs are found along its whole way, and not only where it ends up.
    bool swept(BodyId id) const;
    /// True if a body that walks into it shoves it along.
    bool pushable(BodyId id) const;
    /// Its step height, slope limit and other settings for move().
    MoverSettings mover(BodyId id) const;
    /// The number that you gave it.
    std::uint64_t user_data(BodyId id) const;

    /// A teleport: nothing blocks it, and it pushes nothing. It clears the remainder. Only a `swept` body leaves a
    /// way from its old position for pairs; call reset_sweep() afterwards if it should not.
    void set_position(BodyId id, Vec2i position);
    /// Makes swept pairs forget how the body got to where it is: for a swept body that respawns, or wraps round
    /// the screen.
    void reset_sweep(BodyId id);

    /// Keeps the ID, the remainder and the footing. By default the body moves by the least that lets the shape fit, and
    /// pushes those that it blocks. Returns false, and changes nothing, if there is no room for it or for them.
    bool set_shape(BodyId id, const Bitmask& shape, Fit fit = Fit::nudge);
    /// Puts it on these layers, and no others.
    void set_layer(BodyId id, Layers bits);
    /// Sets the layers that stop it, push it and carry it.
    void set_blocked_by(BodyId id, Layers bits);
    /// Sets the layers with which its overlaps are reported.
    void set_reports(BodyId id, Layers bits);
    /// Makes it a platform that can be jumped through from below, or solid again.
    void set_one_way(BodyId id, bool on);
    /// Has its pairs found along its whole way, as a fast bullet needs.
    void set_swept(BodyId id, bool on);
    /// Lets walkers shove it, or not. Unlike BodyDef::pushable, it leaves the layers as they are.
    void set_pushable(BodyId id, bool on);
    /// Replaces all its settings for move().
    void set_mover(BodyId id, const MoverSettings& settings);
    /// Stores a number of yours with it.
    void set_user_data(BodyId id, std::uint64_t data);

    /// Switches a body off or on, with its parts. One that is off keeps its ID and settings and meets nothing: no query
    /// finds it, its pairs end, and a move() takes it through everything.
    void set_enabled(BodyId id, bool on);
    /// False if it is switched off, or is part of a body that is.
    bool enabled(BodyId id) const;

    // Parts

    /// Makes `part` follow `parent` at an offset of up to 32,767 pixels on each axis. Call it again to change the
    /// offset. A part blocks nothing and nothing blocks it, and it is never paired with its own family. It takes its
    /// parent's mirror.
    ///
    /// These are misuse: a cycle; nesting past limits::part_depth; a part with any `blocked_by`, or on layers::terrain
    /// or layers::solid; and moving a part with any call but this one.
    void attach(BodyId part, BodyId parent, Vec2i offset);
    /// Makes a part a body of its own, where it is and facing as it does. For any other body it does nothing.
    void detach(BodyId part);
    /// What it is attached to; null if it is no part.
    BodyId parent(BodyId id) const;
    /// The body at the top of its family, such as a hitbox's character. One that is no part is its own root.
    BodyId root(BodyId id) const;

    /// Makes a body face the other way, with its shape and all its parts, or face as it was drawn. It makes room as
    /// set_shape() does, and returns false if there is none. Calling it on a part is misuse.
    ///
    /// It mirrors across the body's `up`, and keeps that line until it faces forward again. Go on giving shapes,
    /// offsets and angles as they were drawn: the world mirrors them. shape() and position() give what is really there.
    bool set_mirrored(BodyId id, bool on, MirrorLine line = MirrorLine::automatic);
    /// True if it, or its root, faces the other way.
    bool mirrored(BodyId id) const;

    // Moving

    /// Moves a body by up to 32,767 pixels on each axis, as far as what blocks it allows, and pushes and carries the
    /// bodies that it blocks.
    ///
    /// A body that starts the call free ends it free, or is named as crushed, and it never crosses a solid pixel. One
    /// that starts inside something is first moved out, by a way that enters nothing it was clear of, or is `stuck`.
    MoveResult move(BodyId id, Motion motion, const MoveOptions& options = {});
    /// What move() would return. Nothing changes; but it is not const, because it may make the move and take it back.
    MoveResult test_move(BodyId id, Motion motion, const MoveOptions& options = {});
    /// The walk that move() would make if the body stood at `from` with no remainder. It pushes nothing and changes
    /// nothing, so many threads may look ahead at once, each with its own context.
    MoveResult probe_move(MoveContext& context, BodyId id, Vec2i from, Motion motion,
                          const MoveOptions& options = {}) const;
    /// probe_move(), going on from where `last` ended, with its fraction of a pixel. Start with the body's present
    /// `position` and `remainder`, and a look ahead equals the real moves to the pixel, unless they walk into a crate.
    MoveResult probe_next(MoveContext& context, BodyId id, const MoveResult& last, Motion motion,
                          const MoveOptions& options = {}) const;

    /// Turns a body about its position, through every angle between, and gives it the set's mask for `to_degrees`. It
    /// eases off what blocks it, and pushes, carries and crushes as a moving body does. The angles are not wrapped, so
    /// their difference gives the way round: up to 3,600 degrees, and 32,767 pixels at the rim. If a mask on the way
    /// has no room, nothing changes and it is `stuck`. Of the result, only `position`, `remainder`, `stuck` and
    /// `crushed` are set.
    MoveResult turn(BodyId id, const RotationSet& masks, float from_degrees, float to_degrees);
    /// The same for any change of shape, such as a piston or a door: others are pushed ahead of its outline, and riders
    /// follow its top.
    MoveResult morph(BodyId id, const Bitmask& shape);
    /// One frame of a grenade: adds `gravity` to `velocity`, and then moves by all of that, bouncing and rolling as it
    /// goes. Both are in pixels a frame, of up to 32,767 on each axis. Only a surface that has moved or turned since
    /// the body's last call gives it energy.
    BounceResult bounce(BodyId id, Motion velocity, Motion gravity, const BounceSettings& settings = {});

    // Queries. Lists hold bodies in the order of their IDs, then materials. A visitor, the function that you pass, must
    // not change the world. It may return Search::stop to end the search.

    /// What blocks that body from every side, without itself: for asking where it would fit, or what it would hit.
    Filter filter_of(BodyId id) const;

    /// The first thing that holds `pixel`.
    std::optional<Target> first_at(Vec2i pixel, const Filter& filter = {}) const;
    /// All that holds `pixel`.
    std::vector<Target> query_point(Vec2i pixel, const Filter& filter = {}) const;
    /// All that has a pixel in `area`.
    std::vector<Target> query_rect(Rect area, const Filter& filter = {}) const;
    /// All that shares a pixel with `shape`.
    std::vector<Target> query_mask(Placed shape, const Filter& filter = {}) const;

    /// Calls `visit(target)` for all that holds `pixel`, with no allocation.
    template <std::invocable<Target> Visit>
    void query_point(Vec2i pixel, const Filter& filter, Visit visit) const {
        query_rect({pixel.x, pixel.y, 1, 1}, filter, visit);
    }
    /// Calls `visit(target)` for all that has a pixel in `area`, with no allocation.
    template <std::invocable<Target> Visit>
    void query_rect(Rect area, const Filter& filter, Visit visit) const {
        visit_rect(area, filter, [&](Target target) { return detail::visit_and_stop(visit, target); });
    }
    /// Calls `visit(target)` for all that shares a pixel with `shape`, with no allocation.
    template <std::invocable<Target> Visit>
    void query_mask(Placed shape, const Filter& filter, Visit visit) const {
        visit_mask(shape, filter, [&](Target target) { return detail::visit_and_stop(visit, target); });
    }

    /// True if anything shares a pixel with `shape`.
    bool overlaps(Placed shape, const Filter& filter = {}) const;
    /// pixhit::raycast() against all that passes the filter.
    std::optional<WorldHit> raycast(Vec2i from, Vec2i to, const Filter& filter = {}) const;
    /// Each body's and each material's own first hit, as if nothing else were there. They come in the order that the
    /// ray meets them; on a tie, bodies in ascending order and then materials.
    std::vector<WorldHit> raycast_all(Vec2i from, Vec2i to, const Filter& filter = {}) const;
    /// The nearest set pixel within `max_distance` (0 to 32,767; Euclidean, inclusive). On a tie it is that of the body
    /// with the lowest ID, before terrain, and then the first in reading order.
    std::optional<Nearest> nearest(Vec2i from, int max_distance, const Filter& filter = {}) const;
    /// pixhit::sweep() against all that passes the filter.
    std::optional<WorldHit> sweep(Placed shape, Vec2i motion, const Filter& filter = {}) const;
    /// pixhit::separate() from all that passes the filter at once.
    Separation separate(Placed shape, const Filter& filter = {}, int max_distance = 16) const;

    // Pairs and events

    /// Every pair of bodies that share a pixel and that either side reports, with a < b, ascending. If one is `swept`,
    /// it is enough that they touched anywhere on the straight way from where they were at the previous call, or in the
    /// arc of its turn(). The way of a body that is not swept starts afresh at set_position().
    ///
    /// Call it once a frame. The span lives until the next call, restore() or assignment, so its loop may add and
    /// remove bodies.
    std::span<const BodyPair> overlapping_pairs() PIXHIT_LIFETIMEBOUND;
    /// What the last overlapping_pairs() gave. It only reads, so call it as often as you like, say to draw them.
    std::span<const BodyPair> pairs() const noexcept PIXHIT_LIFETIMEBOUND;
    /// The pairs that the last overlapping_pairs() had and the one before had not. It lives as long as that span.
    std::span<const BodyPair> begin_events() const noexcept PIXHIT_LIFETIMEBOUND;
    /// The pairs that the last overlapping_pairs() no longer had. Removed bodies appear with their stale IDs.
    std::span<const BodyPair> end_events() const noexcept PIXHIT_LIFETIMEBOUND;

    // State

    /// Covers all that a snapshot holds, and is the same on every machine. It does not read the terrain's pixels.
    std::uint64_t hash() const;
    /// All that affects the future: terrain, bodies, remainders, events, and the IDs that add() will give.
    Snapshot snapshot() const;
    /// The same, reusing the storage of `into`.
    void snapshot(Snapshot& into) const;
    /// Goes back, or forward, to a snapshot, reusing storage. Terrain that changes is marked dirty.
    void restore(const Snapshot& taken);

    /// Heap bytes for bodies, pairs and indices. Shapes and the terrain are not counted.
    std::size_t memory_bytes() const;

private:
    friend struct detail::WorldAccess;

    // The first body at or after `index`; null if there is none.
    BodyId next_body(std::uint32_t index) const noexcept;
    void visit_rect(Rect area, const Filter& filter, detail::FunctionRef<bool(Target)> visit) const;
    void visit_mask(Placed shape, const Filter& filter, detail::FunctionRef<bool(Target)> visit) const;

    std::unique_ptr<detail::WorldData> data_;
};

/// Exchanges two worlds. Nothing is copied.
inline void swap(World& a, World& b) noexcept { a.swap(b); }

/// \cond
struct detail::WorldAccess {
    static const WorldData& data(const World& world) noexcept { return *world.data_; }
    static WorldData& data(World& world) noexcept { return *world.data_; }
};
/// \endcond

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/calls/world.ipp>
#include <pixhit/world/calls/world_moves.ipp>
#include <pixhit/world/calls/world_parts.ipp>
#include <pixhit/world/calls/world_queries.ipp>
#endif
