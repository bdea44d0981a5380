#pragma once
// Seeded inputs for tests and benchmarks. The standard distributions differ between libraries, so they are not used.
// Draw at most once in a call's arguments or round an operator: compilers order those differently.

#include <pixhit/pixhit.hpp>

#include <cstdint>
#include <random>

class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    // Both ends included.
    int between(int lowest, int highest) {
        const auto choices = static_cast<std::uint64_t>(std::int64_t{highest} - lowest + 1);
        return static_cast<int>(lowest + static_cast<std::int64_t>(engine_() % choices));
    }
    bool one_in(int choices) { return between(1, choices) == 1; }
    pixhit::Vec2i within(int reach) { return {between(-reach, reach), between(-reach, reach)}; }
    pixhit::Vec2i inside(pixhit::Rect r) { return {between(r.x, r.x + r.w - 1), between(r.y, r.y + r.h - 1)}; }
    template <class List>
    decltype(auto) pick(List& list) {
        return list[static_cast<std::size_t>(between(0, static_cast<int>(list.size()) - 1))];
    }

    // Dust, noise, a box or blobs: between them they make empty, full and mixed tiles. Built with set() alone.
    pixhit::Bitmask mask(int width, int height) {
        pixhit::Bitmask result(width, height);
        const int style = between(0, 4);
        const pixhit::Vec2i a{between(0, width), between(0, height)}, b{between(0, width), between(0, height)};
        const int reach = between(1, 1 + (width + height) / 4);
        const auto close_to = [&](pixhit::Vec2i d) { return d.x * d.x + d.y * d.y < reach * reach; };
        for (pixhit::Vec2i p; p.y < height; ++p.y) {
            for (p.x = 0; p.x < width; ++p.x) {
                result.set(p, style == 0   ? one_in(150)
                              : style == 1 ? one_in(3)
                                           : style == 2 || close_to(p - a) || close_to(p - b));
            }
        }
        return result;
    }
    pixhit::Bitmask mask(int largest_side) {
        const int width = between(1, largest_side);
        return mask(width, between(1, largest_side));
    }
    pixhit::Bitmask pivoted_mask(int largest_side) {
        const pixhit::Bitmask plain = mask(largest_side);
        return plain.with_pivot(within(10));
    }

    // Rolling ground with caves and floating rocks.
    pixhit::Bitmask terrain(int width, int height) {
        pixhit::Bitmask ground(width, height);
        for (int x = 0, level = height * 2 / 3; x < width; x += between(4, 16)) {
            level += between(-5, 5);
            ground.draw(pixhit::Bitmask::box(16, height).at({x, level}));
        }
        for (int i = 0; i < width * height / 9000; ++i) {
            const pixhit::Bitmask disc = pixhit::Bitmask::circle(between(6, 70)).centered();
            const pixhit::Vec2i where = inside({0, 0, width, height});
            i % 2 == 0 ? ground.draw(disc.at(where)) : ground.erase(disc.at(where));
        }
        return ground;
    }

private:
    std::mt19937 engine_;
};
