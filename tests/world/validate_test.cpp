// The validators must see each kind of damage, or the tests that call them prove nothing.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/calls/world_data.hpp>

namespace {

std::string fault_of(const auto& object) {
    const char* const fault = debug::validate(object);
    return fault ? fault : "none";
}

detail::Plane& writable(const Bitmask& mask) { return const_cast<detail::Plane&>(detail::plane_of(mask)); }

} // namespace

TEST_CASE("validate names a damaged plane") {
    const auto after = [](auto damage) {
        const Bitmask mask = Bitmask::circle(200);
        damage(writable(mask));
        return fault_of(mask);
    };
    CHECK(after([](detail::Plane&) {}) == "none");
    CHECK_THAT(after([](detail::Plane& p) { p.column(2)[p.height] = 1; }), mentions("padding"));
    CHECK_THAT(after([](detail::Plane& p) { p.summary(0, 3) = detail::has_clear; }), mentions("summary"));
    CHECK_THAT(after([](detail::Plane& p) { ++p.hull.left; }), mentions("hull"));
    CHECK_THAT(after([](detail::Plane& p) { ++p.pixels; }), mentions("miscounts"));
    CHECK_THAT(after([](detail::Plane& p) { --p.octagon[2]; }), mentions("octagon"));
    CHECK_THAT(after([](detail::Plane& p) { p.map.words[9] ^= 1; }), mentions("coarse"));
}

TEST_CASE("a world stays valid through play, and validate names damage to it") {
    World world = busy_world(8, 0);
    Random random(9);
    for (int frame = 0; frame < 60; ++frame) {
        play_frame(world, random);
        REQUIRE(fault_of(world) == "none");
    }
    SECTION("to the index") {
        detail::WorldAccess::data(world).scene.bodies[world.bodies()[0].index].position.x += 500;
        CHECK_THAT(fault_of(world), mentions("wrong cell"));
    }
    SECTION("to the terrain") {
        const_cast<PinnedMask&>(world.terrain().solid()).invert();
        CHECK_THAT(fault_of(world), mentions("terrain"));
    }
}

TEST_CASE("swap exchanges worlds, terrains and snapshots without copying") {
    World a = busy_world(1, 5), b = flat_world();
    const std::uint64_t hash = a.hash();
    const Bitmask* const pixels = &a.terrain().solid();
    Snapshot taken = a.snapshot(), empty;
    Terrain terrain;
    static_assert(noexcept(swap(a, b))&& noexcept(swap(taken, empty))&& noexcept(swap(terrain, terrain)));
    swap(a, b);
    swap(taken, empty);
    CHECK((b.hash() == hash && empty.hash() == hash && taken.hash() == World().hash() && a.size() == 0));
    swap(terrain, b.terrain());
    CHECK((&terrain.solid() == pixels && b.terrain().bounds().empty()));
}
