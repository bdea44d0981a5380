#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"

#include <map>
#include <set>

namespace {

// A list of objects, searched pixel by pixel.
struct ListGrid {
    struct Object {
        Bitmask shape;
        Vec2i position;
        int layer = 0;
    };
    Rect field;
    std::map<int, Object> objects;

    int owner_at(Vec2i pixel, int layer) const {
        for (const auto& [id, object] : objects) {
            if (object.layer == layer && model::covers(object.shape.at(object.position), pixel)) return id;
        }
        return -1;
    }

    std::pair<Refusal, int> put(int id, const Object& object) {
        const std::vector<Vec2i> pixels = model::pixels(object.shape.at(object.position));
        for (const Vec2i pixel : pixels) {
            if (!field.contains(pixel)) return {Refusal::outside, -1};
        }
        for (const Vec2i pixel : pixels) {
            const int owner = owner_at(pixel, object.layer);
            if (owner != -1 && owner != id) return {Refusal::blocked, owner};
        }
        objects[id] = object;
        return {Refusal::none, -1};
    }
};

using SignedGrid = OccupancyGrid<std::int16_t, -1>;
constexpr std::array<int, 3> tried_layers{0, 1, 31};

void check_same(const SignedGrid& grid, const ListGrid& list, Placed query) {
    std::set<std::int16_t> under;
    int wrong_pixels = 0;
    for (Vec2i p{-1, -1}; p.y <= list.field.h; ++p.y) {
        for (p.x = -1; p.x <= list.field.w; ++p.x) {
            int top = -1;
            for (const int layer : tried_layers) {
                const int owner = list.owner_at(p, layer);
                wrong_pixels += grid.owner_at(p, layer) != owner ? 1 : 0;
                if (owner == -1) continue;
                top = owner;
                if (model::covers(query, p)) under.insert(static_cast<std::int16_t>(owner));
            }
            wrong_pixels += grid.owner_at(p) != top ? 1 : 0;
        }
    }
    REQUIRE(wrong_pixels == 0);
    REQUIRE(grid.owners_under(query) == std::vector(under.begin(), under.end()));
}

template <class Id>
void check_flyer_memory(int layers) {
    OccupancyGrid<Id> grid(4096, 2048);
    const std::size_t vacant = grid.memory_bytes(), allowed = std::size_t{4096} * 2048 * sizeof(Id) * 12 / 10;
    const Bitmask flyer = Bitmask::box(24, 24);
    Random random(21);
    for (int id = 1; id <= 200;)
        id += grid.place(id, flyer.at(random.inside({0, 0, 4072, 2024})), 1 + id % layers) ? 1 : 0;
    CHECK(grid.memory_bytes() <= allowed);
    for (int i = 0; i < 4000; ++i) grid.move(1 + i % 200, random.inside({0, 0, 4072, 2024}));
    CHECK(grid.memory_bytes() <= allowed);
    grid.clear();
    CHECK(grid.memory_bytes() < vacant + 8192);
}

} // namespace

TEST_CASE("a 2x2 object at (9, 9) of a 15x15 field holds indices 144, 145, 159 and 160") {
    OccupancyGrid<int, -1> grid(15, 15);
    REQUIRE(grid.place(0, Rect{9, 9, 2, 2}));
    std::vector<std::size_t> held;
    for (std::size_t i = 0; i < grid.cells().size(); ++i) {
        if (grid.cells()[i] == 0) held.push_back(i);
    }
    CHECK(held == std::vector<std::size_t>{144, 145, 159, 160});
    CHECK(grid.index({10, 10}) == 160);
    CHECK(grid.can_place(Rect{0, 0, 10, 10}).reason == Refusal::blocked);
    CHECK(grid.can_place(Rect{0, 0, 9, 15}));
    CHECK(grid.can_place(Rect{0, 0, 16, 15}).reason == Refusal::outside);
}

TEST_CASE("an aircraft leaves no ghost on the unit below it") {
    OccupancyGrid<> grid(100, 100);
    const Bitmask unit = Bitmask::circle(30);
    REQUIRE(grid.place(1, unit.at({20, 20})));
    REQUIRE(grid.place(2, unit.at({0, 0}), 1));
    REQUIRE(grid.move(2, {25, 25}));
    CHECK(grid.owner_at({40, 40}) == 2);
    CHECK(grid.owners_under(unit.at({22, 22}), 0) == std::vector<std::uint16_t>{1});
    CHECK(grid.remove(2));
    CHECK_FALSE(grid.remove(2));
    CHECK(model::mask_where(30, 30, [&](Vec2i p) { return grid.owner_at(p + Vec2i{20, 20}) == 1; }) == unit);
}

TEST_CASE("the grid equals a list of objects through random changes, and so does an earlier copy") {
    on_every_kernel([] {
        Random random(20);
        ListGrid list{{0, 0, 101, 70}, {}}, earlier_list = list;
        SignedGrid grid(101, 70), earlier = grid;
        for (int step = 1; step <= 900; ++step) {
            const int id = random.between(0, 14);
            const bool known = list.objects.contains(id);
            ListGrid::Object object =
                known ? list.objects[id]
                      : ListGrid::Object{random.pivoted_mask(40), random.inside(list.field), random.pick(tried_layers)};
            Placement<std::int16_t> answer;
            if (!known) {
                answer = grid.place(id, object.shape.at(object.position), object.layer);
            } else if (random.one_in(10)) {
                REQUIRE(grid.remove(id));
                list.objects.erase(id);
                continue;
            } else if (random.one_in(5)) {
                answer = grid.reshape(id, object.shape = random.pivoted_mask(40));
            } else {
                answer = grid.move(id, object.position += random.within(random.one_in(4) ? 60 : 3));
            }
            REQUIRE(std::pair<Refusal, int>(answer.reason, answer.blocker) == list.put(id, object));
            if (step % 300 != 0) continue;
            check_same(grid, list, random.mask(90).at(random.within(20)));
            check_same(earlier, earlier_list, Bitmask::box(101, 70));
            earlier = grid;
            earlier_list = list;
        }
    });
}

TEST_CASE("200 flyers stay within 1.2 times one dense layer") {
    check_flyer_memory<std::uint8_t>(1);
    check_flyer_memory<std::uint16_t>(1);
    check_flyer_memory<std::uint16_t>(31);
}

TEST_CASE("misuse of the grid is named and changes nothing") {
    OccupancyGrid<> grid(10, 10);
    const Bitmask dot = Bitmask::box(1, 1);
    REQUIRE(grid.place(1, dot));
    CHECK_THROWS_WITH(grid.move(65537, {2, 2}), mentions("65537 does not fit"));
    CHECK_THROWS_WITH(grid.remove(-65535), mentions("does not fit"));
    CHECK_THROWS_WITH(grid.place(0, dot.at({2, 2})), mentions("means empty"));
    CHECK_THROWS_WITH(grid.place(1, dot.at({2, 2})), mentions("already placed"));
    CHECK_THROWS_WITH(grid.move(2, {2, 2}), mentions("not in the grid"));
    CHECK_THROWS_WITH(grid.place(2, dot, 32), mentions("layer 32"));
    CHECK_THROWS_WITH(grid.index({10, 0}), mentions("outside"));
    CHECK_THROWS_WITH(OccupancyGrid<>(70000, 1), mentions("limit"));
    CHECK(grid.move(1, {INT_MAX, INT_MIN}).reason == Refusal::outside);
    CHECK(grid.size() == 1);
    CHECK(grid.owner_at({0, 0}) == 1);
}
