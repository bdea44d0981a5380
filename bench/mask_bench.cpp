#include "harness.hpp"
#include "scenes.hpp"
#include "support/pygame.hpp"

#include <pixhit/simd/avx2.hpp>

namespace bench {
namespace {

#if PIXHIT_HAS_AVX2 && defined(__GNUC__)
PIXHIT_TARGET("avx2,bmi,bmi2,popcnt") int load_words(const detail::Plane& a, const detail::Plane& b, Vec2i at) {
    for (int column = 0; column < a.columns(); ++column) {
        const detail::Word *straight = a.column(column), *low = b.column(column + at.x / 32) + at.y,
                           *high = low + b.stride;
        for (int top = 0; top < a.height; top += 32) {
            PIXHIT_UNROLL
            for (int y = top; y < top + 32; y += 8) {
                __asm__ volatile(""
                                 :
                                 : "x"(detail::avx2::load(straight + y)), "x"(detail::avx2::load(low + y)),
                                   "x"(detail::avx2::load(high + y)));
            }
        }
    }
    return 0;
}
#else
int load_words(const detail::Plane& /*a*/, const detail::Plane& /*b*/, Vec2i /*at*/) { return 0; }
#endif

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

// Each sprite meets the next in size.
template <bool Area>
std::vector<Case> sprite_pairs() {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < sprites().size(); ++i) {
        const Bitmask &a = sprites()[i].mask, &b = sprites()[std::min(i + 1, sprites().size() - 1)].mask;
        cases.push_back(overlap_case<Area>(
            sprites()[i], b, {1 - a.width(), 1 - a.height(), a.width() + b.width() - 1, a.height() + b.height() - 1}));
    }
    return cases;
}

template <bool Area>
std::vector<Case> sprites_on_terrain() {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < sprites().size(); ++i) {
        const Bitmask& terrain = terrain_for(i).mask;
        cases.push_back(overlap_case<Area>(sprites()[i], terrain, positions_inside(sprites()[i].mask, terrain)));
    }
    if (Area)
        memory_figures().emplace_back("A 4096x2048 `Bitmask`",
                                      std::to_string(Bitmask(4096, 2048).memory_bytes() / 1024) + " KiB");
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

// Two checkerboards that never touch, so that no shortcut applies and every word is read. The peer makes the same
// loads, 32 bytes at a time, and does nothing else: that is the limit that the CPU's loads allow.
std::vector<Case> load_limit(int side, int reach) {
    if (active_kernel() != "avx2") return {};
    Bitmask board(side, side), larger(side + 2 * reach, side + 2 * reach);
    for (int i = 0; i < larger.width() * larger.height(); ++i) {
        const Vec2i p{i % larger.width(), i / larger.width()};
        ((p.x + p.y) % 2 == 0 ? board : larger).set(p);
    }
    std::vector<Vec2i> positions = random_positions({0, 0, reach, reach}, side > 32 ? 100 : position_count);
    for (Vec2i& p : positions) p = {2 * p.x, 2 * p.y};
    return {
        {"checkerboard", static_cast<double>(positions.size()),
         over(positions, [=](Vec2i p) { return overlaps(board.at(p), larger) ? 1 : 0; }),
         over(positions, [=](Vec2i p) { return load_words(detail::plane_of(board), detail::plane_of(larger), p); })}};
}

} // namespace

void add_mask_rows() {
    rows().push_back({"overlaps-sprites", "`overlaps`, two sprites whose boxes meet", "pygame", sprite_pairs<false>});
    rows().push_back({"overlaps-terrain", "`overlaps`, sprite on terrain", "pygame", sprites_on_terrain<false>});
    rows().push_back({"area-sprites", "`overlap_area`, two sprites", "pygame", sprite_pairs<true>});
    rows().push_back({"area-terrain", "`overlap_area`, sprite on terrain", "pygame", sprites_on_terrain<true>});
    for (const char* kernel : {"scalar", "sse2", "avx2", "neon"}) {
        rows().push_back({std::string("kernel-") + kernel, std::string("`overlaps`, sprite on terrain, on ") + kernel,
                          "pygame", [kernel] { return on_kernel(kernel); }});
    }
    rows().push_back({"batch", "`overlaps_each`, sprites up to 32 pixels on terrain", "itself, a loop over `overlaps`",
                      batch_cases});
    rows().push_back({"limit-tile", "`overlaps`, one tile, no shortcut", "itself, its loads alone",
                      [] { return load_limit(32, 24); }});
    rows().push_back({"limit-large", "`overlaps`, 512x512, no shortcut", "itself, its loads alone",
                      [] { return load_limit(512, 16); }});
}

} // namespace bench
