#pragma once
// Each case times a call at its usual size and at ten times that, and says how the job itself grows.

#include "support/random.hpp"

#include <pixhit/pixhit.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <functional>
#include <memory>
#include <string>

namespace growth {
using namespace pixhit;

using Call = std::function<void()>;

// The power of n that the job grows by.
enum Power { flat, linear, square };

// make(n) sets the case up, and gives the call to time.
inline void add(const std::string& name, int usual, Power power, const std::function<Call(int)>& make) {
    const auto run = [=](benchmark::State& state) {
        const auto size = static_cast<int>(state.range(0));
        const Call call = make(size);
        call();
        while (state.KeepRunning()) call();
        state.counters["job"] = std::pow(size, static_cast<int>(power));
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Arg(usual)->Arg(std::int64_t{10} * usual)->MinTime(0.01);
}

// The same in two steps, for when several cases share an input.
template <class Make, class Use>
void add(const std::string& name, int usual, Power power, Make make, Use use) {
    add(name, usual, power, [=](int size) -> Call {
        return [use, size, input = std::make_shared<decltype(make(size))>(make(size))] {
            if constexpr (std::is_void_v<decltype(use(*input, size))>)
                use(*input, size);
            else
                benchmark::DoNotOptimize(use(*input, size));
        };
    });
}

inline Bitmask noise(int width, int height) {
    Random random(1);
    Bitmask mask(width, height);
    for (int i = 0; i < width * height / 2; ++i) mask.set(random.inside({0, 0, width, height}));
    return mask;
}

// A corridor that winds to and fro.
inline Bitmask maze(int side) {
    Bitmask walls(side, side);
    for (int y = 8; y < side; y += 16) walls.fill({y % 32 == 8 ? 0 : 12, y, side - 12, 2});
    return walls;
}

void add_mask_cases();
void add_world_cases();
void add_mover_cases();
void add_navigation_cases();

} // namespace growth
