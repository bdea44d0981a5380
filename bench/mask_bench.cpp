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
    if (!Area)
        memory_figures().emplace_back("A 4096x2048 `Bitmask`",
                                      std::to_string(Bitmask(4096, 2048).memory_bytes() / 1024) + " KiB");
    return cases;
}

} // namespace

void add_mask_rows() {
    rows().push_back({"overlaps-sprites", "`overlaps`, two sprites whose boxes meet", "pygame", sprite_pairs<false>});
    rows().push_back({"overlaps-terrain", "`overlaps`, sprite on terrain", "pygame", sprites_on_terrain<false>});
    rows().push_back({"area-sprites", "`overlap_area`, two sprites", "pygame", sprite_pairs<true>});
    rows().push_back({"area-terrain", "`overlap_area`, sprite on terrain", "pygame", sprites_on_terrain<true>});
}

} // namespace bench
