#pragma once
// The pixels of a terrain, in its own coordinates.
//
// Collision runs on sheets: a flat mask for each layer bit in use, apart for one-way materials. So any filter gets the
// vector kernels. Material 0 needs nothing more; the others have their IDs in shared pages.

#include <pixhit/core/detail/hash.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/grid/detail/paged_plane.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/world/material.hpp>
#include <pixhit/world/terrain/ground_hash.hpp>

#include <array>
#include <optional>

namespace pixhit::detail {

struct Sheet {
    Layers layer = 0; // one bit; or none, for materials with no layer
    bool one_way = false;
    Bitmask pixels;

    bool holds(const Material& material) const {
        return one_way == material.one_way && (layer == 0 ? material.layer == 0 : (material.layer & layer) != 0);
    }
};

class MaterialSet {
public:
    void add(MaterialId id) { words_[id / 64] |= std::uint64_t{1} << id % 64; }
    bool contains(MaterialId id) const { return (words_[id / 64] >> id % 64 & 1U) != 0; }

private:
    std::uint64_t words_[limits::materials / 64] = {};
};

class Ground {
public:
    Ground(Bitmask pixels, Material base) : ids_(pixels.width(), pixels.height()) {
        if (plane_of(pixels).map.columns > 0 && !plane_of(pixels).has_map) MaskAccess::bits(pixels).measure();
        const Bitmask plain = mask_of(std::move(MaskAccess::bits(pixels)));
        sheets_.push_back({layers::terrain, false, plain});
        if (!sheets_[0].holds(base)) sheets_[0].pixels.clear();
        add_material(base, &plain);
        while (!sheets_[base_sheet_].holds(base)) ++base_sheet_;
        for_each_tile(plane_of(plain).hull, [&](Point corner) { hash_ += hash_of(occupied(corner), corner); });
    }

    Ground(const Ground&) = default;
    ~Ground() = default;

    // All or nothing, and it reuses storage.
    Ground& operator=(const Ground& other) {
        if (this == &other) return *this;
        materials_.reserve(other.materials_.size());
        sheets_.reserve(other.sheets_.size());
        ids_.reserve_for(other.ids_);

        materials_ = other.materials_;
        sheets_ = other.sheets_;
        ids_ = other.ids_;
        base_sheet_ = other.base_sheet_;
        one_way_layers_ = other.one_way_layers_;
        hash_ = other.hash_;
        return *this;
    }

    Box extent() const { return plane_of(sheets_[0].pixels).extent(); }
    const List<Material>& materials() const { return materials_; }
    const List<Sheet>& sheets() const { return sheets_; } // the first is what blocks from every side
    const PagedPlane<MaterialId>& ids() const { return ids_; }
    std::uint64_t hash() const { return hash_; }
    bool has_one_way_in(const Box& area, Layers wanted) const {
        if ((one_way_layers_ & wanted) == 0) return false;
        for (const Sheet& sheet : sheets_) {
            if (sheet.one_way && (sheet.layer & wanted) != 0 && any_pixel_in({&plane_of(sheet.pixels), {}}, area))
                return true;
        }
        return false;
    }
    // False if `area` holds no material but 0.
    bool has_ids_near(const Box& area) const {
        bool found = false;
        if (!ids_.empty()) for_each_tile(area & extent(), [&](Point corner) { found |= ids_.find(corner) != nullptr; });
        return found;
    }

    // New sheets start clear, or as `pixels`.
    MaterialId add_material(Material material, const Bitmask* pixels = nullptr) {
        List<Sheet> sheets = sheets_;
        Layers missing = material.layer;
        bool held = false;
        for (const Sheet& sheet : sheets) {
            missing &= sheet.holds(material) ? ~sheet.layer : layers::all;
            held |= sheet.holds(material);
        }
        if (missing != 0 || !held) {
            const Bitmask start = pixels ? *pixels : Bitmask(sheets[0].pixels.width(), sheets[0].pixels.height());
            do {
                sheets.push_back({missing & (0 - missing), material.one_way, start});
            } while ((missing &= missing - 1) != 0);
        }
        materials_.push_back(material);
        sheets_.swap(sheets);
        one_way_layers_ |= material.one_way ? material.layer : 0;
        return static_cast<MaterialId>(materials_.size() - 1);
    }

    std::optional<MaterialId> material_at(Point pixel) const {
        if (!extent().contains(pixel)) return std::nullopt;
        const MaterialId id = ids_.get(pixel, 0);
        return id != 0 || plane_of(sheets_[base_sheet_].pixels).get(pixel) ? std::optional(id) : std::nullopt;
    }

    // `corner` is always that of a lattice tile inside the extent.
    Tile occupied(Point corner) const { return tile_of_sheet(base_sheet_, corner) | ids_.used(corner); }

    // The pixels of `among` whose material is wanted.
    template <class Wanted>
    Tile select(Point corner, const Tile& among, Wanted wanted) const {
        const auto* page = ids_.find(corner);
        Tile chosen = wanted(MaterialId{0}) ? among & tile_of_sheet(base_sheet_, corner) : Tile{};
        if (!page) return chosen;
        chosen = chosen & ~page->used;
        if (!page->cells) return wanted(page->sole) ? chosen | (among & page->used) : chosen;
        for_each_pixel(among & page->used, [&](int x, int y) {
            chosen.rows[static_cast<std::size_t>(y)] |= (wanted(page->id_at(x, y)) ? 1U : 0U) << x;
        });
        return chosen;
    }

    void add_materials(Point corner, const Tile& among, MaterialSet& found) const {
        const auto* page = ids_.find(corner);
        if ((among & tile_of_sheet(base_sheet_, corner) & ~ids_.used(corner)).any()) found.add(0);
        if (!page || !(among & page->used).any()) return;
        if (!page->cells) return found.add(page->sole);
        for_each_pixel(among & page->used, [&](int x, int y) { found.add(page->id_at(x, y)); });
    }

    // A write comes in two steps: prepare() allocates and changes no pixel; write() cannot fail.
    void prepare(Point corner, const Tile& pixels, std::optional<MaterialId> to) {
        for_each_change(corner, pixels, to,
                        [](Bitmask& sheet, const Tile& /*tile*/) { MaskAccess::bits(sheet).unshare(); });
        to.value_or(0) != 0 ? ids_.prepare_add(corner, *to) : ids_.prepare_erase(corner);
    }

    void write(Point corner, const Tile& pixels, std::optional<MaterialId> to) {
        const Tile before = occupied(corner);
        std::uint64_t change = hash_of(to ? before | pixels : before & ~pixels, corner) - hash_of(before, corner);
        if (const auto* page = ids_.find(corner)) {
            for_each_pixel(pixels & page->used, [&](int x, int y) {
                change -= hash_of(page->id_at(x, y), corner + Point{x, y});
            });
        }
        if (to.value_or(0) != 0) {
            for_each_pixel(pixels, [&](int x, int y) { change += hash_of(*to, corner + Point{x, y}); });
            ids_.add(corner, pixels, *to);
        } else {
            ids_.erase(corner, pixels);
        }
        hash_ += change;
        for_each_change(corner, pixels, to,
                        [&](Bitmask& sheet, const Tile& tile) { MaskAccess::bits(sheet).write_tile(corner, tile); });
    }

    // Calls visit(box) for the pixels of each tile that differ. The two must have one extent and one base material.
    template <class Visit>
    void for_each_difference(const Ground& other, Visit visit) const {
        const Plane &mine = plane_of(sheets_[base_sheet_].pixels),
                    &theirs = plane_of(other.sheets_[other.base_sheet_].pixels);
        for (Point corner; corner.x < mine.width; corner.x += 32) {
            const Word *a = mine.column(static_cast<int>(corner.x >> 5)),
                       *b = theirs.column(static_cast<int>(corner.x >> 5));
            const bool same_column =
                a == b || std::memcmp(a, b, sizeof(Word) * static_cast<std::size_t>(mine.height)) == 0;
            for (corner.y = 0; corner.y < mine.height; corner.y += 32) {
                const auto *page = ids_.find(corner), *other_page = other.ids_.find(corner);
                if (page == other_page && (same_column || std::memcmp(a + corner.y, b + corner.y, sizeof(Tile)) == 0))
                    continue;
                Tile differs =
                    (occupied(corner) ^ other.occupied(corner)) | (ids_.used(corner) ^ other.ids_.used(corner));
                if (page && other_page) {
                    for_each_pixel(page->used & other_page->used, [&](int x, int y) {
                        differs.rows[static_cast<std::size_t>(y)] |=
                            (page->id_at(x, y) != other_page->id_at(x, y) ? 1U : 0U) << x;
                    });
                }
                visit(bounds_of_rows(differs.rows.data(), 32, corner));
            }
        }
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(materials_, sheets_) + ids_.memory_bytes();
        for (const Sheet& sheet : sheets_) bytes += sheet.pixels.memory_bytes();
        return bytes;
    }

private:
    Tile tile_of_sheet(std::size_t sheet, Point corner) const {
        return Stamp{&plane_of(sheets_[sheet].pixels), {}}.tile(corner);
    }

    template <class Visit>
    void for_each_change(Point corner, const Tile& pixels, std::optional<MaterialId> to, Visit visit) {
        for (std::size_t i = 0; i < sheets_.size(); ++i) {
            const Tile before = tile_of_sheet(i, corner);
            const Tile after = to && sheets_[i].holds(materials_[*to]) ? before | pixels : before & ~pixels;
            if (after != before) visit(sheets_[i].pixels, after);
        }
    }

    List<Material> materials_;
    List<Sheet> sheets_;
    PagedPlane<MaterialId> ids_;
    std::size_t base_sheet_ = 0; // one that holds material 0
    Layers one_way_layers_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace pixhit::detail
