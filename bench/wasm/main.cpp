// The fastest kernel against the scalar one, for WebAssembly, where Google Benchmark is not packaged.

#include "support/random.hpp"

#include <chrono>
#include <cstdio>

int main() {
    using namespace pixhit;
    Random random(1);
    const Bitmask level = random.terrain(2048, 1024);
    std::vector<Vec2i> positions(10'000);
    for (Vec2i& p : positions) p = random.inside({-32, -32, 2080, 1056});
    const std::string_view fastest = active_kernel();

    const auto compare = [&](const char* name, auto work) {
        std::array<double, 2> seconds{1e9, 1e9};
        std::array<std::int64_t, 2> answers{};
        for (std::size_t round = 0; round < 20; ++round) {
            set_kernel(round % 2 == 0 ? "scalar" : fastest);
            const auto start = std::chrono::steady_clock::now();
            for (const int side : {16, 32, 48, 64, 128}) answers[round % 2] += work(Bitmask::circle(side));
            seconds[round % 2] = std::min(
                seconds[round % 2], std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
        std::printf("%s: %.2fx the scalar kernel\n", name, seconds[0] / seconds[1]);
        return answers[0] == answers[1];
    };
    const auto everywhere = [&](auto test) {
        return [&, test](const Bitmask& sprite) {
            std::int64_t total = 0;
            for (const Vec2i p : positions) total += test(sprite.at(p));
            return total;
        };
    };
    const bool agree =
        compare("overlaps", everywhere([&](Placed sprite) { return overlaps(sprite, level) ? 1 : 0; })) &&
        compare("overlap_area", everywhere([&](Placed sprite) { return overlap_area(sprite, level); })) &&
        compare("clearance", [&](const Bitmask& sprite) {
            return clearance(sprite, level, {0, 0, 2048, 1024}).count();
        });
    return agree ? 0 : 1;
}
