#pragma once

#include <pixhit/io/detail/world_codec.hpp>
#include <pixhit/io/save.hpp>
#include <pixhit/world/calls/world_data.hpp>

namespace pixhit {

PIXHIT_API std::vector<std::byte> save(const Bitmask& mask) {
    detail::ByteWriter out;
    out.vector(mask.pivot());
    detail::write_pixels(out, detail::plane_of(mask));
    return out.sealed(detail::SaveKind::bitmask);
}

PIXHIT_API std::vector<std::byte> save(const Terrain& terrain) {
    detail::ByteWriter out;
    detail::write_terrain(out, terrain);
    return out.sealed(detail::SaveKind::terrain);
}

PIXHIT_API std::vector<std::byte> save(const World& world) {
    detail::ByteWriter out;
    detail::write_world(out, detail::WorldAccess::data(world).scene);
    return out.sealed(detail::SaveKind::world);
}

PIXHIT_API Result<Bitmask> load_bitmask(std::span<const std::byte> bytes, LoadLimits limits) {
    detail::ByteReader in(bytes, detail::SaveKind::bitmask, limits.memory_bytes);
    const Vec2i pivot = in.vector("the pivot", INT_MAX);
    return in.finish(detail::mask_of(detail::read_pixels(in), pivot));
}

PIXHIT_API Result<Terrain> load_terrain(std::span<const std::byte> bytes, LoadLimits limits) {
    detail::ByteReader in(bytes, detail::SaveKind::terrain, limits.memory_bytes);
    return in.finish(detail::read_terrain(in));
}

PIXHIT_API Result<World> load_world(std::span<const std::byte> bytes, LoadLimits limits) {
    detail::ByteReader in(bytes, detail::SaveKind::world, limits.memory_bytes);
    Result<World> world = World();
    const Result<detail::State> state = in.finish(detail::read_world(in));
    if (!state) return state.error();
    detail::WorldAccess::data(*world).assign(*state);
    return world;
}

} // namespace pixhit
