// The cookbook's recipes for a whole level: rubble, redrawing, rooms, crowds and rollback.

#include "support/cookbook.hpp"

namespace cookbook {

TEST_CASE("loose pieces fall onto each other, and lose no pixel") {
    for (const int way : {1, -1}) {
        for (const int speed : {1, 3, 8}) {
            for (int stem = 20; stem < 24; ++stem) {
                Sided scene(way, {{-50, 100, 100, 50}, {0, 20, 2, 80}, {2, 20, 20, 9}, {2, 30, 9, stem}});
                Rubble rubble;
                const Rect cut = scene.area({0, 20, 2, 80});
                rubble.cut(scene.world, Bitmask::box(cut.w, cut.h).at({cut.x, cut.y}));
                REQUIRE(rubble.falling.size() == 2);
                for (int frame = 0; frame < 80 / speed; ++frame) rubble.update(scene.world, speed);
                CHECK(scene.world.size() == 0);
                CHECK(scene.world.terrain().solid().count() == 5000 + 180 + 9 * stem);
                CHECK(scene.world.terrain().solid().bounds().y - 100 == 100 - stem - 9);
            }
        }
    }
}

TEST_CASE("a texture keeps up with rough ground as it is cut, falls and is rolled back", "[cookbook-bots]") {
    const Paint paint = [](MaterialId id, Vec2i p) {
        return Color{id, static_cast<std::uint8_t>(p.x), static_cast<std::uint8_t>(p.y)};
    };
    std::size_t pieces = 0;
    on_rough_ground(Bitmask::box(1, 1), [&](World& world, Vec2i start, Random& random) {
        const Rect level{-70, 15, 100, 80};
        world = World(Terrain(world.terrain().solid().cropped({start.x - 50, start.y - 20, 100, 80}), {-70, 15}));
        Terrain& terrain = world.terrain();
        const MaterialId water = terrain.add_material(materials::water);
        std::array<std::array<Color, 100>, 80> texture{};
        const auto texel = [&](int x, int y) -> Color& {
            return texture.at(static_cast<std::size_t>(y)).at(static_cast<std::size_t>(x));
        };
        const Upload upload = [&](Rect area, std::span<const Color> pixels) {
            REQUIRE(std::ssize(pixels) == std::ptrdiff_t{area.w} * area.h);
            for (int i = 0; i < area.w * area.h; ++i)
                texel(area.x + i % area.w, area.y + i / area.w) = pixels[static_cast<std::size_t>(i)];
        };
        redraw(terrain, terrain.bounds(), paint, upload);
        const Snapshot before = world.snapshot();
        const auto wrong_texels = [&] {
            redraw_changes(terrain, paint, upload);
            int wrong = 0;
            for (int i = 0; i < level.w * level.h; ++i) {
                const Vec2i p{level.x + i % level.w, level.y + i / level.w};
                const std::optional<MaterialId> id = terrain.material_at(p);
                wrong += texel(i % level.w, i / level.w) != (id ? paint(*id, p) : Color{0, 0, 0, 0}) ? 1 : 0;
            }
            return wrong;
        };
        Rubble rubble;
        const Bitmask ring = Bitmask::circle(30).centered() ^ Bitmask::circle(18).centered();
        for (int frame = 0; frame < 50; ++frame) {
            if (frame < 4) rubble.cut(world, ring.at(random.inside(level)));
            if (frame == 4) terrain.fill_air(ring.at(random.inside(level)), water);
            if (frame == 3) pieces += rubble.falling.size();
            rubble.update(world);
            redraw_changes(terrain, paint, upload);
        }
        REQUIRE((rubble.falling.empty() && world.size() == 0));
        REQUIRE(wrong_texels() == 0);
        world.restore(before);
        REQUIRE(wrong_texels() == 0);
    });
    CHECK(pieces > 0);
}

TEST_CASE("rooms sleep while the hero is far, wake before he arrives, and do not flicker in a doorway") {
    for_each_hero([](const Bitmask& shape, int way) {
        for (const int speed : {1, 4, 25}) {
            Sided scene(way, {{0, 100, 450, 9}});
            World& world = scene.world;
            std::vector<Room> rooms;
            for (const int x : {0, 150, 300}) rooms.push_back({scene.area({x, 0, 150, 110})});
            const BodyId door = scene.add(Bitmask::box(4, 100), {300, 100}, {.kind = BodyKind::solid});
            const BodyId hero = scene.add(shape, {10, 100}), foe = scene.add(shape, {50, 100});
            rooms[0].bodies = {foe, BodyId{}};
            rooms[2].bodies = {door};
            std::size_t shown = follow_rooms(world, rooms, hero, 2);
            CHECK((shown == 0 && world.enabled(foe) && !world.enabled(door)));
            for (int frame = 0; frame < 300 / speed + 1; ++frame) {
                world.move(hero, {speed * way, 1});
                shown = follow_rooms(world, rooms, hero, shown);
                REQUIRE(shown == (scene.box(hero).x < 150 ? 0 : 1));
            }
            CHECK((scene.box(hero).x == 300 - shape.width() && !world.enabled(foe)));
            world.move(hero, {-149 * way, 1});
            CHECK((follow_rooms(world, rooms, hero, shown) == 1 && world.enabled(foe)));
        }
    });
}

TEST_CASE("a spawned crowd fills its area, water too, and is free") {
    World flat = flat_world();
    add_ground(flat, {0, 50, 100, 50}, flat.terrain().add_material(materials::water));
    CHECK(spawn_crowd(flat, Bitmask::box(9, 9), {0, 50, 100, 100}).size() == 50);
    for (const Bitmask& shape : {Bitmask::circle(7).centered(), standing(Bitmask::box(12, 20))}) {
        on_rough_ground(shape, [&](World& world, Vec2i start, Random& /*random*/) {
            const Rect first = box_of(shape.at(start)), area{first.x, first.y, 50, 50};
            const std::vector<BodyId> crowd = spawn_crowd(world, shape, area);
            REQUIRE(!crowd.empty());
            for (const BodyId id : crowd) {
                const Rect box = box_of(world.placed(id));
                REQUIRE((is_free(world, id) && area.contains({box.x, box.y})));
                REQUIRE(area.contains({box.x + box.w - 1, box.y + box.h - 1}));
            }
        });
    }
}

struct Match {
    Hero hero;
    int knocks = 0;
};

void play_match(World& world, Match& match, int input) {
    match.hero.update(world, {input % 3 - 1, input % 7 == 0});
    if (input % 20 != 0) return;
    for (const Knock& knock : blast(world, world.position(match.hero.id) + Vec2i{input % 9 - 4, -3}, 20)) {
        match.hero.launch(knock.velocity, 5);
        ++match.knocks;
    }
}

TEST_CASE("late inputs give the world and the state that punctual ones would have", "[cookbook-bots]") {
    const Bitmask shape = standing(Bitmask::box(8, 16));
    on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
        world = World(Terrain(world.terrain().solid().cropped({start.x - 99, start.y - 99, 200, 200}), {-99, -99}));
        Match guessed{{world.add({shape})}}, straight = guessed;
        World punctual = world;
        Rollback<Match> rollback{play_match};
        const auto delay = static_cast<std::size_t>(random.between(1, 16));
        std::vector<int> inputs;
        for (std::size_t frame = 0; frame + 1 < 24 + delay; ++frame) {
            if (frame < 24) {
                inputs.push_back(random.between(0, 99));
                play_match(punctual, straight, inputs.back());
                rollback.advance(world, guessed, 1);
            }
            if (frame + 1 >= delay)
                REQUIRE(rollback.correct(world, guessed, frame + 1 - delay, inputs[frame + 1 - delay]));
        }
        REQUIRE(world.hash() == punctual.hash());
        REQUIRE((guessed.hero.velocity == straight.hero.velocity && guessed.knocks == straight.knocks));
        for (const std::size_t frame : {0U, 7U, 24U}) REQUIRE(!rollback.correct(world, guessed, frame, 20));
        REQUIRE(world.hash() == punctual.hash());
    });
}

} // namespace cookbook
