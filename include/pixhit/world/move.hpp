#pragma once

#include <pixhit/core/motion.hpp>
#include <pixhit/core/small_list.hpp>
#include <pixhit/world/filter.hpp>
#include <pixhit/world/ignore_list.hpp>

#include <optional>

namespace pixhit {

/// Options for one World::move().
struct MoveOptions {
    std::optional<MoveMode> mode{}; ///< Overrides the body's own.
    /// Ignores one-way surfaces. A body that stands on nothing else sinks a pixel into it, so one call is enough.
    bool drop_through = false;
    bool normals = true; ///< If false, the result's normals are left (0, 0), which is quicker.
    /// A body, or a list of them, that this move passes through, and neither pushes nor carries. Stale IDs are
    /// harmless.
    IgnoreList ignore{};
};

/// What World::set_shape() does if the new shape would cover something.
enum class Fit {
    reject, ///< Keeps the old shape, and moves nobody.
    nudge,  ///< Moves the body a little, and pushes those that it blocks; if that is not enough, keeps the old shape.
    force,  ///< Checks nothing. The next move() tries to free the body.
};

/// Something that a moving body ran into, or rests against.
struct Contact {
    Target target; ///< A body or a material.
    Vec2i side;    ///< Where it lies from the mover: (0, 1) is below.

    /// Compares both fields.
    friend bool operator==(const Contact&, const Contact&) = default;
};

/// A body that was pushed and had nowhere to go. It stays where it was, inside the pusher.
struct Crush {
    BodyId body;   ///< The one that was crushed.
    BodyId pusher; ///< What ran into it.

    /// Compares both fields.
    friend bool operator==(const Crush&, const Crush&) = default;
};

/// The way that a surface faces.
struct Normal : Vec2f {
    Vec2i exact; ///< The same direction in integers, for lockstep games.

    /// Compares both forms.
    friend bool operator==(const Normal&, const Normal&) = default;
};

/// What a move did. Flags and normals are probed where it ended, so they do not flicker at low speeds.
struct MoveResult {
    Vec2i position;          ///< Where the body now is.
    bool on_floor = false;   ///< It rests on ground that is not too steep. Never in `top_down`.
    bool on_ceiling = false; ///< Something is right above it. Never in `top_down`.
    bool on_wall = false;    ///< Beside it is something that it cannot step onto; in `top_down`, on any side.
    bool stuck =
        false; ///< It began inside something and could not be freed, so it did not move; or its new shape had no room.
    bool on_steep = false; ///< It rests on ground that it slides down.
    /// -1 for a wall on the body's left, 1 on its right. With both it is the way the body was going; otherwise 0.
    int wall_side = 0;
    Normal floor_normal;   ///< Of length 1 if `on_floor` or `on_steep`; otherwise (0, 0).
    Normal ceiling_normal; ///< Of length 1 if `on_ceiling`.
    Normal wall_normal;    ///< Of length 1 if `on_wall`, unless walls on opposite sides leave no side to choose.
    BodyId floor_body;     ///< The body with the lowest ID that it rests on; null on terrain or in the air.
    Motion floor_motion; ///< How `floor_body` has moved or been carried since this body's last move. Add it to a jump.
    Motion remaining;    ///< The part of the motion that was refused.
    SmallList<Contact, 4> contacts; ///< All that refused a step, in order, then all it rests against; each once.
    SmallList<Crush, 4> crushed;    ///< The bodies that this move crushed, each once.
    Motion remainder;               ///< The fraction of a pixel that the next move will add; see World::probe_next().

    /// Compares every field.
    friend bool operator==(const MoveResult&, const MoveResult&) = default;
};

} // namespace pixhit
