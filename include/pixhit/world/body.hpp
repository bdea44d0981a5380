#pragma once

#include <pixhit/core/detail/hash.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/world/layers.hpp>

#include <compare>
#include <cstdint>
#include <optional> // also declares std::hash

namespace pixhit {

/// A handle to a body. It goes stale when the body is removed, even if its index is reused. `BodyId{}` is null.
struct BodyId {
    std::uint32_t index = 0;      ///< Small and dense, so it can index your own arrays.
    std::uint32_t generation = 0; ///< Tells apart the bodies that have had this index.

    /// False for the null handle.
    explicit constexpr operator bool() const noexcept { return generation != 0; }
    /// Orders handles by index, then by generation.
    friend constexpr auto operator<=>(BodyId, BodyId) = default;
};

/// Two bodies that touch.
struct BodyPair {
    BodyId a; ///< The lower ID.
    BodyId b; ///< The higher ID.

    /// Orders pairs by `a`, then by `b`.
    friend constexpr auto operator<=>(BodyPair, BodyPair) = default;
};

/// A kind only gives a body its default `layer` and `blocked_by`; what it does follows from those bits. But
/// by default rays and sweeps pass through a sensor, whatever its layer.
enum class BodyKind {
    actor,  ///< Stopped by terrain and solids; passes through actors.
    solid,  ///< Goes where it is told, pushing and carrying actors.
    sensor, ///< Blocks nothing and is blocked by nothing; its overlaps are still reported.
};

/// What World::move() does when something is in the way.
enum class MoveMode {
    platformer, ///< Steps up, snaps down, and slides off steep ground and along slanted ceilings.
    top_down,   ///< There is no up. Slides along slanted walls.
    stop,       ///< Ends at the first contact.
};

/// The line about which World::set_mirrored() mirrors a body.
enum class MirrorLine {
    /// The pivot, if that was set for the purpose. It is the middle for a pivot within half a pixel of the middle, so
    /// that an odd width stays in place; and for one at or beyond a left corner of the mask, as the default pivot is.
    automatic,
    pivot,  ///< Through the pivot: for a hinge.
    middle, ///< Through the middle of the mask's rectangle.
};

/// How a body moves.
struct MoverSettings {
    MoveMode mode = MoveMode::platformer; ///< A call can override it.
    /// Pixels, 0 to 64, that an actor climbs without jumping; in `top_down`, how far aside it looks for a way on.
    /// Above about half its height it pops onto ledges.
    int step_height = 4;
    /// Pixels, 0 to 64, that a walking actor drops to stay on the ground. At 0 it flies off every crest.
    int snap_distance = 4;
    /// The steepest ground, 0 to 85 degrees, that it walks and stands on. Below 45, rough art is hard to cross.
    int max_slope_degrees = 50;
    /// Pixels, 0 to 64, that a buried actor may be moved to free it. Large values pop it out of deep rubble.
    int recovery_distance = 32;
    /// Pixels, 0 to 64, that a platformer in the air is moved aside, or up, to clear a corner. 4 is forgiving; much
    /// more looks like teleporting.
    int corner_correction = 0;
    /// A platformer's walk covers its length along the ground, and not along x. So it gains no speed on slopes.
    bool constant_speed = false;
    /// One of the four axes. Floors, steps, one-way surfaces and riding all turn with it. Motions, positions and
    /// normals stay in world coordinates.
    Vec2i up{0, -1};

    /// Compares every field.
    friend constexpr bool operator==(const MoverSettings&, const MoverSettings&) = default;
};

/// All that World::add() needs.
struct BodyDef {
    Bitmask shape{};                 ///< Its pixels are shared with your mask, not copied.
    Vec2i position{};                ///< Where the shape's pivot goes.
    BodyKind kind = BodyKind::actor; ///< Gives the next two their defaults.
    std::optional<Layers> layer{};   ///< The layers it is on; by default its kind's.
    /// The layers that stop it, push it and carry it. By default terrain and solids for an actor, otherwise none.
    std::optional<Layers> blocked_by{};
    Layers reports = layers::all; ///< A pair is reported if either side's `reports` names the other's layer.
    bool one_way = false;         ///< It stops only bodies that come down onto it.
    /// Its pairs are found along its whole way since the last overlapping_pairs(), even a way made by set_position().
    bool swept = false;
    MoverSettings mover{};       ///< How it moves.
    std::uint64_t user_data = 0; ///< Yours. It is hashed and saved, so do not put a pointer in it if you use those.
    /// A body that walks into it shoves it along. Its `layer` is then by default layers::solid, and its `blocked_by`
    /// terrain and solids.
    bool pushable = false;
};

} // namespace pixhit

/// \cond
// Lets a BodyId be the key of an unordered container.
template <>
struct std::hash<pixhit::BodyId> {
    std::size_t operator()(pixhit::BodyId id) const noexcept {
        return static_cast<std::size_t>(pixhit::detail::scramble(pixhit::detail::packed(id.generation, id.index)));
    }
};
/// \endcond
