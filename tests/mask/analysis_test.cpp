#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"

#include <cmath>

namespace {

std::vector<std::vector<Vec2i>> pieces_by_pixels(Bitmask rest, Connectivity connectivity) {
    std::vector<std::vector<Vec2i>> pieces;
    for (const Vec2i seed : model::pixels(rest)) {
        if (!rest.get(seed)) continue;
        std::vector<Vec2i> piece{seed};
        rest.set(seed, false);
        for (std::size_t i = 0; i < piece.size(); ++i) {
            for (int way = 0; way < 9; ++way) {
                const Vec2i next = piece[i] + Vec2i{way % 3 - 1, way / 3 - 1};
                if (!rest.get(next) || (connectivity == Connectivity::four && way % 2 == 0)) continue;
                rest.set(next, false);
                piece.push_back(next);
            }
        }
        std::ranges::sort(piece, {}, [](Vec2i p) { return std::pair(p.y, p.x); });
        pieces.push_back(piece);
    }
    return pieces;
}

std::vector<Vec2i> pixels_of(const Patch& patch) { return model::pixels(patch.mask.at(patch.position)); }
int turn(Vec2i a, Vec2i b, Vec2i c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

double distance_to_loop(Vec2i p, const std::vector<Vec2i>& loop) {
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2i d = p - loop[i], edge = loop[(i + 1) % loop.size()] - loop[i];
        const double t =
            std::clamp(1.0 * (d.x * edge.x + d.y * edge.y) / (edge.x * edge.x + edge.y * edge.y), 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(d.x - t * edge.x, d.y - t * edge.y));
    }
    return nearest;
}

bool crosses_itself(const std::vector<Vec2i>& loop) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vec2i a = loop[i], b = loop[(i + 1) % loop.size()], c = loop[j], d = loop[j + 1];
            if (std::int64_t{turn(a, b, c)} * turn(a, b, d) < 0 && std::int64_t{turn(c, d, a)} * turn(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

} // namespace

TEST_CASE("components equal a flood fill by pixels") {
    Random random(67);
    for (int round = 0; round < 80; ++round) {
        const Connectivity connectivity = round % 2 == 0 ? Connectivity::four : Connectivity::eight;
        const int width = round % 5 == 0 ? 64 : random.between(1, 80);
        const Bitmask mask = random.mask(width, random.between(1, 40));
        auto expected = pieces_by_pixels(mask, connectivity);
        for (std::size_t i = 0; i < expected.size(); i += 20) {
            REQUIRE(pixels_of(component_at(mask, expected[i].back(), connectivity).value()) == expected[i]);
            REQUIRE(component_bounds(mask, connectivity)[i] == model::bounds(expected[i]));
            Bitmask filled = ~mask;
            REQUIRE(flood_fill(filled, expected[i][0], true, connectivity) == std::ssize(expected[i]));
            REQUIRE(model::pixels(filled & mask) == expected[i]);
        }
        std::erase_if(expected, [&](const auto& piece) { return std::ssize(piece) < round % 4; });
        std::vector<std::vector<Vec2i>> found;
        for (const Patch& patch : components(mask, connectivity, round % 4)) found.push_back(pixels_of(patch));
        REQUIRE(found == expected);
    }
}

TEST_CASE("a piece is sized after all its parts have been joined") {
    const std::vector<Patch> large =
        components(Bitmask::from_ascii({"#...#", "..#.#", "####."}), Connectivity::eight, 7);
    REQUIRE(large.size() == 1);
    CHECK(large[0].mask.count() == 7);
    CHECK(largest_component(Bitmask::from_ascii({".#..#.", "####..", ".....#", "..#.##", "##.#.."}))->mask.count() ==
          7);
    CHECK_FALSE(largest_component(Bitmask(4, 4)));
    CHECK_FALSE(component_at(Bitmask::box(4, 4), {4, 0}));
}

TEST_CASE("an outline covers a pixel that touches its blob only at a corner") {
    const Bitmask blob = Bitmask::from_ascii({"#...", //
                                              ".###", //
                                              ".#.#", //
                                              ".###"});
    CHECK(outlines(blob) ==
          std::vector<Outline>{{{{1, 0}, {1, 1}, {4, 1}, {4, 4}, {1, 4}, {1, 1}, {0, 1}, {0, 0}}, false},
                               {{{3, 3}, {3, 2}, {2, 2}, {2, 3}}, true}});
}

TEST_CASE("outlines rebuild the mask, and polygons stay within their tolerance without crossing") {
    Random random(68);
    std::vector<Bitmask> masks;
    for (const Art& art : up_to(130, art_sprites())) masks.push_back(art.mask);
    while (masks.size() < 90) masks.push_back(random.mask(50));
    for (const Bitmask& mask : masks) {
        const Connectivity connectivity = random.one_in(2) ? Connectivity::four : Connectivity::eight;
        const float tolerance = static_cast<float>(random.between(0, 12)) / 2;
        const std::vector<Outline> exact = outlines(mask, connectivity),
                                   simple = polygons(mask, tolerance, connectivity);
        REQUIRE(simple.size() == exact.size());
        REQUIRE(std::ranges::count(exact, false, &Outline::hole) == std::ssize(components(mask, connectivity)));
        Bitmask rebuilt(mask.width(), mask.height());
        bool sound = true;
        for (std::size_t i = 0; i < exact.size(); ++i) {
            rebuilt.toggle(Bitmask::polygon(exact[i].points));
            sound &= simple[i].points.size() >= 4 && !crosses_itself(simple[i].points);
            for (const Vec2i p : exact[i].points) sound &= distance_to_loop(p, simple[i].points) <= tolerance + 1e-9;
        }
        REQUIRE(rebuilt == mask);
        REQUIRE(sound);
    }
    CHECK(polygons(Bitmask::circle(200), 1.5F)[0].points.size() < 40);
    CHECK_THROWS_WITH(polygons(Bitmask(), -1), mentions("negative"));
}

TEST_CASE("a large checkerboard and spiral need no deep stack, and specks share storage") {
    Bitmask board = Bitmask::from_ascii({"#.", ".#"}), spiral(1024, 1024);
    while (board.width() < 1024) {
        board = board | board.with_pivot({-board.width(), 0});
        board = board | board.with_pivot({0, -board.height()});
    }
    for (int in = 0; in < 510; in += 2) {
        const int out = 1023 - in;
        for (const Rect side : {Rect{in - 2, in, out - in + 3, 1},
                                {out, in, 1, out - in},
                                {in, out, out - in + 1, 1},
                                {in, in + 2, 1, out - in - 2}})
            spiral.fill(side);
    }
    CHECK(components(board).size() == 1);
    const std::vector<Patch> specks = components(board, Connectivity::four);
    CHECK(specks.size() == 1U << 19);
    CHECK(&detail::plane_of(specks.front().mask) == &detail::plane_of(specks.back().mask));
    CHECK(components(spiral, Connectivity::four).size() == 1);
    CHECK(polygons(spiral, 2).size() == 1);
}

TEST_CASE("centroid and orientation") {
    CHECK(centroid(Bitmask::box(2, 2)) == Vec2f{1, 1});
    CHECK(centroid(Bitmask::from_ascii({"#..#", "#..."})).value().x == 1.5F);
    CHECK_FALSE(centroid(Bitmask(3, 3)));
    CHECK(orientation(Bitmask::box(9, 2)) == 0);
    CHECK(orientation(Bitmask::box(200, 900)) == 90);
    CHECK(orientation(Bitmask::circle(30)) == 0);
    CHECK(orientation(Bitmask::from_ascii({"#.", ".#"})) == 45);
    CHECK(orientation(Bitmask::from_ascii({".#", "#."})) == -45);
}
