#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"

namespace {

// A mask that was built in one go has measures, and so shortcuts, that an edited one lacks.
Bitmask built_whole(const Bitmask& mask) {
    const detail::Plane& plane = detail::plane_of(mask);
    return detail::mask_of(detail::cut_out("test", {&plane, {}}, plane.extent()), mask.pivot());
}

void check_overlap(Placed a, Placed b) {
    const std::vector<Vec2i> shared = model::shared_pixels(a, b);
    const Rect box = model::bounds(shared);
    Bitmask expected(box.w, box.h);
    for (const Vec2i pixel : shared) expected.set(pixel - Vec2i{box.x, box.y});
    const Bitmask built_a = built_whole(*a.mask), built_b = built_whole(*b.mask);
    CAPTURE(*a.mask, a.position, *b.mask, b.position);
    on_every_kernel([&] {
        for (const auto& [first, second] :
             {std::pair{a, b}, std::pair{built_b.at(b.position), built_a.at(a.position)}}) {
            REQUIRE(overlaps(first, second) == !shared.empty());
            REQUIRE(overlap_area(first, second) == std::ssize(shared));
            std::array<std::uint8_t, 2> hits{9, 9};
            const std::size_t total =
                overlaps_each(*first.mask, std::array{first.position, first.position}, second, hits);
            REQUIRE((total == (shared.empty() ? 0 : 2) && hits[1] == total / 2));
            REQUIRE(overlap_point(first, second) == (shared.empty() ? std::nullopt : std::optional(shared[0])));
            const Patch patch = overlap_mask(first, second);
            REQUIRE(patch.position == Vec2i{box.x, box.y});
            REQUIRE(patch.mask == expected);
        }
    });
}

void check_edits(const Bitmask& target, Placed brush) {
    const auto drawn = model::mask_where(target.width(), target.height(),
                                         [&](Vec2i p) { return target.get(p) || model::covers(brush, p); });
    const auto erased = model::mask_where(target.width(), target.height(),
                                          [&](Vec2i p) { return target.get(p) && !model::covers(brush, p); });
    const std::vector<Vec2i> more = model::pixels(drawn), fewer = model::pixels(erased);
    CAPTURE(target, *brush.mask, brush.position);
    on_every_kernel([&] {
        Bitmask a = target, b = target;
        a.draw(brush);
        b.erase(brush);
        REQUIRE(a == drawn);
        REQUIRE(b == erased);
        // These read the hull and the tile summaries, which an edit must keep right.
        REQUIRE(std::pair(a.count(), b.count()) ==
                std::pair<std::int64_t, std::int64_t>(std::ssize(more), std::ssize(fewer)));
        REQUIRE(a.bounds() == model::bounds(more));
        REQUIRE(b.bounds() == model::bounds(fewer));
    });
}

} // namespace

TEST_CASE("the best kernel is the default, and an unknown one changes nothing") {
    const std::string_view chosen = active_kernel();
    std::string_view last;
    on_every_kernel([&] { last = active_kernel(); });
    CHECK(chosen == last);
    CHECK_FALSE(set_kernel("mmx"));
    CHECK(active_kernel() == chosen);
#if defined(__aarch64__)
    CHECK(chosen == "neon");
#elif PIXHIT_HAS_WASM
    CHECK(chosen == "wasm");
    CHECK_FALSE(set_kernel("sse2"));
#elif defined(__x86_64__) && defined(__GNUC__)
    CHECK(chosen == (__builtin_cpu_supports("avx2") ? "avx2" : "sse2"));
    CHECK_FALSE(set_kernel("neon"));
#endif
}

TEST_CASE("overlaps and edits equal the model around word boundaries, at every offset") {
    Random random(1);
    for (const int side : {31, 32, 33, 63, 64, 65}) {
        for (int offset = -side - 1; offset <= side + 1; ++offset) {
            const Bitmask wide = random.mask(side, 3), other_wide = random.mask(side, 2);
            const Bitmask tall = random.mask(3, side), other_tall = random.mask(2, side);
            check_overlap(wide, other_wide.at({offset, offset % 2}));
            check_overlap(tall, other_tall.at({offset % 2, offset}));
            check_edits(wide, other_wide.at({offset, offset % 2}));
            check_edits(tall, other_tall.at({offset % 2, offset}));
        }
    }
}

TEST_CASE("overlaps and edits equal the model on random masks") {
    Random random(2);
    for (int round = 0; round < 240; ++round) {
        const int side = round % 8 == 0 ? 300 : round % 2 == 0 ? 32 : 70;
        const Bitmask a = random.mask(side), b = random.pivoted_mask(round % 16 == 0 ? side : 70);
        const Vec2i position = random.inside({-b.width(), -b.height(), a.width() + b.width(), a.height() + b.height()});
        check_overlap(b.at(position + b.pivot()), a);
        check_edits(a, b.at(position + b.pivot()));
    }
}

TEST_CASE("overlaps equal the model for sprites in air, in rock and on the surface") {
    Random random(8);
    const Bitmask terrain = random.terrain(700, 900);
    for (int round = 0; round < 100; ++round)
        check_overlap(random.mask(120).at(random.inside({-30, 300, 730, 600})), terrain);
}

static void check_coarse_forms(int width) {
    Random random(10);
    Terrain terrain(random.terrain(width, 290));
    int hits = 0, misses = 0, wrong = 0;
    for (int round = 0; round < 24; ++round) {
        const Vec2i size = random.inside({33, 1, round % 3 == 0 ? 230 : 40, round % 2 == 0 ? 170 : 40});
        Bitmask sprite = round % 4 == 1 ? random.mask(size.x, size.y) : Bitmask(size.x, size.y);
        for (int dots = 1 + round % 5; dots > 0; --dots) sprite.set(random.inside({0, 0, size.x, size.y}));
        sprite = built_whole(sprite);
        const Vec2i spot = random.inside({0, 0, width, 290});
        const Bitmask disc = Bitmask::circle(90).centered();
        round % 2 == 0 ? terrain.carve(disc.at(spot)) : terrain.fill(disc.at(spot));
        Bitmask level = terrain.solid();
        if (round % 8 == 3) level.erase(disc.at(spot));
        if (round % 8 == 6) sprite.set({0, 0});
        const Vec2i anchor = overlap_point(sprite, sprite).value();
        for (int i = 0; i < 100; ++i) {
            const Vec2i at = i % 2 == 0 ? spot - anchor : Vec2i{-size.x, -size.y};
            const Vec2i p =
                at + random.inside(i % 2 == 0 ? Rect{-55, -55, 110, 110} : Rect{0, 0, width + size.x, 290 + size.y});
            const bool expected = overlap_point(sprite.at(p), level).has_value(); // which reads only pixels
            ++(expected ? hits : misses);
            on_every_kernel([&] { wrong += overlaps(sprite.at(p), level) != expected ? 1 : 0; });
        }
    }
    CHECK(std::min(hits, misses) > 400);
    CHECK(wrong == 0);
}

TEST_CASE("the coarse forms never change an answer, and edits keep them true or give them up") {
    for (const int width : {300, 1090}) check_coarse_forms(width);
}

TEST_CASE("edits equal the model for small brushes wholly inside") {
    Random random(9);
    for (int round = 0; round < 60; ++round) {
        const Bitmask target = random.mask(random.between(96, 130), 100), brush = random.mask(round % 2 == 0 ? 20 : 90);
        const Vec2i last{target.width() - brush.width(), target.height() - brush.height()};
        check_edits(target, brush.at(round % 3 == 0 ? last : random.inside({0, 0, last.x, last.y})));
    }
}

TEST_CASE("a single shared pixel is found wherever it lies") {
    Random random(3);
    for (int round = 0; round < 3000; ++round) {
        const int side = 20 << round % 5;
        Bitmask a(random.between(1, side), side), b(side, random.between(1, side));
        const Vec2i in_a = random.inside({0, 0, a.width(), a.height()}),
                    in_b = random.inside({0, 0, b.width(), b.height()});
        a.set(in_a);
        b.set(in_b);
        if (random.one_in(2)) std::tie(a, b) = std::pair(built_whole(a), built_whole(b));
        on_every_kernel([&] {
            REQUIRE((overlaps(a, b.at(in_a - in_b)) && overlap_area(a, b.at(in_a - in_b)) == 1 &&
                     !overlaps(a, b.at(in_a - in_b + Vec2i{1, 0}))));
        });
    }
}

TEST_CASE("counts do not overflow a vector lane on full masks") {
    on_every_kernel([] {
        for (const int side : {32, 64, 65, 700}) {
            const Bitmask box = Bitmask::box(side, side);
            CHECK(box.count() == std::int64_t{side} * side);
            CHECK(overlap_area(box, box) == std::int64_t{side} * side);
        }
    });
}

TEST_CASE("pixels outside the int range do not exist") {
    Random random(4);
    for (int round = 0; round < 60; ++round) {
        const Bitmask a = random.mask(40).with_pivot({20, 20}), b = random.mask(40).with_pivot({20, 20});
        const Vec2i corner{random.one_in(2) ? INT_MAX - 8 : INT_MIN + 8, random.one_in(2) ? INT_MAX - 8 : INT_MIN + 8};
        check_overlap(a.at(corner + random.within(8)), b.at(corner));
        check_overlap(a.at({INT_MAX, INT_MAX}), b.at({INT_MIN, INT_MIN}));
        check_edits(a.with_pivot({}), b.at(corner));
    }
}

TEST_CASE("any 32x32 window can be read") {
    Random random(5);
    const Bitmask mask = model::mask_where(70, 45, [&](Vec2i) { return random.one_in(2); });
    for (int round = 0; round < 300; ++round) {
        const Vec2i corner = round == 0 ? Vec2i{INT_MIN, INT_MAX - 40} : random.inside({-40, -40, 120, 100});
        Tile expected;
        for (int i = 0; i < 1024; ++i) {
            if (mask.get(corner + Vec2i{i % 32, i / 32}))
                expected.rows[static_cast<std::size_t>(i / 32)] |= 1U << i % 32;
        }
        on_every_kernel([&] { REQUIRE(mask.tile(corner).rows == expected.rows); });
    }
}

TEST_CASE("a transposed mask has each pixel across the diagonal") {
    on_every_kernel([] {
        Random random(12);
        const Bitmask noise = model::mask_where(70, 45, [&](Vec2i /*pixel*/) { return random.one_in(2); });
        CHECK(noise.transposed() == model::mask_where(45, 70, [&](Vec2i p) { return noise.get({p.y, p.x}); }));
    });
}

TEST_CASE("from_alpha equals the model at every threshold") {
    Random random(6);
    for (int threshold = 0; threshold < 256; ++threshold) {
        const int width = random.between(1, 100), height = 3;
        std::vector<std::uint8_t> bytes(static_cast<std::size_t>(4 * width * height));
        for (std::uint8_t& byte : bytes)
            byte = static_cast<std::uint8_t>(random.one_in(2) ? threshold + random.between(-1, 1)
                                                              : random.between(0, 255));
        const ImageView image{bytes.data(), width, height, 0,
                              threshold % 2 == 0 ? PixelFormat::rgba : PixelFormat::argb};
        const Bitmask expected = model::mask_where(width, height, [&](Vec2i p) {
            return bytes.data()[4 * (p.y * width + p.x) + (threshold % 2 == 0 ? 3 : 0)] > threshold;
        });
        on_every_kernel([&] { REQUIRE(Bitmask::from_alpha(image, static_cast<std::uint8_t>(threshold)) == expected); });
    }
}

TEST_CASE("overlaps equal the model on real art, or on rings without it") {
    Random random(7);
    std::vector<Art> sprites = art_sprites(), terrains = art_terrains();
    if (terrains.empty()) terrains.push_back({"generated", random.terrain(400, 200)});
    if (sprites.empty()) {
        for (int side = 9; side < 130; side += 8) {
            const Bitmask disc = Bitmask::circle(side);
            sprites.push_back({"ring", disc ^ disc.shrunk(2)});
        }
    }
    for (const Art& sprite : up_to(130, sprites)) {
        const Bitmask& terrain = random.pick(terrains).mask;
        for (int round = 0; round < 4; ++round) {
            check_overlap(sprite.mask.at(random.inside({0, 0, terrain.width(), terrain.height()})), terrain);
        }
        const Bitmask& other = random.pick(sprites).mask;
        check_overlap(sprite.mask.at(random.within(20)), other);
    }
}
