// Gives the loaders any bytes, both as they are and resealed so that they get past the checksum.

#include <pixhit/io/detail/byte_stream.hpp>
#include <pixhit/pixhit.hpp>

#include <cstdlib>

namespace {

using namespace pixhit;

constexpr LoadLimits small_memory{1 << 20};

// What loads must save, load again, and then save to the same bytes.
template <class Load>
void check(std::span<const std::byte> bytes, Load load) {
    auto first = load(bytes, small_memory);
    if (first ? save(load(save(*first), LoadLimits{}).value()) != save(*first) : first.error().message.empty())
        std::abort();
}

void play(World& world) {
    std::vector<BodyId> ids = world.bodies();
    if (ids.size() > 8) ids.resize(8);
    for (const BodyId id : ids) {
        if (world.shape(id).width() + world.shape(id).height() < 200) world.move(id, {2.5, 3});
    }
    world.terrain().cut(Bitmask::circle(20).at(world.terrain().origin()), {16});
    if (!ids.empty()) world.remove(ids[0]);
    world.add({Bitmask::box(3, 3)});
    world.overlapping_pairs();
    if (debug::validate(world) || load_world(save(world)).value().hash() != world.hash()) std::abort();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    check(bytes, load_world);
    if (size < detail::save_header_bytes + detail::save_checksum_bytes) return 0;
    detail::ByteWriter contents;
    contents.append(
        bytes.subspan(detail::save_header_bytes, size - detail::save_header_bytes - detail::save_checksum_bytes));
    check(contents.sealed(detail::SaveKind::bitmask), load_bitmask);
    check(contents.sealed(detail::SaveKind::terrain), load_terrain);
    check(contents.sealed(detail::SaveKind::world), load_world);
    if (Result<World> world = load_world(contents.sealed(detail::SaveKind::world), small_memory)) play(*world);
    return 0;
}
