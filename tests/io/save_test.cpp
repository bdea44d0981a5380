#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/io/detail/terrain_codec.hpp>

#include <fstream>

namespace {

std::vector<std::byte> stored_file(const std::string& name) {
    const std::filesystem::path path = std::filesystem::path(PIXHIT_TEST_DATA) / name;
    std::vector<std::byte> bytes(std::filesystem::file_size(path));
    std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

// A sealed world with no terrain and one 1x1 shape, and then these numbers.
std::string error_for_bodies(std::initializer_list<std::uint64_t> numbers) {
    detail::ByteWriter out;
    detail::write_terrain(out, Terrain());
    out.numbers(1);
    detail::write_pixels(out, detail::plane_of(Bitmask::box(1, 1)));
    for (const std::uint64_t number : numbers) out.numbers(number);
    const Result<World> world = load_world(out.sealed(detail::SaveKind::world));
    return world ? "none" : world.error().message;
}

} // namespace

TEST_CASE("masks come back as they were saved, and noise costs no more than its bits") {
    Random random(100);
    for (int round = 0; round < 100; ++round) {
        const Bitmask mask =
            round < 3 ? Bitmask(round % 2, round / 2).with_pivot({INT_MIN, INT_MAX}) : random.pivoted_mask(100);
        const std::vector<std::byte> bytes = save(mask);
        REQUIRE(load_bitmask(bytes).value() == mask);
        REQUIRE(std::ssize(bytes) <= 35 + (mask.width() + 7) / 8 * mask.height());
    }
}

TEST_CASE("a terrain takes under a quarter of its raw bits") {
    std::vector<Terrain> terrains{Terrain(Random(101).terrain(1024, 512))};
    for (const Art& art : art_terrains()) terrains.emplace_back(art.mask);
    if (const auto image = art_image("terrains", "blizzard-mask"))
        terrains.push_back(Terrain::from_image(image->view(), {{{255, 0, 0}, materials::rock}}));
    for (const Terrain& terrain : terrains) {
        const std::vector<std::byte> bytes = save(terrain);
        CHECK(std::ssize(bytes) < terrain.bounds().w * terrain.bounds().h / 32);
        CHECK(load_terrain(bytes)->hash() == terrain.hash());
    }
}

TEST_CASE("a shared shape is stored once, and is shared again when loaded") {
    World world;
    for (int i = 0; i < 100; ++i) world.add({Bitmask::circle(200)});
    const std::vector<std::byte> bytes = save(world);
    CHECK(bytes.size() < save(Bitmask::circle(200)).size() + 3500);
    const World loaded = load_world(bytes).value();
    CHECK(&detail::plane_of(loaded.shape(loaded.bodies()[0])) == &detail::plane_of(loaded.shape(loaded.bodies()[99])));
}

TEST_CASE("version 1 files still open") {
    CHECK(load_bitmask(stored_file("v1-bitmask.pxht")).value() == Bitmask::circle(40).with_pivot({20, -3}));
    CHECK(load_bitmask(stored_file("v1-noise.pxht")).value() == Bitmask::from_ascii({"#.#.#.#.#", ".#.#.#.#."}));

    const Terrain terrain = load_terrain(stored_file("v1-terrain.pxht")).value();
    CHECK(terrain.bounds() == Rect{-10, 5, 100, 50});
    CHECK(terrain.solid().count() == 100 * 20 - 40);
    CHECK(terrain.material(terrain.material_at({0, 40}).value()) == materials::rock);
    CHECK(terrain.material(terrain.material_at({10, 40}).value()) == materials::water);

    World world = load_world(stored_file("v1-world.pxht")).value();
    const BodyId walker{0, 1}, lift{2, 1};
    CHECK(world.terrain().hash() == terrain.hash());
    CHECK(world.bodies() == std::vector{walker, lift});
    CHECK((world.position(walker) == Vec2i{52, 35} && world.remainder(walker) == Motion{0.5, 0} &&
           world.user_data(walker) == UINT64_MAX));
    CHECK((world.shape(walker) == standing(Bitmask::box(8, 16)) &&
           world.mover(walker) == MoverSettings{MoveMode::stop, 3, 5, 40, 9} && world.swept(walker)));
    CHECK((world.kind(lift) == BodyKind::solid && world.one_way(lift) && world.layer(lift) == layers::user &&
           world.reports(lift) == layers::actor && world.blocked_by(lift) == 0));
    CHECK(std::ranges::equal(world.begin_events(), std::array{BodyPair{walker, lift}}));
    CHECK(std::ranges::equal(world.end_events(), std::array{BodyPair{walker, {1, 1}}}));
    CHECK(world.overlapping_pairs().size() == 1);
    CHECK(world.begin_events().empty());
    CHECK(world.add({}) == BodyId{1, 3});
}

TEST_CASE("a version 2 world opens with every field") {
    World world = load_world(stored_file("v2-fields.pxht")).value();

    Terrain terrain(Bitmask::box(100, 20), {-10, 60}, {layers::terrain | layers::user, false, false});
    for (const Material material :
         {materials::dirt, materials::platform, materials::water, Material{layers::user << 23, false, true}}) {
        const int id = terrain.add_material(material);
        terrain.paint(Bitmask::box(10, 5).at({10 * id, 60}), id);
    }
    terrain.erase(Bitmask::box(4, 3).at({70, 60}));
    CHECK(save(world.terrain()) == save(terrain));

    const BodyId hero{0, 1}, removed{1, 1}, coin{2, 3}, trigger{3, 1}, bullet{5, 1}, target{6, 1};
    REQUIRE(world.bodies() == std::vector{hero, coin, trigger, bullet, target});
    CHECK(world.shape(hero) == Bitmask::circle(12).with_pivot({6, -3}));
    CHECK(world.position(hero) == Vec2i{-200, -100});
    CHECK(world.remainder(hero) == Motion{-0.25, 0.5});
    CHECK(world.layer(hero) == (layers::user << 23 | layers::actor));
    CHECK(world.blocked_by(hero) == layers::user << 2);
    CHECK(world.reports(hero) == (layers::sensor | layers::solid));
    CHECK((world.one_way(hero) && world.swept(hero) && world.pushable(hero)));
    CHECK(world.mover(hero) == MoverSettings{MoveMode::top_down, 7, 9, 33, 21, 5, true, {-1, 0}});
    CHECK(world.user_data(hero) == 0xFEDC'BA98'7654'3210);

    CHECK(world.shape(coin) == Bitmask::from_ascii({"#.#.#.#.#", ".#.#.#.#."}));
    CHECK(world.mover(coin) == MoverSettings{.mode = MoveMode::stop, .up = {0, 1}});
    CHECK(world.mover(bullet) == MoverSettings{.up = {1, 0}});
    CHECK(world.mover(trigger) == MoverSettings{});
    CHECK((world.kind(hero) == BodyKind::actor && world.kind(coin) == BodyKind::solid &&
           world.kind(trigger) == BodyKind::sensor));
    CHECK_FALSE((world.one_way(coin) || world.swept(coin) || world.pushable(coin)));
    CHECK((world.shape(bullet) == Bitmask::box(6, 6) && world.shape(target) == Bitmask::box(6, 6).with_pivot({3, 3})));
    CHECK((world.position(coin) == Vec2i{-204, -90} && world.position(trigger) == Vec2i{-202, -94} &&
           world.position(bullet) == Vec2i{400, -50} && world.position(target) == Vec2i{350, -47}));

    CHECK(std::ranges::equal(world.begin_events(), std::array{BodyPair{hero, coin}, BodyPair{coin, trigger}}));
    CHECK(std::ranges::equal(world.end_events(), std::array{BodyPair{hero, removed}, BodyPair{removed, trigger}}));
    // The old pairs go on, and the bullet has flown through its target since they were found.
    CHECK(world.overlapping_pairs().size() == 4);
    CHECK(std::ranges::equal(world.begin_events(), std::array{BodyPair{bullet, target}}));
    CHECK(world.end_events().empty());

    for (const BodyId next : {BodyId{7, 3}, BodyId{1, 3}, BodyId{4, 3}, BodyId{8, 1}}) CHECK(world.add({}) == next);
}

TEST_CASE("a version 2 world remembers how its floors moved, and when") {
    World world = load_world(stored_file("v2-motion.pxht")).value();
    const BodyId on_lift{1, 1}, early_lift{2, 1}, on_early_lift{3, 1}, on_beam{5, 1};
    const auto floor_motion = [&](BodyId rider) { return world.move(rider, {0, 1}).floor_motion; };

    // One lift moved after its rider's last move, and the other before it.
    CHECK(floor_motion(on_lift) == Motion{2.25, -1});
    CHECK(floor_motion(on_early_lift) == Motion{});
    // The beam turned by -2 degrees, 30 pixels from its rider.
    CHECK(floor_motion(on_beam) == Motion::from_raw(-7950, -68775));

    // A new move counts as later than all that were saved.
    world = load_world(stored_file("v2-motion.pxht")).value();
    world.move(early_lift, {1, 0});
    CHECK(floor_motion(on_early_lift) == Motion{1, 0});
}

TEST_CASE("a version 2 world is saved again with the same contents, and an empty list of extras") {
    const auto contents = [](const std::vector<std::byte>& file) {
        return std::vector(file.begin() + 16, file.end() - 4);
    };
    for (const char* name : {"v2-fields.pxht", "v2-motion.pxht"}) {
        CAPTURE(name);
        const std::vector<std::byte> bytes = stored_file(name);
        std::vector<std::byte> expected = contents(bytes);
        expected.push_back({});
        CHECK(contents(save(load_world(bytes).value())) == expected);
    }
}

TEST_CASE("every truncation and every altered byte is refused") {
    std::vector<std::byte> bytes = stored_file("v1-world.pxht");
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        REQUIRE_THAT(load_world(std::span(bytes).first(i)).error().message, mentions("truncated"));
        bytes[i] ^= std::byte{0x10};
        REQUIRE_THAT(load_world(bytes).error().message, mentions(i < 4              ? "not a pixhit save"
                                                                 : i < 6            ? "newer"
                                                                 : i >= 8 && i < 16 ? "bytes"
                                                                                    : "checksum"));
        bytes[i] ^= std::byte{0x10};
    }
    CHECK_THAT(load_terrain(bytes).error().message, mentions("holds a World, not a Terrain"));
    CHECK_THAT(load_world(bytes, {100}).error().message, mentions("memory limit"));
}

TEST_CASE("valid bytes with impossible contents are refused") {
    CHECK(error_for_bodies({1, 2, 1, 0, 0, 0, 0, 0, 0}) == "none");
    CHECK_THAT(error_for_bodies({1, 1, 1}), mentions("shape index 1 is out of range"));
    CHECK_THAT(error_for_bodies({1, 1, 0, 0, 0, 1U << 31, 0}), mentions("a body's position has the value 1073741824"));
    CHECK_THAT(error_for_bodies({1, 2, 1, 1, 0}), mentions("listed twice"));
    CHECK_THAT(error_for_bodies({1, 2, 1, 0, 1, 0, 1, 7, 1}), mentions("names body 7"));
    CHECK_THAT(error_for_bodies({1000000}), mentions("only 0 bytes follow"));
    CHECK_THAT(error_for_bodies({1, 2, 1, 0, 0, 0, 0, 0, 0, 0}), mentions("left over"));
}

TEST_CASE("a family that no calls could make is refused") {
    World world;
    world.add({.kind = BodyKind::sensor});
    world.add({.position = {5, 0}, .kind = BodyKind::sensor});
    world.add({.kind = BodyKind::actor});
    world.add({.position = {50000, 0}, .kind = BodyKind::sensor});
    world.remove(world.add({}));
    const std::vector<std::byte> plain = save(world);
    // Each record is: body + 1, parent + 1, disabled, the mirror's axis x 2 and its shift x 2, and the masks of a turn.
    const auto error_for = [&](std::initializer_list<std::uint64_t> records) {
        detail::ByteWriter out;
        out.append(std::span(plain).subspan(16, plain.size() - 21));
        for (const std::uint64_t number : records) out.numbers(number);
        out.numbers(0);
        const Result<World> loaded = load_world(out.sealed(detail::SaveKind::world));
        return loaded ? "none" : loaded.error().message;
    };
    CHECK(error_for({2, 1, 1, 0, 0, 0}) == "none");
    CHECK_THAT(error_for({1, 2, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0}), mentions("cycle"));
    CHECK_THAT(error_for({1, 1, 0, 0, 0, 0}), mentions("cycle"));
    CHECK_THAT(error_for({2, 1, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0}), mentions("out of order"));
    CHECK_THAT(error_for({2, 5, 0, 0, 0, 0}), mentions("free slot"));
    CHECK_THAT(error_for({3, 1, 0, 0, 0, 0}), mentions("nothing may block a part"));
    CHECK_THAT(error_for({4, 1, 0, 0, 0, 0}), mentions("too far"));
    CHECK_THAT(error_for({2, 1, 0, 2, 0, 0}), mentions("does not face"));
    CHECK_THAT(error_for({1, 0, 0, 6, 0, 0}), mentions("impossible mirror"));
}
