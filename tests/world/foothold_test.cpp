// Where a shape stands on one-way pixels, against the rule followed pixel by pixel.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/calls/world_data.hpp>

namespace {

// The shape's top-left pixel is at (0, 0).
struct SlowFoothold {
    static constexpr int steepest = 4;

    const Bitmask& shape;
    Placed pixels;

    bool get(int x, int y) const { return pixels.mask->get(Vec2i{x, y} - pixels.position); }
    bool is_top(int x, int y) const { return get(x, y) && !get(x, y - 1); }

    std::optional<int> foot(int x) const {
        for (int y = shape.height() - 1; y >= 0; --y) {
            if (shape.get({x, y})) return y;
        }
        return std::nullopt;
    }

    std::optional<int> next_top(int x, int y, int way) const {
        int depth = 1;
        while (depth < steepest && get(x, y + depth)) ++depth;
        for (int next = y + depth; next >= y - steepest; --next) {
            if (is_top(x + way, next)) return next;
            if (next < y && !get(x + way, next)) break;
        }
        return std::nullopt;
    }

    bool passes_under(int x, int y, int way) const {
        const Rect box = shape.bounds();
        for (std::optional<int> top = next_top(x, y, way); top; top = next_top(x, *top, way)) {
            x += way;
            if (x < box.x || x >= box.x + box.w || *top < box.y - steepest || *top >= box.y + box.h + steepest) break;
            if (*top <= foot(x).value_or(INT_MIN)) return false;
        }
        return true;
    }

    std::optional<Vec2i> find(int side) const {
        for (int i = 0; i < shape.width(); ++i) {
            const int x = side < 0 ? i : shape.width() - 1 - i;
            const std::optional<int> y = foot(x);
            if (y && is_top(x, *y + 1) && passes_under(x, *y + 1, -1) && passes_under(x, *y + 1, 1))
                return Vec2i{x, *y + 1};
        }
        return std::nullopt;
    }
};

Vec2i in_world(detail::Frame frame, Vec2i own) { return detail::narrow(frame.to_world(detail::Pixels{own.x, own.y})); }

} // namespace

TEST_CASE("a foothold on one-way pixels is where the rule, followed pixel by pixel, puts it") {
    Random random(88);
    int found = 0, missed = 0;
    for (int round = 0; round < 200; ++round) {
        const Bitmask shape =
            (random.one_in(2) ? Bitmask::circle(random.between(1, 80)) : random.pivoted_mask(80)).with_pivot({});
        Bitmask pixels(120, 120);
        for (int i = 0; i < 12; ++i)
            pixels.draw(Bitmask::line(random.inside({0, 0, 120, 120}), random.inside({0, 0, 120, 120}))
                            .grown(random.between(0, 3))
                            .at({}));
        const detail::Frame frame(static_cast<unsigned>(round % 4));
        const Bitmask turned_shape = shape.turned(round % 4), turned_pixels = pixels.turned(round % 4);
        // Masks turn about a pixel's corner, and frames about its middle.
        const detail::Point shift = frame.from_world(detail::stamp_of(turned_shape.at({})).extent()).corner();
        for (int i = 0; i < 30; ++i) {
            const Vec2i at = random.inside({-60, -60, 60, 60});
            const int side = random.one_in(2) ? 1 : -1;
            const std::optional<Vec2i> expected = SlowFoothold{shape, pixels.at(at)}.find(side);
            const std::optional<detail::Pixels> got =
                detail::OneWayPixels(detail::stamp_of(turned_pixels.at(in_world(frame, at))), frame)
                    .foothold(detail::stamp_of(turned_shape.at({})), side);
            REQUIRE((got ? std::optional(Vec2i{got->x, got->y} - detail::narrow(shift)) : std::nullopt) == expected);
            ++(expected ? found : missed);
        }
    }
    CHECK(found > 500);
    CHECK(missed > 500);
}

TEST_CASE("one-way bodies hold a shape up as one picture of them all would") {
    Random random(89);
    int held_inside = 0, fell_inside = 0;
    for (int round = 0; round < 400; ++round) {
        const Bitmask shape =
            (random.one_in(3) ? Bitmask::circle(random.between(9, 40)) : random.pivoted_mask(40)).with_pivot({});
        const detail::Frame frame(static_cast<unsigned>(round % 4));
        World world;
        Bitmask picture(200, 200);
        for (int i = 0; i < 5; ++i) {
            const Bitmask part =
                random.one_in(5) ? random.mask(20) : Bitmask::box(random.between(1, 40), random.between(1, 6));
            const Vec2i at = random.inside({50, 50, 60, 60});
            picture.draw(part.at(at));
            world.add({.shape = part.turned(round % 4),
                       .position = in_world(frame, at),
                       .kind = BodyKind::solid,
                       .one_way = true});
        }
        const BodyId id = world.add({.shape = shape.turned(round % 4), .mover = {.up = detail::axes[round % 4]}});
        const detail::ObstacleSet obstacles(detail::WorldAccess::data(world).scene, id.index, nullptr);
        for (int i = 0; i < 100; ++i) {
            const Vec2i at = random.inside({30, 20, 90, 80});
            const bool is_inside = overlaps(shape.at(at), picture);
            const bool expected = is_inside ? SlowFoothold{shape, picture.at(-at)}.find(1).has_value()
                                            : overlaps(shape.at(at + Vec2i{0, 1}), picture);
            REQUIRE(obstacles.on_one_way({at.x, at.y}) == expected);
            if (is_inside) ++(expected ? held_inside : fell_inside);
        }
    }
    CHECK(held_inside > 200);
    CHECK(fell_inside > 2000);
}

TEST_CASE("one-way pixels reach the ground where a search of each pixel says so") {
    Random random(90);
    int reaching = 0, floating = 0;
    for (int round = 0; round < 600; ++round) {
        const int turns = round % 4;
        const Bitmask shape = Bitmask::box(random.between(1, 70), random.between(1, 70));
        Bitmask solid(120, 120), planks(120, 120);
        for (int i = 0; i < 60; ++i) {
            const Vec2i pixel = random.inside({0, 0, 120, 120});
            (i % 2 == 0 ? solid : planks).fill({pixel.x, pixel.y, 3, 1});
        }
        World world;
        world.add({.shape = solid.turned(turns), .kind = BodyKind::solid});
        world.add({.shape = planks.turned(turns), .kind = BodyKind::solid, .one_way = true});
        const BodyId id = world.add({.shape = shape.turned(turns), .mover = {.up = detail::axes[turns]}});
        const Vec2i at = random.inside({0, 0, 50, 50});
        bool expected = false;
        for (int y = shape.height() / 2; y <= shape.height(); ++y) {
            for (int x = 0; x < shape.width(); ++x) {
                const Vec2i p = at + Vec2i{x, y};
                expected |= planks.get(p) && (y >= shape.height() - 1 || solid.get(p + Vec2i{-1, 1}) ||
                                              solid.get(p + Vec2i{0, 1}) || solid.get(p + Vec2i{1, 1}));
            }
        }
        const detail::ObstacleSet obstacles(detail::WorldAccess::data(world).scene, id.index, nullptr);
        REQUIRE(obstacles.one_way_reaches_the_ground({at.x, at.y}) == expected);
        ++(expected ? reaching : floating);
    }
    CHECK(reaching > 60);
    CHECK(floating > 200);
}
