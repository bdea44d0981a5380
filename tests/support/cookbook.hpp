#pragma once
// The code of docs/cookbook.md, and the scenes that its tests share.

#include "art.hpp"
#include "catch.hpp"
#include "scenes.hpp"

// The page's own includes, which would not work inside a namespace.
#include <pixhit/resolve/tether.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

namespace cookbook {

#include "recipes.inc"

#ifdef PIXHIT_TEST_SANITIZED
inline constexpr bool thorough = false;
#else
inline constexpr bool thorough = true;
#endif
inline constexpr int runs_on_each_ground = thorough ? 24 : 2;

// A world that is drawn facing right, and mirrored about x = 0 if `way` is -1.
struct Sided {
    int way;
    World world{Terrain(Bitmask(1000, 400), {-500, -100})};

    Sided(int facing, std::initializer_list<Rect> blocks) : way(facing) {
        for (const Rect block : blocks) fill(block);
    }
    Rect area(Rect r) const { return way > 0 ? r : Rect{-r.x - r.w, r.y, r.w, r.h}; }
    Vec2i pixel(Vec2i p) const { return way > 0 ? p : Vec2i{-1 - p.x, p.y}; }
    void fill(Rect r, int material = 0) { add_ground(world, area(r), material); }
    // `corner` is the bottom-left corner of the shape as drawn, wherever its pivot is.
    BodyId add(const Bitmask& shape, Vec2i corner, BodyDef def = {}) {
        const Rect place = area({corner.x, corner.y - shape.height(), shape.width(), shape.height()});
        def.shape = way > 0 ? shape : shape.flipped_x();
        def.position = Vec2i{place.x, place.y} + shape.pivot();
        return world.add(def);
    }
    Rect box(BodyId id) const { return area(box_of(world.placed(id))); }
    int feet(BodyId id) const { return box(id).y + box(id).h; }
};

// Each has another size, and they have their pivots in three places.
template <class Test>
void for_each_hero(Test test) {
    for (const Bitmask& shape : {standing(Bitmask::box(8, 16)), standing(Bitmask::box(12, 12)), Bitmask::box(9, 14),
                                 standing(Bitmask::box(14, 14)), Bitmask::ellipse(13, 30).centered()}) {
        if (!thorough && shape.width() != 13) continue;
        for (const int way : {1, -1}) {
            CAPTURE(shape.width(), shape.height(), way);
            test(shape, way);
        }
    }
}

// Generated terrains, and real ones if there is art.
inline const std::vector<Art>& rough_grounds() {
    static const std::vector<Art> all = [] {
        std::vector<Art> grounds = art_terrains();
        for (std::uint32_t seed = 1; seed <= (thorough ? 4U : 2U); ++seed)
            grounds.push_back({"generated", Random(seed).terrain(900, 300)});
        return grounds;
    }();
    return all;
}

// Where a shape lies on the ground with air above it.
inline std::optional<Vec2i> resting_place(const Bitmask& ground, const Bitmask& shape, Random& random) {
    for (int tries = 0; tries < 200; ++tries) {
        const Vec2i from = random.inside({100, 0, ground.width() - 200, ground.height()});
        const std::optional<Hit> hit = sweep(shape.at(from), {0, 300}, ground);
        if (hit && hit->steps_done > 30) return hit->position;
    }
    return std::nullopt;
}

// Calls `play(world, start, random)` many times on each ground, every other time with that mirrored.
template <class Play>
void on_rough_ground(const Bitmask& shape, Play play) {
    Random random(30);
    for (const Art& ground : rough_grounds()) {
        for (const Bitmask& mask : {ground.mask, ground.mask.flipped_x()}) {
            const Terrain terrain(mask);
            for (int run = 0; run < runs_on_each_ground / 2; ++run) {
                const std::optional<Vec2i> start = resting_place(mask, shape, random);
                CAPTURE(ground.name, run, start, shape.width(), shape.height());
                World world(terrain);
                if (start) play(world, *start, random);
            }
        }
    }
}

inline bool is_free(const World& world, BodyId id) { return !world.overlaps(world.placed(id), world.filter_of(id)); }

} // namespace cookbook
