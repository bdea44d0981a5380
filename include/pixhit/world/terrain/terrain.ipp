#pragma once

#include <pixhit/world/terrain.hpp>
#include <pixhit/world/terrain/cut.hpp>
#include <pixhit/world/terrain/material_bytes.hpp>
#include <pixhit/world/terrain/terrain_data.hpp>

namespace pixhit {

PIXHIT_API Terrain::~Terrain() = default;

PIXHIT_API Terrain::Terrain(Bitmask solid, Vec2i origin, Material base)
    : data_(new detail::TerrainData{{std::move(solid), base, origin}, origin, {}, {}}) {
    detail::require_in_world("Terrain", "the origin", origin);
}

PIXHIT_API Terrain::Terrain(const Terrain& other) : data_(new detail::TerrainData(*other.data_)) {}

PIXHIT_API Terrain& Terrain::operator=(const Terrain& other) {
    if (this != &other) *data_ = *other.data_;
    return *this;
}

PIXHIT_API Terrain Terrain::from_image(ImageView image, std::span<const ColorMaterial> key, int tolerance,
                                       Vec2i origin) {
    Terrain terrain(Bitmask::from_alpha(image), origin);
    for (const ColorMaterial& entry : key) {
        terrain.paint(Bitmask::from_color(image, entry.color, tolerance).at(origin),
                      terrain.add_material(entry.material));
    }
    terrain.clear_dirty();
    return terrain;
}

PIXHIT_API Terrain Terrain::from_image(ImageView image, std::initializer_list<ColorMaterial> key, int tolerance,
                                       Vec2i origin) {
    return from_image(image, std::span(key.begin(), key.size()), tolerance, origin);
}

PIXHIT_API Vec2i Terrain::origin() const noexcept { return data_->origin; }

PIXHIT_API Rect Terrain::bounds() const { return detail::narrow(data_->area()); }

PIXHIT_API const PinnedMask& Terrain::solid() const noexcept PIXHIT_LIFETIMEBOUND {
    return data_->ground.sheets()[0].pixels;
}

PIXHIT_API std::size_t Terrain::memory_bytes() const { return data_->ground.memory_bytes(); }

PIXHIT_API MaterialId Terrain::add_material(Material material) {
    if (material_count() == limits::materials) {
        detail::fail<std::length_error>("Terrain::add_material", "the limit of ", limits::materials,
                                        " materials is reached; reuse an ID");
    }
    return data_->ground.add_material(material);
}

PIXHIT_API int Terrain::material_count() const noexcept { return static_cast<int>(data_->ground.materials().size()); }

PIXHIT_API Material Terrain::material(int id) const {
    return data_->ground.materials()[data_->known("Terrain::material", id)];
}

PIXHIT_API std::optional<MaterialId> Terrain::material_at(Vec2i pixel) const {
    return data_->ground.material_at(detail::widen(pixel) - detail::widen(data_->origin));
}

PIXHIT_API void Terrain::export_materials(Rect area, std::span<std::uint8_t> out, MaterialFormat format) const {
    const detail::ByteRows rows("Terrain::export_materials", area, out, format.stride);
    const detail::Box box = detail::box_at({area.x, area.y}, area.w, area.h);
    detail::write_materials(data_->ground, box.moved(detail::Point{} - detail::widen(data_->origin)), format.air, rows);
}

PIXHIT_API PinnedMask Terrain::pixels_on(Layers wanted, bool one_way) const {
    detail::Bits all = data_->ground.pixels_on("Terrain::pixels_on", data_->ground.extent(), wanted, one_way);
    all.measure();
    return {detail::mask_of(std::move(all)), data_->origin};
}

PIXHIT_API TerrainEdit Terrain::carve(Placed brush) {
    return data_->change(brush, std::nullopt, {data_->destructible()});
}

PIXHIT_API TerrainEdit Terrain::erase(Placed brush) {
    return data_->change(brush, std::nullopt, {data_->every_material()});
}

PIXHIT_API TerrainEdit Terrain::fill(Placed brush) { return fill_air(brush, 0); }

PIXHIT_API TerrainEdit Terrain::fill(Placed brush, int material) {
    return data_->change(brush, data_->known("Terrain::fill", material), {data_->destructible(), true});
}

PIXHIT_API TerrainEdit Terrain::fill_air(Placed brush, int material) {
    return data_->change(brush, data_->known("Terrain::fill_air", material), {{}, true});
}

PIXHIT_API TerrainEdit Terrain::replace(Placed brush, std::span<const MaterialId> old_materials, int material) {
    detail::Replaced replaced;
    for (const MaterialId id : old_materials) replaced.materials.add(data_->known("Terrain::replace", id));
    return data_->change(brush, data_->known("Terrain::replace", material), replaced);
}

PIXHIT_API TerrainEdit Terrain::paint(Placed brush, int material) {
    return data_->change(brush, data_->known("Terrain::paint", material), {data_->every_material(), true});
}

PIXHIT_API TerrainCut Terrain::cut(Placed brush, CutOptions options) { return detail::cut(*data_, brush, options); }

PIXHIT_API TerrainEdit Terrain::put(const TerrainPiece& piece, Vec2i position) {
    return detail::put(*data_, piece, position);
}

PIXHIT_API std::span<const Rect> Terrain::dirty() const noexcept PIXHIT_LIFETIMEBOUND { return data_->dirty.rects(); }

PIXHIT_API void Terrain::clear_dirty() noexcept { data_->dirty.clear(); }

PIXHIT_API std::uint64_t Terrain::hash() const { return data_->hash(); }

} // namespace pixhit
