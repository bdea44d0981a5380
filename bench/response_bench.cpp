#include "harness.hpp"
#include "scenes.hpp"
#include "support/pygame.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <numbers>

namespace bench {
namespace {

struct Shot {
    Vec2i start, motion;
};

// From free positions, in any direction, and ending inside the level.
std::vector<Shot> shots(const Bitmask& shape, const Bitmask& terrain, int length, std::size_t count) {
    Random random(8);
    const Rect area = positions_inside(shape, terrain);
    std::vector<Shot> all;
    while (all.size() < count) {
        const double angle = random.between(0, 35999) * std::numbers::pi / 18000;
        const Shot shot{random.inside(area),
                        {static_cast<int>(length * std::cos(angle)), static_cast<int>(length * std::sin(angle))}};
        if (area.contains(shot.start + shot.motion) && !overlaps(shape.at(shot.start), terrain)) all.push_back(shot);
    }
    return all;
}

// The same path as sweep(), one test a pixel. It finds no normal, which favours it.
template <class IsBlocked>
std::int64_t walk_pixels(Shot shot, IsBlocked is_blocked) {
    const int across = std::abs(shot.motion.x), down = std::abs(shot.motion.y);
    const int step_x = shot.motion.x < 0 ? -1 : 1, step_y = shot.motion.y < 0 ? -1 : 1;
    auto [x, y] = shot.start;
    for (int left = across + down, lead = down - across; left > 0;) {
        const int move_x = static_cast<int>(lead <= 0), move_y = static_cast<int>(lead >= 0);
        const int next_x = x + (step_x & -move_x), next_y = y + (step_y & -move_y);
        if (is_blocked(next_x, next_y) || (lead == 0 && is_blocked(next_x, y) && is_blocked(x, next_y)))
            return as_answer({x, y});
        x = next_x;
        y = next_y;
        lead += (2 * down & -move_x) - (2 * across & -move_y);
        left -= move_x + move_y;
    }
    return -1;
}

std::int64_t hit_answer(const std::optional<Hit>& hit) {
    benchmark::DoNotOptimize(hit); // or the compiler could drop the normal
    return hit ? as_answer(hit->position) : -1;
}

template <class MakeCase>
std::vector<Case> for_small_sprites(MakeCase make) {
    std::vector<Case> cases;
    for (const Art& sprite : up_to(64, sprites())) cases.push_back(make(sprite, terrain_for(cases.size()).mask));
    return cases;
}

Case separate_case(const Art& sprite, const Bitmask& terrain) {
    // Equally many at each depth from 1 to 16.
    constexpr int each = 60;
    std::vector<Vec2i> sunk;
    std::array<int, 17> found{each};
    Random random(9);
    for (int tries = 0; tries < 3'000'000 && std::ssize(sunk) < std::ptrdiff_t{16} * each; ++tries) {
        const Vec2i p = random.inside(positions_inside(sprite.mask, terrain));
        const Vec2i out = separate(sprite.mask.at(p), terrain).value_or(Vec2i{});
        if (found[static_cast<std::size_t>(std::ceil(std::hypot(out.x, out.y)))]++ < each) sunk.push_back(p);
    }
    Case result{
        sprite.name,
        static_cast<double>(sunk.size()),
        over(sunk, [mask = sprite.mask, terrain](Vec2i p) { return as_answer(separate(mask.at(p), terrain).value()); }),
        {}};
#ifdef PIXHIT_PEER_PYGAME
    std::vector<Vec2i> spiral;
    for (int i = 0; i < 33 * 33; ++i) spiral.push_back({i % 33 - 16, i / 33 - 16});
    std::ranges::stable_sort(spiral, {}, [](Vec2i v) { return v.x * v.x + v.y * v.y; });
    result.peer = over(sunk, [spiral, mask = to_pygame(sprite.mask), solid = to_pygame(terrain)](Vec2i p) {
        return as_answer(*std::ranges::find_if(
            spiral, [&](Vec2i by) { return bitmask_overlap(solid.get(), mask.get(), p.x + by.x, p.y + by.y) == 0; }));
    });
#endif
    return result;
}

std::int64_t contact_answer(const CrossContact& c) {
    return as_answer({c.top * 9 + c.bottom, c.left * 9 + c.right}) * 4 + (c.ambiguous ? 2 : 0) + (c.push ? 1 : 0);
}

// The default cross, on a level with a byte for each pixel. Its inner loops have no branch, so they are vectorised.
class PixelCross {
public:
    static constexpr int side = 32, arm = 8;

    explicit PixelCross(const Bitmask& level) : width_(level.width()) {
        for (Vec2i p; p.y < level.height(); ++p.y) {
            for (p.x = 0; p.x < level.width(); ++p.x) pixels_.push_back(level.get(p) ? 1 : 0);
        }
    }

    CrossContact contact(Vec2i at) const {
        CrossContact found;
        for (int depth = 1; depth <= arm; ++depth) {
            if (any_in<side - 2 * arm, 1>(at + Vec2i{arm, depth - 1})) found.top = depth;
            if (any_in<side - 2 * arm, 1>(at + Vec2i{arm, side - depth})) found.bottom = depth;
            if (any_in<1, side - 2 * arm>(at + Vec2i{depth - 1, arm})) found.left = depth;
            if (any_in<1, side - 2 * arm>(at + Vec2i{side - depth, arm})) found.right = depth;
        }
        found.ambiguous = (found.top > 0 && found.bottom > 0) || (found.left > 0 && found.right > 0) ||
                          any_in<side - 2 * arm, side - 2 * arm>(at + Vec2i{arm, arm});
        const Vec2i push{found.left - found.right, found.top - found.bottom};
        if (!found.ambiguous && (push == Vec2i{} || is_free(at + push))) found.push = push;
        return found;
    }

private:
    bool is_free(Vec2i at) const {
        return !any_in<side, side - 2 * arm>(at + Vec2i{0, arm}) && !any_in<side - 2 * arm, side>(at + Vec2i{arm, 0});
    }
    template <int Width, int Height>
    bool any_in(Vec2i corner) const {
        const std::uint8_t* row = pixels_.data() + corner.y * width_ + corner.x;
        std::uint8_t seen = 0;
        for (int y = 0; y < Height; ++y, row += width_) {
            for (int x = 0; x < Width; ++x) seen |= row[x];
        }
        return seen != 0;
    }

    std::ptrdiff_t width_;
    std::vector<std::uint8_t> pixels_;
};

// The cross has run 1 to 4 pixels into the ground. The peer has no search, so these are places where the depths free
// it.
std::vector<Case> cross_cases() {
    const CrossMask cross;
    std::vector<Case> cases;
    for (const auto& [name, terrain] : terrains()) {
        const PixelCross peer(terrain);
        const Rect area{16, 16, terrain.width() - 64, terrain.height() - 64};
        Random random(10);
        std::vector<Vec2i> sunk;
        while (sunk.size() < position_count) {
            const Vec2i p = random.inside(area);
            if (!overlaps(cross.mask().at(p), terrain)) continue;
            const Vec2i push = cross.contact(p, terrain, 0).push.value_or(Vec2i{});
            if (push != Vec2i{} && std::max(std::abs(push.x), std::abs(push.y)) <= 4) sunk.push_back(p);
        }
        cases.push_back(
            {name, position_count,
             over(sunk, [cross, solid = terrain](Vec2i p) { return contact_answer(cross.contact(p, solid)); }),
             over(sunk, [peer](Vec2i p) { return contact_answer(peer.contact(p)); })});
    }
    return cases;
}

Case sweep_case(const Art& sprite, const Bitmask& terrain) {
    const std::vector<Shot> all = shots(sprite.mask, terrain, 256, 2000);
    Case result{sprite.name,
                static_cast<double>(all.size()),
                over(all, [mask = sprite.mask,
                           terrain](Shot s) { return hit_answer(sweep(mask.at(s.start), s.motion, terrain)); }),
                {}};
#ifdef PIXHIT_PEER_PYGAME
    result.peer = over(all, [mask = to_pygame(sprite.mask), solid = to_pygame(terrain)](Shot s) {
        return walk_pixels(s, [&](int x, int y) { return bitmask_overlap(solid.get(), mask.get(), x, y) != 0; });
    });
#endif
    return result;
}

std::vector<Case> raycast_cases() {
    std::vector<Case> cases;
    for (const auto& [name, terrain] : terrains()) {
        const std::vector<Shot> all = shots(Bitmask::box(1, 1), terrain, 1000, position_count);
        cases.push_back(
            {name, position_count,
             over(all, [solid = terrain](Shot s) { return hit_answer(raycast(s.start, s.start + s.motion, solid)); }),
             // The rays stay inside the level, so the walk reads its bits with no bounds check.
             over(all, [&plane = detail::plane_of(terrain)](Shot s) {
                 return walk_pixels(s, [&](int x, int y) { return plane.bit(x, y); });
             })});
    }
    return cases;
}

// The convolution is slow, so each terrain gets one sprite, from across the sizes.
std::vector<Case> clearance_cases() {
    std::vector<Case> cases;
    const std::vector<Art> shapes = up_to(64, sprites());
    for (const Art& level : terrains()) {
        const Art& sprite = shapes[(2 * cases.size() + 1) * shapes.size() / (2 * terrains().size())];
        const Bitmask shape = sprite.mask, terrain = level.mask;
        const Rect area{1 - shape.width(), 1 - shape.height(), terrain.width() + shape.width() - 1,
                        terrain.height() + shape.height() - 1};
        cases.push_back({sprite.name + " on " + level.name,
                         1,
                         [=] { return static_cast<std::uint64_t>(clearance(shape, terrain, area).count()); },
                         {}});
#ifdef PIXHIT_PEER_PYGAME
        cases.back().peer = [area, mask = to_pygame(shape), solid = to_pygame(terrain)] {
            const PygameMask blocked = blank_pygame_mask(area.w, area.h);
            bitmask_convolve(solid.get(), mask.get(), blocked.get(), 0, 0);
            return static_cast<std::uint64_t>(std::int64_t{area.w} * area.h - bitmask_count(blocked.get()));
        };
#endif
    }
    return cases;
}

} // namespace

void add_response_rows() {
    rows().push_back({"cross", "`CrossMask::contact`, sunk 1 to 4 pixels", "the same, pixel by pixel", cross_cases});
    rows().push_back({"separate", "`separate`, sunk 1 to 16 pixels", "a nearest-first spiral of pygame tests",
                      [] { return for_small_sprites(separate_case); }});
    rows().push_back(
        {"sweep", "`sweep`, 256 pixels", "a pygame test at each pixel", [] { return for_small_sprites(sweep_case); }});
    rows().push_back({"raycast", "`raycast`, 1,000 pixels", "a per-pixel walk", raycast_cases});
    rows().push_back({"clearance", "`clearance`, whole level", "pygame's `bitmask_convolve`", clearance_cases});
}

} // namespace bench
