#pragma once
// A Crowd as other broad phases play it.

#include "crowd.hpp"
#include "support/pygame.hpp"

#include <chrono>

#ifdef PIXHIT_PEER_PYGAME
namespace bench {

// What the peers share: the bodies, and pygame as the narrow phase.
struct PeerCrowd {
    struct Sprite {
        Vec2i position, size;
        const bitmask_t* mask = nullptr;
    };
    struct Body : Sprite {
        Crowd::Member member;
    };
    std::vector<PygameMask> masks;
    std::vector<Body> bodies;
    std::uint64_t pairs = 0;

    explicit PeerCrowd(const Crowd& crowd) {
        for (const Bitmask& shape : crowd.shapes) masks.push_back(to_pygame(shape));
        for (const Crowd::Member& m : crowd.members)
            bodies.push_back(
                {{m.start, {crowd.shapes[m.shape].width(), crowd.shapes[m.shape].height()}, masks[m.shape].get()}, m});
    }
    void test(const Sprite& a, const Sprite& b) {
        const Vec2i d = b.position - a.position;
        if (d.x < a.size.x && d.y < a.size.y && -d.x < b.size.x && -d.y < b.size.y &&
            bitmask_overlap(a.mask, b.mask, d.x, d.y) != 0)
            ++pairs;
    }
};

// Tries each setting, and keeps the fastest.
Batch best_of(const auto& settings, auto make) {
    Batch best;
    auto least = std::chrono::steady_clock::duration::max();
    for (const auto& setting : settings) {
        const Batch batch = make(setting);
        for (int round = 0; round < 2; ++round) {
            const auto start = std::chrono::steady_clock::now();
            batch();
            const auto took = std::chrono::steady_clock::now() - start;
            if (took < least) best = batch;
            least = std::min(least, took);
        }
    }
    return best;
}

} // namespace bench
#endif
