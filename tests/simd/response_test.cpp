#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"
#include "support/response_model.hpp"

#include <pixhit/resolve/detail/normal.hpp>

namespace {

void check_response(Placed shape, Placed solid, Random& random) {
    const Vec2i start = shape.position,
                motion = random.one_in(4) ? Vec2i{90, random.between(-3, 3) * 30} : random.within(150);
    const int reach = random.one_in(8) ? random.between(0, 55) : 16;
    const Rect area{start.x - 20, start.y - 20, random.between(0, 45), random.between(0, 45)};
    const auto fits = model::mask_where(area.w, area.h, [&](Vec2i p) {
        return !overlaps(shape.mask->at(p + Vec2i{area.x, area.y}), solid);
    });
    const auto way_out = model::separate(shape, solid, reach);
    const auto contact = model::sweep(shape, motion, solid),
               ray = model::sweep(Bitmask::box(1, 1).at(start), -motion, solid);
    CAPTURE(*shape.mask, start, motion, reach);
    on_every_kernel([&] {
        REQUIRE(clearance(*shape.mask, solid, area) == fits);
        REQUIRE(separate(shape, solid, reach) == way_out);
        REQUIRE(model::agrees(sweep(shape, motion, solid), contact));
        REQUIRE(model::agrees(raycast(start, start - motion, solid), ray));
    });
}

} // namespace

TEST_CASE("response equals brute force on generated shapes") {
    Random random(40);
    const Bitmask terrain = random.terrain(330, 270).with_pivot({5, -3});
    for (int round = 0; round < 300; ++round) {
        const Bitmask shape = random.pivoted_mask(round % 5 == 0 ? 100 : round % 2 == 0 ? 8 : 40);
        const Bitmask solid = round % 3 == 0 ? random.pivoted_mask(150) : terrain;
        check_response(shape.at(random.inside({-50, -50, solid.width() + 60, solid.height() + 60})), solid.at({-9, 4}),
                       random);
    }
}

TEST_CASE("response equals brute force on real art, or on slanted bars without it") {
    Random random(41);
    std::vector<Art> sprites = art_sprites(), terrains = art_terrains();
    if (terrains.empty()) terrains.push_back({"generated", random.terrain(400, 200)});
    if (sprites.empty()) {
        for (int degrees = 5; degrees < 180; degrees += 10)
            sprites.push_back({"bar", Bitmask::box(50, 3).centered().rotated(static_cast<float>(degrees))});
    }
    for (const Art& sprite : sprites) {
        const Bitmask& terrain = random.pick(terrains).mask;
        const Rect level{0, 0, terrain.width(), terrain.height()};
        const Vec2i start = random.inside(level);
        const auto hit = sweep(sprite.mask.at(start), random.within(2000), terrain);
        check_response(sprite.mask.at((hit ? hit->position : Vec2i{}) + random.within(12)), terrain, random);
    }
}

TEST_CASE("normals equal the model among noise, slopes and ledges") {
    on_every_kernel([] {
        Random random(33);
        int wrong = 0;
        for (int round = 0; round < 1500; ++round) {
            const Vec2i slope = random.within(4), ledge = random.within(6), step = random.within(1);
            Bitmask solid = model::mask_where(13, 13, [&](Vec2i pixel) {
                const Vec2i p = pixel - Vec2i{6, 6}, turned = round % 8 < 4 ? p : Vec2i{p.y, p.x};
                if (round % 4 == 0) return random.one_in(4);
                if (round % 4 == 1) return slope.x * p.x + slope.y * p.y > 0;
                return (turned.y * slope.y > 0 && turned.x <= ledge.x) || turned.x < ledge.y - 6 || random.one_in(60);
            });
            solid.set({6, 6}, false);
            if (step == Vec2i{}) continue;
            const int shift = round % 20;
            const Vec2i a = detail::Surroundings(solid.tile({-shift, 0}).rows.data(), shift).normal(step),
                        b = model::normal(step, [&](Vec2i by) {
                            return !solid.get(by + Vec2i{6, 6});
                        });
            wrong += a.x * b.y == a.y * b.x && a.x * b.x + a.y * b.y > 0 ? 0 : 1;
        }
        CHECK(wrong == 0);
    });
}
