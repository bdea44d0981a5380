#pragma once

#include <pixhit/world/terrain.hpp>
#include <pixhit/world/terrain/cut.hpp>
#include <pixhit/world/terrain/terrain_data.hpp>

namespace pixhit {

PIXHIT_API Terrain::~Terrain() = default;

PIXHIT_API Terrain::Terrain(Bitmask solid, Vec2i origin, Material base)
    : data_(new detail::TerrainData{{std::move(solid), base}, origin, {}, {}}) {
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

PIXHIT_API const Bitmask& Terrain::solid() const noexcept { return data_->ground.sheets()[0].pixels; }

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

PIXHIT_API TerrainEdit Terrain::carve(Placed brush) {
    return data_->change(brush, std::nullopt, [this](MaterialId id) { return data_->destructible(id); });
}

PIXHIT_API TerrainEdit Terrain::erase(Placed brush) {
    return data_->change(brush, std::nullopt, [](MaterialId /*id*/) { return true; });
}

PIXHIT_API TerrainEdit Terrain::fill(Placed brush) {
    return data_->change(brush, MaterialId{0}, [](MaterialId /*id*/) { return false; });
}

PIXHIT_API TerrainEdit Terrain::fill(Placed brush, int material) {
    return data_->change(brush, data_->known("Terrain::fill", material),
                         [this](MaterialId id) { return data_->destructible(id); });
}

PIXHIT_API TerrainEdit Terrain::paint(Placed brush, int material) {
    return data_->change(brush, data_->known("Terrain::paint", material), [](MaterialId /*id*/) { return true; });
}

PIXHIT_API TerrainCut Terrain::cut(Placed brush, CutOptions options) {
    detail::require_range("Terrain::cut", "max_side", options.max_side, 0, limits::distance);
    return detail::cut(*data_, brush, options);
}

PIXHIT_API std::span<const Rect> Terrain::dirty() const noexcept { return data_->dirty.rects(); }

PIXHIT_API void Terrain::clear_dirty() noexcept { data_->dirty.clear(); }

PIXHIT_API std::uint64_t Terrain::hash() const {
    detail::Hasher hasher;
    hasher.add(detail::packed(data_->origin), solid().width(), solid().height(), data_->ground.hash(),
               material_count());
    for (const Material& m : data_->ground.materials()) hasher.add(m.layer, m.destructible, m.one_way);
    return hasher.value();
}

} // namespace pixhit
