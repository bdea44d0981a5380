#include "support/catch.hpp"

namespace {

// What `draw` paints on a clear 5x3 canvas whose camera is at (10, 20).
template <class Draw>
Bitmask painted(Draw draw) {
    std::vector<std::uint8_t> bytes(60);
    draw(Canvas{bytes.data(), 5, 3, 0, {10, 20}});
    return Bitmask::from_alpha({bytes.data(), 5, 3}, 0);
}

} // namespace

TEST_CASE("debug drawing follows the camera and clips") {
    const Bitmask box = Bitmask::box(50, 50);
    CHECK(painted([&](const Canvas& c) {
              draw_mask(c, box.at({13, 21}), {});
          }) == Bitmask::from_ascii({".....", "...##", "...##"}));
    CHECK(painted([&](const Canvas& c) {
              draw_outline(c, box.at({13, 21}), {});
          }) == Bitmask::from_ascii({".....", "...##", "...#."}));
    CHECK(painted([&](const Canvas& c) {
              draw_overlap(c, box.at({12, 0}), box.at({-36, 21}));
          }) == Bitmask::from_ascii({".....", "..##.", "..##."}));
    CHECK(painted([](const Canvas& c) {
              draw_line(c, {INT_MAX, 21}, {INT_MIN, 21}, {});
          }) == Bitmask::from_ascii({".....", "#####", "....."}));
    CHECK(painted([](const Canvas& c) {
              draw_hit(c, {{}, {10, 21}, {1, 0}, false, 0, {}});
          }) == Bitmask::from_ascii({"##...", "#####", "##..."}));
    CHECK(painted([](const Canvas& c) {
              draw_contact(c, CrossMask(), {4, 20}, {.top = 2, .push = {}});
          }) == Bitmask::from_ascii({"..###", "..###", "..#.."}));
    CHECK_THROWS_WITH(draw_mask({nullptr, 2, 2}, box, {}), mentions("null"));
}

TEST_CASE("debug drawing blends, and colours a grid by owner") {
    std::array<std::uint8_t, 8> bytes{0, 0, 200, 255, 0, 0, 200, 255};
    const ImageView view{bytes.data(), 2, 1};
    draw_mask({bytes.data(), 2, 1}, Bitmask::box(1, 1), {255, 0, 0, 51});
    CHECK(view.at({0, 0}) == Color{51, 0, 160, 255});
    OccupancyGrid<> grid(2, 1);
    grid.place(7, Rect{1, 0, 1, 1});
    draw_owners({bytes.data(), 2, 1}, grid);
    CHECK(view.at({0, 0}) == Color{51, 0, 160, 255});
    CHECK(view.at({1, 0}) == color_of_id(7));
}
