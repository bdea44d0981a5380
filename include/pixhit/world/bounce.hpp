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

    /// Compares every field.
    friend constexpr bool operator==(const BounceSettings&, const BounceSettings&) = default;
};

/// What a frame of World::bounce() did.
struct BounceResult {
    Vec2i position;              ///< Where the body now is.
    Motion velocity;             ///< Pass it to the next call.
    bool at_rest = false;        ///< It lies still, and will until the ground changes or it is given a velocity.
    bool stuck = false;          ///< It is buried, and could not be freed.
    std::optional<Target> hit;   ///< What it struck hardest; empty if it only flew or rolled.
    Normal normal;               ///< Of that surface.
    Motion impact;               ///< The part of its velocity that went into that surface: how hard it struck.
    SmallList<Crush, 4> crushed; ///< As in a MoveResult.

    /// Compares every field.
    friend bool operator==(const BounceResult&, const BounceResult&) = default;
};

} // namespace pixhit
