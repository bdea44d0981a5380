// Many threads query one const world, and edit their own copies of shared data. CI runs it under ThreadSanitizer.

#include "support/scenes.hpp"

#include <cstdio>
#include <thread>

namespace {

using namespace pixhit;
using detail::packed;

// It takes the last copies of `mask`, so whichever thread finishes last edits in place.
std::uint64_t work(const World& world, const Snapshot& snapshot, const ClearanceMap& map, Bitmask mask) {
    Random random(1);
    detail::Hasher hasher;
    const Bitmask ball = Bitmask::circle(12);
    World own;
    MoveContext context;
    const std::vector<BodyId> ids = world.bodies();
    for (int round = 0; round < 200; ++round) {
        const Vec2i at = random.inside(world.terrain().bounds());
        hasher.add(world.query_mask(ball.at(at)).size(), world.query_rect({at.x, at.y, 60, 60}).size(), world.hash(),
                   packed(world.raycast(at, {}).value_or(WorldHit{}).pixel),
                   packed(world.sweep(ball.at(at), {9, 90}).value_or(WorldHit{}).pixel),
                   packed(world.separate(ball.at(at)).push.value_or(Vec2i{})));
        hasher.add(packed(world.probe_move(context, random.pick(ids), at, {9, 20}).position));
        if (round % 20 == 0)
            hasher.add(PathFinder().find(map, at, {0, 30}).has_value(), FlowField(map, at).step({0, 30}).has_value());
        Bitmask copy = mask;
        copy.erase(ball.at(at));
        if (round == 100) mask = copy;
        if (round % 20 == 0) own.restore(round % 40 == 0 ? world.snapshot() : snapshot);
        play_frame(own, random);
        hasher.add(copy.count(), own.hash());
    }
    return hasher.value();
}

} // namespace

int main() {
    const World world = busy_world(1, 40);
    const Snapshot snapshot = World(world).snapshot(); // so that the threads race for the first of `world`
    const ClearanceMap map(Bitmask::circle(5), world.terrain().solid());
    const std::uint64_t expected = work(World(world), snapshot, map, Bitmask::circle(200));
    std::array<std::uint64_t, 6> results{};
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    Bitmask shared = Bitmask::circle(200);
    for (std::uint64_t& result : results)
        threads.emplace_back([&, mask = shared]() mutable { result = work(world, snapshot, map, std::move(mask)); });
    shared = {};
    for (std::thread& thread : threads) thread.join();
    const bool agree = std::count(results.begin(), results.end(), expected) == std::ssize(results);
    std::puts(agree ? "every thread gave the single-threaded answer" : "the threads disagree");
    return agree ? 0 : 1;
}
