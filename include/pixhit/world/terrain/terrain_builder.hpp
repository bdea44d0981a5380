#pragma once
// Draws a level piece by piece, for build_terrain() and the loaders.

#include <pixhit/core/result.hpp>
#include <pixhit/mask/detail/flips.hpp>
#include <pixhit/mask/tile_map.hpp>
#include <pixhit/world/terrain.hpp>

namespace pixhit::detail {

class TerrainBuilder {
public:
    static std::optional<Error> refusal(const Box& bounds) {
        if (!size_is_valid(bounds.width(), bounds.height()))
            return Error{"the level's " + size_problem(bounds.width(), bounds.height())};
        if (!Box{}.grown(limits::world).contains(bounds))
            return Error{join_text("the level must lie within ", limits::world, " pixels of the origin")};
        return std::nullopt;
    }

    // After refusal().
    explicit TerrainBuilder(Rect bounds) : origin_{bounds.x, bounds.y}, dirt_(bounds.w, bounds.h) {}

    void draw(const Bitmask& mask, Point position, const Material& material) {
        if (!Box{}.grown(2 * std::int64_t{limits::world} - 1).contains(position)) return;
        // A plain mask needs no bookkeeping for each edit, and most levels need no more.
        if (!terrain_ && material == materials::dirt) return dirt_.draw(mask.at(narrow(position) - origin_));
        Terrain& ground = terrain();
        int id = 0;
        while (id < ground.material_count() && ground.material(id) != material) ++id;
        has_too_many_ = has_too_many_ || id == limits::materials;
        if (has_too_many_) return;
        if (id == ground.material_count()) ground.add_material(material);
        const bool blocks = (material.layer & layers::terrain) != 0 && !material.one_way;
        blocks ? ground.fill(mask.at(narrow(position)), id) : ground.fill_air(mask.at(narrow(position)), id);
    }

    Result<Terrain> finish() {
        if (has_too_many_)
            return Error{join_text("the level has more materials than the limit of ", limits::materials)};
        terrain().clear_dirty();
        return terrain();
    }

private:
    Terrain& terrain() { return terrain_ ? *terrain_ : terrain_.emplace(std::move(dirt_), origin_); }

    Vec2i origin_;
    Bitmask dirt_;
    std::optional<Terrain> terrain_;
    bool has_too_many_ = false;
};

} // namespace pixhit::detail
