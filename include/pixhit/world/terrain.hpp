#pragma once

#include <pixhit/world/dirty_rects.hpp>
#include <pixhit/world/ground.hpp>
#include <pixhit/world/loose_pieces.hpp>

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

namespace pixhit {

/// What an edit changed.
struct TerrainEdit {
    std::int64_t pixels = 0; ///< How many pixels changed.
    Rect dirty{};            ///< Their tight box, in world coordinates; all zero if there are none.

    /// Compares both fields.
    friend bool operator==(const TerrainEdit&, const TerrainEdit&) = default;
};

/// What Terrain::cut() does about the pieces that come loose.
struct CutOptions {
    int max_side = 128; ///< Pieces wider or taller than this, up to 1,024, stay. The cost grows with its square.
    bool lift = true;   ///< Removes the pieces from the terrain. Otherwise they are only found.
};

/// What Terrain::cut() did.
struct TerrainCut {
    TerrainEdit edit;          ///< The carved pixels and the lifted ones.
    std::vector<Patch> pieces; ///< What came loose, in world coordinates and in reading order.
};

namespace detail {
struct TerrainAccess;

inline void require_in_world(const char* call, const char* name, Vec2i position) {
    if (greater(magnitude<std::int64_t>(position.x), magnitude<std::int64_t>(position.y)) <= limits::world) return;
    fail<std::out_of_range>(call, name, " (", position.x, ", ", position.y,
                            ") is outside the world; keep each axis within +-", limits::world);
}
} // namespace detail

/// Destructible ground with a material for each pixel. It never grows: edits are clipped to its rectangle.
///
/// All positions are world coordinates. It is a value, and copies share their pixels until one is edited.
class Terrain {
public:
    /// No pixels.
    Terrain() : Terrain(Bitmask()) {}
    /// The set pixels of `solid` become material 0, with the top-left pixel at `origin`. The pivot is ignored.
    explicit Terrain(Bitmask solid, Vec2i origin = {}, Material base = {})
        : ground_(std::move(solid), base), origin_(origin) {
        detail::require_in_world("Terrain", "the origin", origin);
    }

    /// From a colour-coded image. Pixels with alpha above 127 are dirt, material 0, unless they are within `tolerance`
    /// of a colour in `key`. Entry i of the key becomes material i + 1, and later entries win.
    static Terrain from_image(ImageView image, std::span<const ColorMaterial> key = {}, int tolerance = 0,
                              Vec2i origin = {}) {
        Terrain terrain(Bitmask::from_alpha(image), origin);
        for (const ColorMaterial& entry : key) {
            terrain.paint(Bitmask::from_color(image, entry.color, tolerance).at(origin),
                          terrain.add_material(entry.material));
        }
        terrain.clear_dirty();
        return terrain;
    }
    /// The same, with the key in braces.
    static Terrain from_image(ImageView image, std::initializer_list<ColorMaterial> key, int tolerance = 0,
                              Vec2i origin = {}) {
        return from_image(image, std::span(key.begin(), key.size()), tolerance, origin);
    }

    /// Where the top-left pixel lies.
    Vec2i origin() const noexcept { return origin_; }
    /// Its rectangle.
    Rect bounds() const { return detail::narrow(area()); }
    /// The pixels that block from every side: those on layers::terrain that are not one-way. Place it at origin().
    /// The reference lives until a material is added or the terrain is assigned.
    const Bitmask& solid() const noexcept { return ground_.sheets()[0].pixels; }
    /// Heap bytes, some of which copies may share.
    std::size_t memory_bytes() const { return ground_.memory_bytes(); }

    /// Adds a material, up to 256 in all. Each layer bit that is new costs one bit a pixel.
    MaterialId add_material(Material material) {
        if (material_count() == limits::materials) {
            detail::fail<std::length_error>("Terrain::add_material", "the limit of ", limits::materials,
                                            " materials is reached; reuse an ID");
        }
        return ground_.add_material(material);
    }
    /// How many materials there are; at least 1.
    int material_count() const noexcept { return static_cast<int>(ground_.materials().size()); }
    /// What an ID stands for. An unknown ID is misuse.
    Material material(int id) const { return ground_.materials()[known("Terrain::material", id)]; }
    /// What is at a pixel; empty for air.
    std::optional<MaterialId> material_at(Vec2i pixel) const {
        return ground_.material_at(detail::widen(pixel) - detail::widen(origin_));
    }

    /// Removes the destructible pixels under `brush`.
    TerrainEdit carve(Placed brush) {
        return change(brush, std::nullopt, [this](MaterialId id) { return destructible(id); });
    }
    /// Removes every pixel under `brush`, indestructible ones too.
    TerrainEdit erase(Placed brush) {
        return change(brush, std::nullopt, [](MaterialId /*id*/) { return true; });
    }
    /// Turns the air under `brush` into material 0.
    TerrainEdit fill(Placed brush) {
        return change(brush, MaterialId{0}, [](MaterialId /*id*/) { return false; });
    }
    /// Turns the air and the destructible pixels under `brush` into `material`.
    TerrainEdit fill(Placed brush, int material) {
        return change(brush, known("Terrain::fill", material), [this](MaterialId id) { return destructible(id); });
    }
    /// Turns everything under `brush` into `material`, indestructible pixels too.
    TerrainEdit paint(Placed brush, int material) {
        return change(brush, known("Terrain::paint", material), [](MaterialId /*id*/) { return true; });
    }

    /// carve(), and then finds the 8-connected pieces of solid() that this cut loose. The cost follows the brush and
    /// `max_side`, not the map.
    ///
    /// A piece stays if it is too large, touches the terrain's edge, or holds an indestructible pixel. Of an island
    /// that was already floating, the largest part stays.
    TerrainCut cut(Placed brush, CutOptions options = {}) {
        using namespace detail;
        require_range("Terrain::cut", "max_side", options.max_side, 0, limits::distance);
        const Box reached = stamp_of(brush).hull() & area();
        if (reached.empty()) return {};
        const Box window = reached.grown(options.max_side + 1) & area();
        const Bits before = cut_out("Terrain::cut", stamp_of(solid().at(origin_)), window);
        Bits after = before;
        const Point shift = widen(origin_) - window.corner(); // from the ground's coordinates to the window's
        const Stamp in_ground = stamp_of(brush).moved(Point{} - widen(origin_));
        // Worked out on the window first, so that a failed allocation here leaves the terrain as it was.
        blend(after, {&plane_of(carvable(in_ground)), reached.corner() - window.corner()}, Blend::erase);
        TerrainCut result{{},
                          loose_pieces(before.plane(), after.plane(), area().moved(Point{} - window.corner()),
                                       options.max_side,
                                       [&](const Stamp& piece) { return holds_fixed(piece.moved(Point{} - shift)); })};
        Bits removed = cut_out("Terrain::cut", stamp_of(brush), window);
        for (Patch& piece : result.pieces) {
            if (options.lift) blend(removed, stamp_of(piece.mask.at(piece.position)), Blend::draw);
            piece.position += narrow(window.corner());
        }
        result.edit = carve(mask_of(std::move(removed)).at(narrow(window.corner())));
        return result;
    }

    /// Rectangles that cover every pixel changed since clear_dirty(), for texture upload. There are at most 32, and the
    /// span lives until the next edit.
    std::span<const Rect> dirty() const noexcept { return dirty_.rects(); }
    /// Forgets the dirty rectangles.
    void clear_dirty() noexcept { dirty_.clear(); }

    /// Covers size, origin, materials and pixels, and is the same on every machine. It reads no pixel.
    std::uint64_t hash() const {
        detail::Hasher hasher;
        hasher.add(detail::packed(origin_), solid().width(), solid().height(), ground_.hash(), material_count());
        for (const Material& m : ground_.materials()) hasher.add(m.layer, m.destructible, m.one_way);
        return hasher.value();
    }

private:
    friend struct detail::TerrainAccess;

    detail::Box area() const { return ground_.extent().moved(detail::widen(origin_)); }
    bool destructible(MaterialId id) const { return ground_.materials()[id].destructible; }

    MaterialId known(const char* call, int id) const {
        if (id < 0 || id >= material_count())
            detail::fail<std::out_of_range>(call, "material ", id, " is unknown; use an ID from add_material()");
        return static_cast<MaterialId>(id);
    }

    // Calls visit(corner, pixels) for each tile in which `brush`, in the ground's coordinates, covers a wanted
    // material.
    template <class Wanted, class Visit>
    void for_each_covered(const detail::Stamp& brush, bool air_too, Wanted wanted, Visit visit) const {
        detail::for_each_tile(brush.hull() & ground_.extent(), [&](detail::Point corner) {
            const Tile covered = brush.tile(corner);
            Tile pixels = ground_.select(corner, covered, wanted);
            if (air_too)
                pixels = pixels | (covered & ~ground_.occupied(corner) & detail::tile_of(ground_.extent(), corner));
            if (pixels.any()) visit(corner, pixels);
        });
    }

    bool holds_fixed(const detail::Stamp& piece) const {
        bool found = false;
        for_each_covered(
            piece, false, [this](MaterialId id) { return !destructible(id); },
            [&](detail::Point /*corner*/, const Tile& /*pixels*/) { found = true; });
        return found;
    }

    // What carve() would remove, in the rectangle where the brush's hull meets the ground.
    Bitmask carvable(const detail::Stamp& brush) const {
        const detail::Box reached = brush.hull() & ground_.extent();
        const detail::Point start{reached.left & ~31, reached.top & ~31};
        const auto tiles = detail::Bits::build("Terrain::cut", reached.right - start.x, reached.bottom - start.y,
                                               [&](detail::Plane& plane) {
                                                   for_each_covered(
                                                       brush, false, [this](MaterialId id) { return destructible(id); },
                                                       [&](detail::Point corner, const Tile& pixels) {
                                                           detail::store_tile(plane, corner - start, pixels);
                                                       });
                                               });
        return detail::mask_of(detail::cut_out("Terrain::cut", {&tiles.plane(), start}, reached));
    }

    template <class MayReplace>
    TerrainEdit change(Placed placed, std::optional<MaterialId> to, MayReplace may_replace) {
        const Bitmask kept = *placed.mask; // it may be solid() itself
        const detail::Stamp brush =
            detail::stamp_of(kept.at(placed.position)).moved(detail::Point{} - detail::widen(origin_));
        const auto replaced = [&](MaterialId id) { return id != to && may_replace(id); };
        for_each_covered(brush, to.has_value(), replaced,
                         [&](detail::Point corner, const Tile& pixels) { ground_.prepare(corner, pixels, to); });
        std::int64_t count = 0;
        detail::Box changed;
        for_each_covered(brush, to.has_value(), replaced, [&](detail::Point corner, const Tile& pixels) {
            ground_.write(corner, pixels, to);
            count += pixels.count();
            changed = changed | detail::bounds_of_rows(pixels.rows.data(), 32, corner + detail::widen(origin_));
        });
        dirty_.add(changed);
        return {count, detail::narrow(changed)};
    }

    detail::Ground ground_;
    Vec2i origin_;
    detail::DirtyRects dirty_;
};

namespace detail {

struct TerrainAccess {
    static const Ground& ground(const Terrain& terrain) { return terrain.ground_; }
    static Ground& ground(Terrain& terrain) { return terrain.ground_; }

    // Differs between terrains that would block a body differently. It is quicker than hash().
    static std::uint64_t version(const Terrain& terrain) {
        return terrain.ground_.hash() + terrain.ground_.materials_hash() +
               packed(terrain.origin_) * 0x9E3779B97F4A7C15U;
    }

    // Assigns, and adds all that differs to the dirty rectangles that `terrain` had.
    static void restore(Terrain& terrain, const Terrain& saved) {
        DirtyRects dirty = terrain.dirty_;
        if (terrain.area() == saved.area() && terrain.material(0) == saved.material(0)) {
            terrain.ground_.for_each_difference(saved.ground_,
                                                [&](const Box& box) { dirty.add(box.moved(widen(saved.origin_))); });
        } else {
            dirty.clear();
            dirty.add(saved.area());
        }
        terrain = saved;
        terrain.dirty_ = dirty;
    }
};

} // namespace detail
} // namespace pixhit
