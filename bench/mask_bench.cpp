#include "harness.hpp"
#include "scenes.hpp"
#include "support/pygame.hpp"

namespace bench {
namespace {

template <bool Area>
Case overlap_case(const Art& sprite, const Bitmask& other, Rect area) {
    const std::vector<Vec2i> positions = random_positions(area);
    Case result{sprite.name,
                position_count,
                over(positions,
                     [mask = sprite.mask, other](Vec2i p) -> std::int64_t {
                         return Area ? overlap_area(mask.at(p), other) : static_cast<int>(overlaps(mask.at(p), other));
                     }),
                {}};
#ifdef PIXHIT_PEER_PYGAME
    result.peer = over(positions, [mask = to_pygame(sprite.mask), fixed = to_pygame(other)](Vec2i p) {
        return Area ? bitmask_overlap_area(fixed.get(), mask.get(), p.x, p.y)
                    : static_cast<int>(bitmask_overlap(fixed.get(), mask.get(), p.x, p.y) != 0);
    });
#endif
    return result;
}

// Each sprite meets one of any size.
template <bool Area, int Largest = limits::side>
std::vector<Case> sprite_pairs() {
    Random random(5);
    const std::vector<Art> all = up_to(Largest, sprites());
    std::vector<Case> cases;
    for (const Art& sprite : all) {
        const Bitmask& other = random.pick(all).mask;
        cases.push_back(overlap_case<Area>(sprite, other, positions_meeting(sprite.mask, other)));
    }
    return cases;
}

// As a game's narrow phase calls it, so that the branch predictor cannot learn the sprites' sizes.
template <int Largest>
std::vector<Case> another_pair_in_each_call() {
    struct Meeting {
        std::size_t first, second;
        Vec2i offset;
    };
    std::vector<Bitmask> masks;
    for (const Art& sprite : up_to(Largest, sprites())) masks.push_back(sprite.mask);
    Random random(5);
    const auto any_sprite = [&] {
        return static_cast<std::size_t>(random.between(0, static_cast<int>(masks.size()) - 1));
    };
    std::vector<Meeting> meetings;
    while (meetings.size() < position_count) {
        const std::size_t first = any_sprite(), second = any_sprite();
        meetings.push_back({first, second, random.inside(positions_meeting(masks[second], masks[first]))});
    }
    Case result{"mixed",
                position_count,
                over(meetings,
                     [masks](const Meeting& m) {
                         return static_cast<int>(overlaps(masks[m.first], masks[m.second].at(m.offset)));
                     }),
                {}};
#ifdef PIXHIT_PEER_PYGAME
    std::vector<PygameMask> peers(masks.size());
    std::ranges::transform(masks, peers.begin(), to_pygame);
    result.peer = over(meetings, [peers](const Meeting& m) {
        return static_cast<int>(bitmask_overlap(peers[m.first].get(), peers[m.second].get(), m.offset.x, m.offset.y) !=
                                0);
    });
#endif
    return {result};
}

template <bool Area>
std::vector<Case> sprites_on_terrain() {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < sprites().size(); ++i) {
        const Bitmask& terrain = terrain_for(i).mask;
        cases.push_back(overlap_case<Area>(sprites()[i], terrain, positions_meeting(sprites()[i].mask, terrain)));
    }
    if (Area)
        memory_figures().emplace_back("A 4096x2048 `Bitmask`",
                                      std::to_string(Bitmask(4096, 2048).memory_bytes() / 1024) + " KiB");
    return cases;
}

// The level has 200 craters, and as many heaps, that were made in place.
std::vector<Case> sprites_on_edited_mask() {
    std::vector<Case> cases;
    const Bitmask crater = Bitmask::circle(60);
    for (std::size_t i = 0; i < sprites().size(); ++i) {
        Bitmask level = terrain_for(i).mask;
        for (int n = 0; const Vec2i p : random_positions(positions_inside(crater, level), 400))
            ++n % 2 == 0 ? level.erase(crater.at(p)) : level.draw(crater.at(p));
        cases.push_back(overlap_case<false>(sprites()[i], level, positions_meeting(sprites()[i].mask, level)));
    }
    return cases;
}

// Sprites of one tile, on terrain.
std::vector<Case> batch_cases() {
    std::vector<Case> cases;
    for (const Art& sprite : up_to(32, sprites())) {
        const Bitmask& terrain = terrain_for(cases.size()).mask;
        const std::vector<Vec2i> positions = random_positions(positions_inside(sprite.mask, terrain));
        std::vector<std::uint8_t> hits(positions.size());
        cases.push_back(
            {sprite.name, position_count,
             [=, mask = sprite.mask]() mutable { return std::uint64_t{overlaps_each(mask, positions, terrain, hits)}; },
             [=, mask = sprite.mask]() mutable {
                 std::uint64_t total = 0;
                 for (std::size_t i = 0; i < positions.size(); ++i)
                     total += hits[i] = overlaps(mask.at(positions[i]), terrain) ? 1 : 0;
                 return total;
             }});
    }
    return cases;
}

std::vector<Case> on_kernel(const char* kernel) {
    const std::string_view chosen = active_kernel();
    if (!set_kernel(kernel)) return {};
    set_kernel(chosen);
    std::vector<Case> cases = sprites_on_terrain<false>();
    for (Case& c : cases) {
        c.ours = [kernel, chosen, batch = c.ours] {
            set_kernel(kernel);
            const std::uint64_t checksum = batch();
            set_kernel(chosen);
            return checksum;
        };
    }
    return cases;
}

} // namespace

void add_mask_rows() {
    rows().push_back({"overlaps-mixed", "`overlaps`, another pair of sprites in each call", "pygame",
                      another_pair_in_each_call<limits::side>});
    rows().push_back({"overlaps-mixed-small", "The same, up to 64 pixels", "pygame", another_pair_in_each_call<64>});
    rows().push_back(
        {"overlaps-sprites", "`overlaps`, one pair of sprites again and again", "pygame", sprite_pairs<false>});
    rows().push_back({"overlaps-small", "The same, up to 64 pixels", "pygame", sprite_pairs<false, 64>});
    rows().push_back({"overlaps-terrain", "`overlaps`, sprite on terrain", "pygame", sprites_on_terrain<false>});
    rows().push_back(
        {"overlaps-edited", "The same, on a mask that was edited in place", "pygame", sprites_on_edited_mask});
    rows().push_back({"area-sprites", "`overlap_area`, two sprites", "pygame", sprite_pairs<true>});
    rows().push_back({"area-terrain", "`overlap_area`, sprite on terrain", "pygame", sprites_on_terrain<true>});
    for (const char* kernel : {"scalar", "sse2", "avx2", "neon", "wasm"}) {
        rows().push_back({std::string("kernel-") + kernel, std::string("`overlaps`, sprite on terrain, on ") + kernel,
                          "pygame", [kernel] { return on_kernel(kernel); }});
    }
    rows().push_back({"batch", "`overlaps_each`, sprites up to 32 pixels on terrain", "itself, a loop over `overlaps`",
                      batch_cases});
}

} // namespace bench
