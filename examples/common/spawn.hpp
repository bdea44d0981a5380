#pragma once
// Finding a place to stand in a level that we know nothing about.

#include <pixhit/pixhit.hpp>

#include <stdexcept>

// The position nearest to `wanted` where `shape` fits and has level ground under it, no lower than `lowest`.
inline pixhit::Vec2i standing_place(const pixhit::Bitmask& shape, const pixhit::Bitmask& level, pixhit::Vec2i wanted,
                                    int lowest, const std::string& level_name = "") {
    using namespace pixhit;
    const Bitmask fits = clearance(shape, level, {0, 0, level.width(), level.height()});
    Bitmask stands = fits;
    stands.erase(fits.at({0, -1}));
    for (const int aside : {-5, 5}) stands.erase(fits.at({aside, -3}));
    stands.fill({0, lowest, level.width(), level.height()}, false);
    stands.fill({0, level.height() - 3, level.width(), 3}, false);
    std::optional<Vec2i> best;
    const auto distance = [&](Vec2i p) { return std::abs(p.x - wanted.x) + std::abs(p.y - wanted.y); };
    for (const Patch& ledge : components(stands, Connectivity::eight, 4)) {
        for (int x = 0; x < ledge.mask.width(); x += 4) {
            const Vec2i top = ledge.position + Vec2i{x, -1};
            const auto hit = raycast(top, top + Vec2i{0, ledge.mask.height()}, ledge.mask.at(ledge.position));
            if (hit && (!best || distance(hit->pixel) < distance(*best))) best = hit->pixel;
        }
    }
    if (!best)
        throw std::runtime_error(level_name +
                                 ": the level has no ground to stand on; draw it opaque on a transparent sky");
    return *best;
}
