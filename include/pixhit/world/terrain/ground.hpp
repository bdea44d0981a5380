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
#include <pixhit/world/terrain/material_tiles.hpp>
#include <pixhit/world/terrain/tile_archive.hpp>

#include <algorithm>
#include <optional>

namespace pixhit::detail {

struct Sheet {
    Layers layer = 0; // one bit; or none, for materials with no layer
    bool one_way = false;
    PinnedMask pixels; // at the terrain's origin, since Terrain::solid() lends the first sheet out

    bool is_among(Layers wanted, bool with_one_way) const {
        return (layer & wanted) != 0 && (with_one_way || !one_way);
    }
    bool holds(const Material& material) const {
        return one_way == material.one_way && (layer == 0 ? material.layer == 0 : (material.layer & layer) != 0);
    }
};

// A ground as a snapshot holds it, in shared pages.
struct SavedGround {
    Box extent;
    List<Material> materials;
    TileArchive::Pages occupied;
    PagedPlane<MaterialId> ids;
    std::uint64_t hash = 0;

    Tile occupied_tile(Point corner) const { return occupied.find(corner) ? *occupied.find(corner) : Tile{}; }
};

class Ground {
public:
    Ground(Bitmask pixels, Material base, Vec2i origin)
        : ids_(pixels.width(), pixels.height()), archive_(pixels.width(), pixels.height()) {
        if (plane_of(pixels).map.columns > 0 && !plane_of(pixels).has_map) MaskAccess::bits(pixels).measure();
        const Bitmask plain = mask_of(std::move(MaskAccess::bits(pixels)));
        sheets_.push_back({layers::terrain, false, {plain, origin}});
        if (!sheets_[0].holds(base)) sheets_[0].pixels.clear();
        add_material(base, &plain);
        while (!sheets_[base_sheet_].holds(base)) ++base_sheet_;
        for_each_tile(plane_of(plain).hull, [&](Point corner) { hash_ += hash_of(occupied(corner), corner); });
    }

    Ground(const SavedGround& saved, Vec2i origin) : Ground(flattened(saved), saved.materials[0], origin) {
        for (std::size_t id = 1; id < saved.materials.size(); ++id) add_material(saved.materials[id]);
        restore(saved, [](const Box& /*changed*/) {});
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
        hash_ = other.hash_;
        archive_ = other.archive_;
        return *this;
    }

    Box extent() const { return plane_of(sheets_[0].pixels).extent(); }
    const List<Material>& materials() const { return materials_; }
    const List<Sheet>& sheets() const { return sheets_; } // the first is what blocks from every side
    const PagedPlane<MaterialId>& ids() const { return ids_; }
    std::uint64_t hash() const { return hash_; }
    // False if `area` holds no material but 0.
    bool has_ids_near(const Box& area) const {
        bool found = false;
        if (!ids_.empty()) for_each_tile(area & extent(), [&](Point corner) { found |= ids_.find(corner) != nullptr; });
        return found;
    }

    // The pixels in `area` whose material is on any of these layers. They are not measured.
    Bits pixels_on(const char* call, const Box& area, Layers wanted, bool one_way) const {
        Bits pixels(call, area.width(), area.height());
        for (const Sheet& sheet : sheets_) {
            if (sheet.is_among(wanted, one_way))
                pixels.blend(plane_of(sheet.pixels), Point{} - area.corner(), Blend::draw);
        }
        return pixels;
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
            const PinnedMask& first = sheets_[0].pixels;
            const PinnedMask start(pixels ? *pixels : Bitmask(first.width(), first.height()), first.position());
            do {
                sheets.push_back({missing & (0 - missing), material.one_way, start});
            } while ((missing &= missing - 1) != 0);
        }
        materials_.push_back(material);
        sheets_.swap(sheets);
        return static_cast<MaterialId>(materials_.size() - 1);
    }

    std::optional<MaterialId> material_at(Point pixel) const {
        if (!extent().contains(pixel)) return std::nullopt;
        const MaterialId id = ids_.get(pixel, 0);
        return id != 0 || plane_of(sheets_[base_sheet_].pixels).get(pixel) ? std::optional(id) : std::nullopt;
    }

    // `corner` is always that of a lattice tile inside the extent.
    PIXHIT_NOINLINE Tile occupied(Point corner) const {
        const MaterialPage* const page = ids_.find(corner);
        return page ? tile_of_sheet(base_sheet_, corner) | page->used : tile_of_sheet(base_sheet_, corner);
    }
    // The pixels of `among` whose material is wanted.
    Tile select(Point corner, const Tile& among, const MaterialSet& wanted) const {
        return select_pixels(among & occupied(corner), ids_.find(corner), wanted);
    }
    void add_materials(Point corner, const Tile& among, MaterialSet& found) const {
        add_materials_of(among & occupied(corner), ids_.find(corner), found);
    }

    // A write comes in two steps: prepare() allocates and changes no pixel; write() cannot fail.
    void prepare(Point corner, const Tile& pixels, std::optional<MaterialId> to) {
        for_each_change(corner, pixels, to,
                        [](Bitmask& sheet, const Tile& /*tile*/) { MaskAccess::bits(sheet).unshare(); });
        to.value_or(0) != 0 ? ids_.prepare_add(corner, *to) : ids_.prepare_erase(corner);
    }

    // Where several materials are to be written in one tile; material 0 must then be written last.
    void prepare_mix(Point corner) { ids_.prepare_mix(corner); }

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
        archive_.mark_stale(corner);
        for_each_change(corner, pixels, to,
                        [&](Bitmask& sheet, const Tile& tile) { MaskAccess::bits(sheet).write_tile(corner, tile); });
    }

    // All or nothing, and it reuses storage.
    void save_to(SavedGround& saved) const {
        saved.materials.reserve(materials_.size());
        saved.ids.reserve_for(ids_);
        archive_.copy_to(saved.occupied, [&](Point corner) { return occupied(corner); });
        saved.extent = extent();
        saved.materials = materials_;
        saved.ids = ids_;
        saved.hash = hash_;
    }

    // Calls visit(box) for the pixels of each tile that differ, perhaps twice. The two must be of one size.
    void for_each_difference(const SavedGround& saved, FunctionRef<void(const Box&)> visit) const {
        PIXHIT_ASSERT(saved.extent == extent());
        const auto compare = [&](Point corner) {
            const Tile differs = (occupied(corner) ^ saved.occupied_tile(corner)) |
                                 differing_ids(ids_.find(corner), saved.ids.find(corner));
            if (differs.any()) visit(bounds_of_rows(differs.rows.data(), 32, corner));
        };
        archive_.for_each_suspect(saved.occupied, compare);
        ids_.pages().for_each_unshared(saved.ids.pages(), compare);
    }

    bool can_restore(const SavedGround& saved) const {
        return saved.extent == extent() &&
               std::equal(materials_.begin(), materials_.end(), saved.materials.begin(), saved.materials.end());
    }
    // Rewrites only the tiles that differ, and tells `changed` of each. All or nothing.
    void restore(const SavedGround& saved, FunctionRef<void(const Box&)> changed) {
        PIXHIT_ASSERT(can_restore(saved));
        ids_.reserve_for(saved.ids);
        archive_.reserve_for(saved.occupied);
        bool is_unshared = false;
        for_each_difference(saved, [&](const Box& pixels) {
            if (!std::exchange(is_unshared, true)) { // before any write, since it may fail
                for (Sheet& sheet : sheets_) MaskAccess::bits(sheet.pixels).unshare();
            }
            const Point corner{pixels.left & ~31, pixels.top & ~31};
            for (Sheet& sheet : sheets_) {
                const MaterialSet held =
                    MaterialSet::where(materials_, [&](const Material& material) { return sheet.holds(material); });
                MaskAccess::bits(sheet.pixels)
                    .write_tile(corner, select_pixels(saved.occupied_tile(corner), saved.ids.find(corner), held));
            }
            changed(pixels);
        });
        ids_ = saved.ids;
        archive_.adopt(saved.occupied);
        hash_ = saved.hash;
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(materials_, sheets_) + ids_.memory_bytes() + archive_.memory_bytes();
        for (const Sheet& sheet : sheets_) bytes += sheet.pixels.memory_bytes();
        return bytes;
    }

private:
    static Bitmask flattened(const SavedGround& saved) {
        return mask_of(Bits::build("World::restore", saved.extent.right, saved.extent.bottom, [&](Plane& plane) {
            saved.occupied.for_each_unshared(
                {}, [&](Point corner) { store_tile(plane, corner, *saved.occupied.find(corner)); });
        }));
    }

    Tile tile_of_sheet(std::size_t sheet, Point corner) const {
        return Stamp{&plane_of(sheets_[sheet].pixels), {}}.tile(corner);
    }

    PIXHIT_NOINLINE void for_each_change(Point corner, const Tile& pixels, std::optional<MaterialId> to,
                                         FunctionRef<void(Bitmask&, const Tile&)> visit) {
        for (std::size_t i = 0; i < sheets_.size(); ++i) {
            const Tile before = tile_of_sheet(i, corner);
            const Tile after = to && sheets_[i].holds(materials_[*to]) ? before | pixels : before & ~pixels;
            if (after != before) visit(sheets_[i].pixels, after);
        }
    }

    List<Material> materials_;
    List<Sheet> sheets_;
    PagedPlane<MaterialId> ids_;
    TileArchive archive_;        // of the pixels that are not air
    std::size_t base_sheet_ = 0; // one that holds material 0
    std::uint64_t hash_ = 0;
};

} // namespace pixhit::detail
