#pragma once
/// \file
/// Saves are the same bytes on every machine, and every later release opens them. A loader can be given anything: a
/// fault gives an error that names the cause, before any allocation past the memory limit.

#include <pixhit/core/result.hpp>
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
std::vector<std::byte> save(const Bitmask& mask);

/// Its origin, materials and pixels, but not its dirty rectangles.
std::vector<std::byte> save(const Terrain& terrain);

/// All that a snapshot holds. Each distinct shape is stored once.
std::vector<std::byte> save(const World& world);

/// Opens a saved Bitmask.
Result<Bitmask> load_bitmask(std::span<const std::byte> bytes, LoadLimits limits = {});

/// Opens a saved Terrain.
Result<Terrain> load_terrain(std::span<const std::byte> bytes, LoadLimits limits = {});

/// Opens a saved World, which plays on exactly as the original would. Its bodies have the same IDs.
Result<World> load_world(std::span<const std::byte> bytes, LoadLimits limits = {});

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/io/detail/save.ipp>
#endif
