#pragma once
/// \file
/// Saves are the same bytes on every machine, and every later release opens them. A loader can be given anything: a
/// fault gives an error that names the cause, before any allocation past the memory limit.

#include <pixhit/io/world_codec.hpp>
#include <pixhit/world/world.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace pixhit {

/// Bounds what a loader may do with bytes that you do not trust.
struct LoadLimits {
    /// About the most memory that loading may take. A few bytes can describe a very large level, so lower it for saves
    /// that come from other players.
    std::uint64_t memory_bytes = std::uint64_t{1} << 30;
};

/// Its size, pivot and pixels.
PIXHIT_ON_DEMAND std::vector<std::byte> save(const Bitmask& mask) {
    detail::ByteWriter out;
    out.vector(mask.pivot());
    detail::write_pixels(out, detail::plane_of(mask));
    return out.sealed(detail::SaveKind::bitmask);
}

/// Its origin, materials and pixels, but not its dirty rectangles.
PIXHIT_ON_DEMAND std::vector<std::byte> save(const Terrain& terrain) {
    detail::ByteWriter out;
    detail::write_terrain(out, terrain);
    return out.sealed(detail::SaveKind::terrain);
}

/// All that a snapshot holds. Each distinct shape is stored once.
PIXHIT_ON_DEMAND std::vector<std::byte> save(const World& world) {
    detail::ByteWriter out;
    detail::write_world(out, detail::WorldAccess::state(world));
    return out.sealed(detail::SaveKind::world);
}

/// Opens a saved Bitmask.
PIXHIT_ON_DEMAND Result<Bitmask> load_bitmask(std::span<const std::byte> bytes, LoadLimits limits = {}) {
    detail::ByteReader in(bytes, detail::SaveKind::bitmask, limits.memory_bytes);
    const Vec2i pivot = in.vector("the pivot", INT_MAX);
    return in.finish(detail::mask_of(detail::read_pixels(in), pivot));
}

/// Opens a saved Terrain.
PIXHIT_ON_DEMAND Result<Terrain> load_terrain(std::span<const std::byte> bytes, LoadLimits limits = {}) {
    detail::ByteReader in(bytes, detail::SaveKind::terrain, limits.memory_bytes);
    return in.finish(detail::read_terrain(in));
}

/// Opens a saved World, which plays on exactly as the original would. Its bodies have the same IDs.
PIXHIT_ON_DEMAND Result<World> load_world(std::span<const std::byte> bytes, LoadLimits limits = {}) {
    detail::ByteReader in(bytes, detail::SaveKind::world, limits.memory_bytes);
    Result<World> world = World();
    const Result<detail::State> state = in.finish(detail::read_world(in));
    if (!state) return state.error();
    detail::WorldAccess::assign(*world, *state);
    return world;
}

} // namespace pixhit
