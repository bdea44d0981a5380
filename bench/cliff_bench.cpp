// Odd cases, each against the ordinary case of the same work. A ratio near 1 means that there is no cliff.

#include "harness.hpp"
#include "scenes.hpp"

#include <memory>

namespace bench {
namespace {

void add_cliff(const char* key, const char* work, const std::string& against, double items, Batch (*odd)(),
               Batch (*ordinary)()) {
    rows().push_back({std::string("cliff-") + key, work, "itself, " + against, [=]() -> std::vector<Case> {
                          return {{key, items, odd(), ordinary(), false}};
                      }});
}

// Moves every body to and fro.
Batch moving_all(const std::shared_ptr<World>& world, Vec2i motion, Vec2i gravity = {}) {
    return [=, ids = world->bodies()] {
        std::uint64_t checksum = 0;
        for (const int way : {1, -1}) {
            for (const BodyId id : ids)
                checksum = fold(checksum, as_answer(world->move(id, motion * way + gravity).position));
        }
        return checksum;
    };
}

template <int Spacing>
Batch blocking_crowd() {
    const auto world = std::make_shared<World>();
    const Bitmask unit = Bitmask::circle(16);
    for (int i = 0; i < 400; ++i)
        world->add({.shape = unit,
                    .position = Vec2i{i % 20, i / 20} * Spacing,
                    .blocked_by = layers::actor,
                    .mover = {MoveMode::top_down}});
    return moving_all(world, {1, 0});
}

template <bool Moves>
Batch sunk_circle() {
    const auto world = std::make_shared<World>(Terrain(Bitmask::box(2000, 300)));
    const Vec2i sunk{700, 30 - 512};
    return [=, id = world->add({Bitmask::circle(512)})] {
        world->set_position(id, sunk);
        return static_cast<std::uint64_t>(as_answer(
            Moves ? world->move(id, {}).position : *separate(world->placed(id), world->terrain().solid(), 32)));
    };
}

std::shared_ptr<World> crates_on_floor(int columns, int rows, int pitch) {
    auto world = std::make_shared<World>(Terrain(Bitmask::box(columns * pitch, 9)));
    const Bitmask crate = Bitmask::box(12, 12);
    for (int i = 0; i < columns * rows; ++i)
        world->add({crate,
                    {i % columns * pitch, -12 - i / columns * 12},
                    BodyKind::solid,
                    layers::solid,
                    layers::terrain | layers::solid});
    return world;
}

template <bool Carried>
Batch riders() {
    const auto world = std::make_shared<World>();
    const Bitmask rider = Bitmask::box(8, 16);
    for (int i = 0; i < 500; ++i) world->add({rider, {40 + 10 * i, -16}});
    Batch walking = moving_all(world, {1, 0}, {0, 1});
    const BodyId platform = world->add({Bitmask::box(5100, 8), {}, BodyKind::solid});
    if (!Carried) return walking;
    return [=] {
        return fold(static_cast<std::uint64_t>(world->move(platform, {30, 0}).position.x),
                    world->move(platform, {-30, 0}).position.x);
    };
}

// Bodies that all jump between two places each frame.
template <int Count, int Jump, bool WithSwept, bool WithOutlier>
Batch pair_frames() {
    const auto world = std::make_shared<World>();
    const Bitmask ball = Bitmask::circle(16);
    const std::vector<Vec2i> places = random_positions({0, 0, 9000, 9000}, Count + 1);
    for (int i = 0; i < Count; ++i) world->add({ball});
    const std::vector<BodyId> ids = world->bodies();
    if (WithSwept) world->add({.shape = ball, .position = {-500, -500}, .swept = true});
    if (WithOutlier) world->add({ball, {-limits::world, -limits::world}});
    return [=] {
        std::uint64_t pairs = 0;
        for (const std::size_t frame : {0U, 1U}) {
            for (std::size_t i = 0; i < ids.size(); ++i)
                world->set_position(ids[i], places[i + frame * Jump] + Vec2i{static_cast<int>(frame), 0});
            pairs += world->overlapping_pairs().size();
        }
        return pairs;
    };
}

std::shared_ptr<World> scattered(std::size_t count, int side) {
    auto world = std::make_shared<World>();
    const Bitmask ball = Bitmask::circle(8);
    world->reserve(count);
    for (const Vec2i p : random_positions({0, 0, side, side}, count)) world->add({ball, p});
    return world;
}

// About 8,000 hits in all.
template <int Parts>
Batch large_queries() {
    return [world = scattered(1'000'000, 100'000)] {
        std::uint64_t hits = 0;
        for (int part = 0; part < Parts; ++part)
            world->query_rect({0, part * 9000 / Parts, 9000, 9000 / Parts}, {}, [&](Target /*found*/) { ++hits; });
        return hits;
    };
}

template <bool ByBoxes>
Batch long_ray() {
    const auto world = scattered(10'000, 1'000'000);
    if (!ByBoxes) return [world] { return std::uint64_t{world->raycast({0, 0}, {1'000'000, 900'001}).has_value()}; };
    return [world, ids = world->bodies()] {
        std::uint64_t near_line = 0;
        for (const BodyId id : ids) {
            const Placed body = world->placed(id);
            near_line += std::abs(std::int64_t{body.position.x} * 900'001 - std::int64_t{body.position.y} * 1'000'000) <
                                 std::int64_t{body.mask->width()} * 2'000'000
                             ? 1U
                             : 0U;
        }
        return near_line;
    };
}

template <bool InWorld>
Batch terrain_rays() {
    const Bitmask& level = terrains()[0].mask;
    const Rect area{0, 0, level.width(), level.height()};
    return over(random_positions(area, 5000),
                [world = std::make_shared<World>(Terrain(level)), random = Random(5), area](Vec2i from) mutable {
                    const Vec2i to = random.inside(area);
                    return InWorld ? world->raycast(from, to).value_or(WorldHit{}).steps_done
                                   : raycast(from, to, world->terrain().solid()).value_or(Hit{}).steps_done;
                });
}

// Each frame carves and takes a snapshot, and every eighth goes back four.
template <int Width>
Batch rollback() {
    const auto world = std::make_shared<World>(Terrain(terrains()[0].mask.resized(Width, Width / 2)));
    world->terrain().fill_air(Bitmask::box(Width, Width / 8).at({0, Width * 3 / 8}),
                              world->terrain().add_material(materials::water));
    const auto ring = std::make_shared<std::array<Snapshot, 32>>();
    return over(random_positions({0, 0, Width, Width / 2}, 256),
                [=, crater = Bitmask::circle(60), frame = std::size_t{0}](Vec2i p) mutable {
                    if (world->terrain().carve(crater.at(p)).pixels == 0) world->terrain().fill(crater.at(p));
                    world->snapshot((*ring)[++frame % ring->size()]);
                    if (frame % 8 == 0) world->restore((*ring)[(frame - 4) % ring->size()]);
                    return std::int64_t{0};
                });
}

template <std::size_t Count>
Batch first_move() {
    return [world = scattered(Count, 100'000), next = 0U]() mutable {
        const BodyId id{next++ * 997 % static_cast<std::uint32_t>(Count), 1};
        return static_cast<std::uint64_t>(world->move(id, {1, 1}).position.x);
    };
}

template <bool Loads>
Batch full_mask() {
    constexpr int side = 16384;
    return [bytes = save(Bitmask::box(side, side))] {
        return static_cast<std::uint64_t>(Loads ? load_bitmask(bytes)->width() : Bitmask::box(side, side).width());
    };
}

template <int Side>
Batch refused_rectangle() {
    return [grid = OccupancyGrid<>(8, 8)]() mutable {
        return static_cast<std::uint64_t>(grid.place(1, Rect{0, 0, Side, Side}).reason);
    };
}

// 500 units each seek the nearest of 500 enemies within 300 pixels.
template <bool ByQuery>
Batch seeking() {
    const auto world = scattered(1000, 1500);
    std::vector<Vec2i> seekers;
    world->for_each_body([&](BodyId id) {
        id.index % 2 == 0 ? world->set_layer(id, layers::user) : seekers.push_back(world->position(id));
    });
    return over(seekers, [world, circle = Bitmask::circle(601).centered()](Vec2i from) {
        std::int64_t least = INT64_MAX;
        if (!ByQuery) return world->nearest(from, 300, {layers::user}).value_or(Nearest{}).distance_squared;
        world->query_mask(circle.at(from), {layers::user}, [&](Target found) {
            const Vec2i d = world->position(found.body) - from;
            least = std::min(least, dot(d, d));
        });
        return least;
    });
}

} // namespace

void add_cliff_rows() {
    add_cliff("rollback", "Carve, `snapshot` and at times `restore`, on 16384x8192", "on 4096x2048", 256,
              rollback<16384>, rollback<4096>);
    add_cliff("nearest", "`nearest`, 500 units within 300 pixels", "`query_mask` with a circle", 500, seeking<false>,
              seeking<true>);
    add_cliff("teleports", "Pairs as 20,000 bodies teleport, with a swept one apart", "without it", 40'000,
              pair_frames<20'000, 1, true, false>, pair_frames<20'000, 1, false, false>);
    add_cliff("outlier", "Pairs of 40,000 bodies, with one at the world's corner", "without it", 80'000,
              pair_frames<40'000, 0, false, true>, pair_frames<40'000, 0, false, false>);
    add_cliff("hits", "A query of 8,000 hits among 1,000,000 bodies, a hit", "16 queries of 500", 8000,
              large_queries<1>, large_queries<16>);
    add_cliff("long-ray", "A ray of 1,000,000 pixels past 10,000 bodies", "a test of each body's box", 1,
              long_ray<false>, long_ray<true>);
    add_cliff("world-ray", "`World::raycast` with no bodies", "the free `raycast`", 5000, terrain_rays<true>,
              terrain_rays<false>);
    add_cliff("first-move", "A body's first `move` among 1,000,000", "among 100,000", 1, first_move<1'000'000>,
              first_move<100'000>);
    add_cliff("load", "Loading a full 16384x16384 mask", "making a full one", 1, full_mask<true>, full_mask<false>);
    add_cliff("refusal", "A grid refuses a 40000x40000 rectangle", "a 9x9 one", 1, refused_rectangle<40000>,
              refused_rectangle<9>);
    add_cliff("heap", "400 bodies that block each other, added on one spot", "a free crowd", 800, blocking_crowd<0>,
              blocking_crowd<40>);
    add_cliff("sunk", "`move` of a 512-pixel circle sunk 30 pixels", "`separate`", 1, sunk_circle<true>,
              sunk_circle<false>);
    add_cliff(
        "resting", "1,600 crates at rest in a pile", "as many walking apart", 3200,
        [] {
            return moving_all(crates_on_floor(40, 40, 12), {}, {0, 1});
        },
        [] {
            return moving_all(crates_on_floor(1600, 1, 40), {1, 0}, {0, 1});
        });
    add_cliff(
        "resting-bounce", "`bounce` of a body at rest", "a walker's `move`", 3200,
        []() -> Batch {
            return [world = crates_on_floor(1600, 1, 40)]() mutable {
                std::uint64_t resting = 0;
                for (int frame = 0; frame < 2; ++frame)
                    world->for_each_body([&](BodyId id) {
                        resting += world->bounce(id, {}, {0, 0.25}).at_rest ? 1U : 0U;
                    });
                return resting;
            };
        },
        [] {
            return moving_all(crates_on_floor(1600, 1, 40), {1, 0}, {0, 1});
        });
    add_cliff("riders", "A platform carries 500 riders 30 pixels, a rider", "one `move` of a rider", 1000, riders<true>,
              riders<false>);
}

} // namespace bench
