#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/world/material.hpp>
#include <pixhit/world/terrain_edit.hpp>

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace pixhit {

namespace detail {
struct TerrainAccess;
struct TerrainData;
} // namespace detail

/// How Terrain::export_materials() writes.
struct MaterialFormat {
    /// Written for air, and outside the terrain. The default is no material's number until there are 256.
    std::uint8_t air = 255;
    std::size_t stride = 0; ///< Bytes from one row of the output to the next; 0 means tight.
};

/// Destructible ground with a material for each pixel. It never grows: edits are clipped to its rectangle.
///
/// All positions are world coordinates. It is a value, and copies share their pixels until one is edited.
class Terrain {
public:
    /// An empty terrain, of size 0x0.
    Terrain() : Terrain(Bitmask()) {}
    /// The set pixels of `solid` become material 0, with the top-left pixel at `origin`. The pivot is ignored.
    explicit Terrain(Bitmask solid, Vec2i origin = {}, Material base = {});

    /// Shares pixels with `other`. Moving a terrain copies it too; swap() does not.
    Terrain(const Terrain& other);
    /// Copies `other`. If memory runs out, this one stays as it was.
    Terrain& operator=(const Terrain& other);
    ~Terrain();
    /// Exchanges two terrains. Nothing is copied, and references from solid() follow the pixels.
    void swap(Terrain& other) noexcept { data_.swap(other.data_); }

    /// From a colour-coded image. Pixels with alpha above 127 are dirt, material 0, unless they are within `tolerance`
    /// of a colour in `key`. Entry i of the key becomes material i + 1, and later entries win.
    static Terrain from_image(ImageView image, std::span<const ColorMaterial> key = {}, int tolerance = 0,
                              Vec2i origin = {});
    /// The same, with the key in braces.
    static Terrain from_image(ImageView image, std::initializer_list<ColorMaterial> key, int tolerance = 0,
                              Vec2i origin = {});

    /// Where the top-left pixel lies.
    Vec2i origin() const noexcept;
    /// The rectangle that it covers in the world.
    Rect bounds() const;
    /// The pixels that block from every side: those on layers::terrain that are not one-way, pinned at origin().
    /// The reference lives until a material is added, or the terrain is assigned or restored to other materials.
    const PinnedMask& solid() const noexcept PIXHIT_LIFETIMEBOUND;
    /// The pixels whose material is on any of these layers, pinned at origin(); one-way ones only if `one_way`. It is
    /// a copy, which costs up to one bit for each pixel of the terrain.
    PinnedMask pixels_on(Layers wanted, bool one_way = true) const;
    /// Heap bytes, some of which copies may share.
    std::size_t memory_bytes() const;

    /// Adds a material, up to 256 in all. Each layer bit that is new costs one bit a pixel.
    MaterialId add_material(Material material);
    /// How many materials there are; at least 1.
    int material_count() const noexcept;
    /// What an ID stands for. An unknown ID is misuse.
    Material material(int id) const;
    /// What is at a pixel; empty for air.
    std::optional<MaterialId> material_at(Vec2i pixel) const;
    /// Writes the material of each pixel of `area` as one byte, to repaint a texture. A short stride or buffer is
    /// misuse.
    void export_materials(Rect area, std::span<std::uint8_t> out, MaterialFormat format = {}) const;

    /// Removes the destructible pixels under `brush`.
    TerrainEdit carve(Placed brush);
    /// Removes every pixel under `brush`, indestructible ones too.
    TerrainEdit erase(Placed brush);
    /// Turns the air under `brush` into material 0.
    TerrainEdit fill(Placed brush);
    /// Turns the air and the destructible pixels under `brush` into `material`.
    TerrainEdit fill(Placed brush, int material);
    /// Turns only the air under `brush` into `material`. For pouring water.
    TerrainEdit fill_air(Placed brush, int material);
    /// Turns the pixels under `brush` that are one of `old_materials`, indestructible or not, into `material`.
    TerrainEdit replace(Placed brush, std::span<const MaterialId> old_materials, int material);
    /// The same, with the list in braces.
    TerrainEdit replace(Placed brush, std::initializer_list<MaterialId> old_materials, int material) {
        return replace(brush, std::span(old_materials.begin(), old_materials.size()), material);
    }
    /// Turns everything under `brush` into `material`, indestructible pixels too.
    TerrainEdit paint(Placed brush, int material);

    /// carve(), and then finds the 8-connected pieces of solid() that this cut loose, with their materials. The cost
    /// follows the brush and `max_side`, not the map.
    ///
    /// A piece stays if it is too large, touches the terrain's edge, or holds an indestructible pixel. Of an island
    /// that was already floating, the largest part stays, unless `keep_largest` is off.
    TerrainCut cut(Placed brush, CutOptions options = {});
    /// Puts a piece back, with its top-left pixel at `position`. It takes the place of air and of materials that are
    /// not on layers::tangible, such as water, and leaves all else as it is.
    TerrainEdit put(const TerrainPiece& piece, Vec2i position);

    /// Rectangles that cover every pixel changed since clear_dirty(), for texture upload. There are at most 32, and the
    /// span lives until the next edit.
    std::span<const Rect> dirty() const noexcept PIXHIT_LIFETIMEBOUND;
    /// Forgets the dirty rectangles.
    void clear_dirty() noexcept;

    /// Covers size, origin, materials and pixels, and is the same on every machine. It reads no pixel.
    std::uint64_t hash() const;

private:
    friend struct detail::TerrainAccess;

    std::unique_ptr<detail::TerrainData> data_;
};

/// Exchanges two terrains. Nothing is copied.
inline void swap(Terrain& a, Terrain& b) noexcept { a.swap(b); }

/// \cond
struct detail::TerrainAccess {
    static const TerrainData& data(const Terrain& terrain) noexcept { return *terrain.data_; }
    static TerrainData& data(Terrain& terrain) noexcept { return *terrain.data_; }
};
/// \endcond

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/terrain/terrain.ipp>
#endif
