#pragma once

#include <pixhit/resolve/hit.hpp>
#include <pixhit/world/body.hpp>
#include <pixhit/world/material.hpp>

#include <optional>
#include <span>

namespace pixhit {

/// What a query may find.
struct Filter {
    /// Bodies and materials on any of these. If unset, the rays, sweep() and separate() find layers::tangible, but no
    /// body of kind `sensor`; and the other queries find everything.
    std::optional<Layers> layers{};
    BodyId ignore{};                       ///< A body to skip, with its parts; usually the one that asks.
    std::span<const BodyId> also_ignore{}; ///< More bodies to skip. Stale IDs are harmless.
    bool one_way = true; ///< False skips one-way things. For a projectile, make it true only while it falls.
    bool parts = true;   ///< False skips every body that has a parent.
};

/// A body, or a material of the terrain. The edge of the world has neither.
struct Target {
    BodyId body{};                        ///< Null for terrain.
    std::optional<MaterialId> material{}; ///< Empty for a body.

    /// Compares both fields.
    friend bool operator==(const Target&, const Target&) = default;
};

/// A Hit, and what was hit. Where several things hold that pixel, it is the body with the lowest ID, before terrain.
struct WorldHit : Hit {
    Target target; ///< What holds Hit::pixel.

    /// Compares every field.
    friend bool operator==(const WorldHit&, const WorldHit&) = default;
};

/// The answer of World::nearest().
struct Nearest {
    Target target;                     ///< What holds the pixel.
    Vec2i pixel;                       ///< In world coordinates.
    std::int64_t distance_squared = 0; ///< To that pixel.

    /// Compares every field.
    friend bool operator==(const Nearest&, const Nearest&) = default;
};

/// The answer of World::separate().
struct Separation {
    std::optional<Vec2i> push;    ///< As from separate(): (0, 0) if free, and empty if there is no way out in reach.
    std::optional<Target> inside; ///< What holds the first overlapped pixel in reading order; empty if free.
};

} // namespace pixhit
