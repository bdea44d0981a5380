#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"

#include <cmath>

TEST_CASE("every pixel format is read right, padded, bottom-up and in part") {
    Random random(60);
    const auto [format, order] = GENERATE(std::pair{PixelFormat::rgba, "rgba"}, std::pair{PixelFormat::bgra, "bgra"},
                                          std::pair{PixelFormat::argb, "argb"}, std::pair{PixelFormat::rgb, "rgb"},
                                          std::pair{PixelFormat::grey, "v"}, std::pair{PixelFormat::alpha, "a"});
    const std::string_view channels = order;
    const std::ptrdiff_t size = std::ssize(channels), stride = 70 * size + 5;
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(8 * stride + 70 * size));
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.between(0, 255));
    const auto channel = [&](Vec2i p, char name) -> int {
        const std::size_t index = channels.find(channels == "v" && name != 'a' ? 'v' : name);
        return index == channels.npos ? (name == 'a' ? 255 : 0) : (bytes.data() + p.y * stride + p.x * size)[index];
    };
    const ImageView image{bytes.data(), 70, 9, stride, format},
        bottom_up{bytes.data() + 8 * stride, 70, 9, -stride, format};
    const auto visible = model::mask_where(70, 9, [&](Vec2i p) { return channel(p, 'a') > 127; });
    const auto reddish = model::mask_where(70, 9, [&](Vec2i p) {
        return std::max({200 - channel(p, 'r'), channel(p, 'g') - 50, channel(p, 'b') - 20}) <= 100;
    });

    CHECK(Bitmask::from_alpha(image) == visible);
    CHECK(Bitmask::from_alpha(bottom_up) == visible.flipped_y());
    CHECK(Bitmask::from_alpha(image.sub({3, 2, 67, 7})) == visible.cropped({3, 2, 67, 7}).with_pivot({}));
    CHECK(Bitmask::from_color(image, {200, 50, 20}, 100) == (visible & reddish));
    CHECK(Bitmask::from_color_key(image, {200, 50, 20}, 100) == (visible & ~reddish));
    CHECK(Bitmask::from_predicate(image, [](Color c) { return c.a > 127; }) == visible);
    CHECK(Bitmask::from_predicate(image, [&](Color c, Vec2i p) {
              return c.b == channel(p, 'b') && c == image.at(p);
          }).count() == 630);
}

TEST_CASE("a bad image is refused by name") {
    const std::array<std::uint8_t, 64> bytes{};
    CHECK_THROWS_WITH(Bitmask::from_alpha({nullptr, 4, 4}), mentions("pixel pointer is null"));
    CHECK_THROWS_WITH(Bitmask::from_alpha({bytes.data(), 4, 4, 4}), mentions("stride 4 is shorter than a row of 16"));
    CHECK_THROWS_WITH(Bitmask::from_alpha({bytes.data(), 4, 4, -15}), mentions("stride -15"));
    CHECK_THROWS_WITH((ImageView{bytes.data(), 4, 4}.sub({2, 2, 3, 1})), mentions("not inside the 4x4 image"));
    CHECK_THROWS_WITH(Bitmask::from_color_key({bytes.data(), 4, 4}, {}, -1), mentions("tolerance -1"));
    CHECK(Bitmask::from_alpha({}).width() == 0);
}

TEST_CASE("ASCII art reads the same however it was saved") {
    const Bitmask expected = model::mask_where(3, 2, [](Vec2i p) { return p.x == p.y + 1; });
    CHECK(Bitmask::from_ascii({".#", "  X"}) == expected);
    for (const char* text : {".#.\n..#", "\n.#.\n..#\n\n  ", ".#.\r\n..#\r\n", ".#.\r..#", "\xEF\xBB\xBF.#. \t\n001"})
        CHECK(parse_ascii(text).value() == expected);
    CHECK_THAT(parse_ascii("..\n.?").error().message, mentions("row 1, column 1 holds '?'"));
    CHECK_THROWS_WITH(Bitmask::from_ascii("\t#"), mentions("byte 9"));
    CHECK_THAT(parse_ascii(std::string(70000, '#')).error().message, mentions("above the limit"));
}

TEST_CASE("ellipses, polygons and lines equal their definitions") {
    Random random(61);
    for (int round = 0; round < 150; ++round) {
        const int w = random.between(0, 70), h = random.between(0, 70);
        REQUIRE(Bitmask::ellipse(w, h) == model::mask_where(w, h, [&](Vec2i p) {
                    const int u = (2 * p.x + 1 - w) * h, v = (2 * p.y + 1 - h) * w;
                    return u * u + v * v <= w * w * h * h;
                }));

        std::vector<Vec2i> corners(static_cast<std::size_t>(random.between(0, 7)));
        for (Vec2i& corner : corners) corner = random.inside({-10, -10, 100, 100});
        Bitmask drawn(80, 80);
        drawn.draw(Bitmask::polygon(corners));
        REQUIRE(drawn == model::mask_where(80, 80, [&](Vec2i p) {
                    bool inside = false;
                    for (std::size_t i = 0; i < corners.size(); ++i) {
                        const Vec2i a = corners[i], b = corners[(i + 1) % corners.size()];
                        const int side = (2 * (p.x - a.x) + 1) * (b.y - a.y) - (2 * (p.y - a.y) + 1) * (b.x - a.x);
                        if ((a.y <= p.y) != (b.y <= p.y) && (b.y > a.y ? side : -side) >= 0) inside = !inside;
                    }
                    return inside;
                }));

        const Vec2i from = random.inside({0, 0, 80, 80}),
                    along = round % 9 == 0 ? Vec2i{round % 2 * 30, 0} : random.within(40);
        const int thickness = random.between(1, 12);
        drawn.clear();
        drawn.draw(Bitmask::line(from, from + along, thickness));
        REQUIRE(drawn == model::mask_where(80, 80, [&](Vec2i p) {
                    const double shift = thickness % 2 == 0 ? 0.5 : 0, x = p.x - from.x + shift,
                                 y = p.y - from.y + shift;
                    const double t = std::clamp(
                        (x * along.x + y * along.y) / std::max(1, along.x * along.x + along.y * along.y), 0.0, 1.0);
                    return std::hypot(x - t * along.x, y - t * along.y) <= thickness / 2.0 + 1e-9;
                }));
    }
    CHECK_THROWS_WITH(Bitmask::line({INT_MIN, 0}, {INT_MAX, 0}), mentions("above the limit"));
    CHECK_THROWS_WITH(Bitmask::polygon({{0, 0}, {70000, 0}, {0, 5}}), mentions("above the limit"));
}

TEST_CASE("a sheet is cut by margin and spacing, and empty cells keep their index") {
    const Bitmask sheet = Bitmask::from_ascii({"#######", //
                                               "##.#..#", //
                                               "#######", //
                                               "#.#####", //
                                               "#######"});
    CHECK(slice_sheet(sheet, {2, 1, 1, 1}) ==
          std::vector{Bitmask::from_ascii("#."), Bitmask(2, 1), Bitmask::from_ascii(".#"), Bitmask::box(2, 1)});
    CHECK(slice_sheet(sheet, {5, 5}).size() == 1);
    CHECK(slice_sheet(sheet, {.frame_width = 5, .frame_height = 5, .columns = 2})[1].bounds() == Rect{0, 0, 2, 5});
    CHECK_THROWS_WITH(slice_sheet(sheet, {0, 1}), mentions("frame_width 0"));
    CHECK_THROWS_WITH(slice_sheet(sheet, {32, 32}), mentions("holds 0 frames"));
}

TEST_CASE("a sheet that is one pixel short has its last frame padded") {
    const std::vector<std::uint8_t> opaque(std::size_t{1691} * 189, 255);
    const std::vector<Bitmask> frames =
        slice_sheet(ImageView{opaque.data(), 1691, 189, 0, PixelFormat::alpha}, {282, 189});
    REQUIRE(frames.size() == 6);
    CHECK(frames[5].width() == 282);
    CHECK(frames[5].bounds() == Rect{0, 0, 281, 189});
    if (const auto smasher = art_image("sheets", "pingus-smasher"))
        CHECK(slice_sheet(smasher->view(), {282, 189}).size() == 6);
    if (const auto smoke = art_image("sprites", "supertux-smoke"))
        CHECK_FALSE(Bitmask::from_alpha(smoke->view()).any());
}

TEST_CASE("a triangle tile lands exactly in all 8 flips and turns") {
    const auto in_tile = [](Vec2i p) { return 2 * p.x < p.y; };
    for (const int side : {8, 33}) {
        const std::array tileset{Bitmask(), model::mask_where(side, side, in_tile).centered()};
        for (std::uint32_t flags = 0; flags < 16; ++flags) {
            const std::array<std::uint32_t, 4> ids{0, flags << 28, 1, flags << 28 | 2};
            CHECK(from_tile_map({ids, 2, 2, side, side}, tileset).value() ==
                  model::mask_where(2 * side, 2 * side, [&](Vec2i p) {
                      if (p.x < side || p.y < side) return false;
                      p = {(flags & 8) != 0 ? 2 * side - 1 - p.x : p.x - side,
                           (flags & 4) != 0 ? 2 * side - 1 - p.y : p.y - side};
                      return in_tile((flags & 2) != 0 ? Vec2i{p.y, p.x} : p);
                  }));
        }
    }
}

TEST_CASE("an oversized tile anchors bottom left, and a wrong map is an error") {
    const std::array tileset{Bitmask::box(6, 7)};
    std::array<std::uint32_t, 6> ids{0, 0, 0, 0, 1, 0};
    CHECK(from_tile_map({ids, 3, 2, 4, 4}, tileset)->bounds() == Rect{4, 1, 6, 7});
    ids[5] = TileMap::flip_x | 2;
    CHECK_THAT(from_tile_map({ids, 3, 2, 4, 4}, tileset).error().message, mentions("column 2, row 1 has tile ID 2"));
    CHECK_THAT(from_tile_map({ids, 3, 3, 4, 4}, tileset).error().message, mentions("6 IDs for 3x3 cells"));
    CHECK_THAT(from_tile_map({ids, 3, 2, 40000, 4}, tileset).error().message, mentions("above the limit"));
}
