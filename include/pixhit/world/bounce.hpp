#pragma once

#include <pixhit/world/move.hpp>

#include <optional>

namespace pixhit {

/// How a body bounces and rolls in World::bounce().
struct BounceSettings {
    /// The share, 0 to 100, of its speed into a surface that it gets back.
    int restitution_percent = 50;
    /// The coefficient of friction, 0 to 1,000, in percent. It comes to rest on slopes up to this gradient: 20 is 11
    /// degrees. At 0 it rolls for ever.
    int friction_percent = 20;
    /// A rebound slower than this, 0 to 10,000 hundredths of a pixel a frame, is dropped, and the body rolls instead.
    int least_rebound_percent = 50;
    /// A body, or a list of them, that this call passes through, and neither pushes nor carries, such as a grenade's
    /// thrower. Stale IDs are harmless.
    IgnoreList ignore{};

    /// Compares every field.
    friend constexpr bool operator==(const BounceSettings&, const BounceSettings&) = default;
};

/// What a frame of World::bounce() did.
struct BounceResult {
    Vec2i position; ///< Where the body now is.
    /// Pass it to the next call. It is relative to the world, but is 0 for a body that lies on a lift that carries it.
    Motion velocity;
    /// It lies on something, and will stay there until that changes, or it is struck or given a velocity. It is set
    /// from the frame after the body stops, and never without gravity or on a body that is turning.
    bool at_rest = false;
    bool stuck = false;          ///< It is buried, and could not be freed.
    std::optional<Target> hit;   ///< What it struck hardest; empty if it only flew or rolled.
    Normal normal;               ///< Of that surface.
    Motion impact;               ///< Its velocity into that surface, relative to it: how hard it struck.
    SmallList<Crush, 4> crushed; ///< As in a MoveResult.

    /// Compares every field.
    friend bool operator==(const BounceResult&, const BounceResult&) = default;
};

} // namespace pixhit
