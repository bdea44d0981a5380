#pragma once
// Reading the materials of one tile, from its pixels that are not air and its page of IDs, which may be null.

#include <pixhit/grid/detail/paged_plane.hpp>
#include <pixhit/world/material.hpp>

namespace pixhit::detail {

class MaterialSet {
public:
    void add(MaterialId id) { words_[id / 64] |= std::uint64_t{1} << id % 64; }
    void remove(MaterialId id) { words_[id / 64] &= ~(std::uint64_t{1} << id % 64); }
    bool contains(MaterialId id) const { return (words_[id / 64] >> id % 64 & 1U) != 0; }

    bool contains(const MaterialSet& other) const {
        std::uint64_t missing = 0;
        for (std::size_t i = 0; i < std::size(words_); ++i) missing |= other.words_[i] & ~words_[i];
        return missing == 0;
    }

    // Empty unless it has just one.
    std::optional<MaterialId> sole() const {
        std::optional<MaterialId> found;
        for (std::size_t i = 0; i < std::size(words_); ++i) {
            if (words_[i] == 0) continue;
            if (found || !std::has_single_bit(words_[i])) return std::nullopt;
            found = static_cast<MaterialId>(64 * i + static_cast<unsigned>(std::countr_zero(words_[i])));
        }
        return found;
    }

    template <class Wanted>
    static MaterialSet where(const List<Material>& materials, Wanted wanted) {
        MaterialSet set;
        for (std::size_t id = 0; id < materials.size(); ++id) {
            if (wanted(materials[id])) set.add(static_cast<MaterialId>(id));
        }
        return set;
    }

private:
    std::uint64_t words_[limits::materials / 64] = {};
};

using MaterialPage = PagedPlane<MaterialId>::Page;

// The pixels of `among`, none of them air, whose material is wanted.
PIXHIT_NOINLINE inline Tile select_pixels(const Tile& among, const MaterialPage* page, const MaterialSet& wanted) {
    Tile chosen = wanted.contains(0) ? among : Tile{};
    if (!page) return chosen;
    const Tile others = among & page->used;
    if (!page->cells) return wanted.contains(page->sole) == wanted.contains(0) ? chosen : chosen ^ others;
    for_each_pixel(others, [&](int x, int y) {
        chosen.rows[static_cast<std::size_t>(y)] ^= (wanted.contains(page->id_at(x, y)) != wanted.contains(0) ? 1U : 0U)
                                                    << x;
    });
    return chosen;
}

// Adds the materials of `among`, none of which is air.
PIXHIT_NOINLINE inline void add_materials_of(const Tile& among, const MaterialPage* page, MaterialSet& found) {
    if (!page) return among.any() ? found.add(0) : void();
    Word with_id = 0, without_id = 0;
    PIXHIT_UNROLL
    for (std::size_t y = 0; y < 32; ++y) {
        with_id |= among.rows[y] & page->used.rows[y];
        without_id |= among.rows[y] & ~page->used.rows[y];
    }
    if (without_id != 0) found.add(0);
    if (with_id == 0) return;
    if (!page->cells) return found.add(page->sole);
    for_each_pixel(among & page->used, [&](int x, int y) { found.add(page->id_at(x, y)); });
}

// Where two pages give different materials, air counting as material 0.
inline Tile differing_ids(const MaterialPage* a, const MaterialPage* b) {
    if (a == b) return {};
    if (!a || !b) return (a ? a : b)->used;
    Tile differs = a->used ^ b->used;
    for_each_pixel(a->used & b->used, [&](int x, int y) {
        differs.rows[static_cast<std::size_t>(y)] |= (a->id_at(x, y) != b->id_at(x, y) ? 1U : 0U) << x;
    });
    return differs;
}

} // namespace pixhit::detail
