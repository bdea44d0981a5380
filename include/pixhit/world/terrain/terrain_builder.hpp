#pragma once
// Draws a level piece by piece, for build_terrain() and the loaders.

#include <pixhit/core/result.hpp>
#include <pixhit/mask/detail/flips.hpp>
#include <pixhit/mask/tile_map.hpp>
#include <pixhit/world/terrain.hpp>

#include <algorithm>
#include <array>

namespace pixhit::detail {

// Where materials overlap, the first of these stays. Within one, the later piece does.
enum class Precedence { wall, one_way, other_obstacle, ladder, fluid };

constexpr Precedence precedence_of(const Material& material) {
    if ((material.layer & layers::terrain) != 0) return material.one_way ? Precedence::one_way : Precedence::wall;
    if ((material.layer & layers::tangible) != 0) return Precedence::other_obstacle;
    return (material.layer & layers::ladder) != 0 ? Precedence::ladder : Precedence::fluid;
}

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

    // Material 0 is dirt. Past the limit, finish() fails.
    std::size_t add_material(const Material& material) {
        materials_.push_back(material);
        return materials_.size() - 1;
    }
    std::size_t find_or_add_material(const Material& material) {
        for (std::size_t id = 0; id < lesser<std::size_t>(materials_.size(), limits::materials + 1); ++id) {
            if (materials_[id] == material) return id;
        }
        return add_material(material);
    }

    // Dirt goes into a plain mask, which needs no bookkeeping for each edit. Most levels need no more.
    void draw(const Bitmask& mask, Point position, std::size_t material) {
        if (!Box{}.grown(2 * std::int64_t{limits::world} - 1).contains(position)) return;
        const Placed local = mask.at(narrow(position) - origin_);
        if (material == 0) return dirt_.draw(local);
        const Precedence precedence = precedence_of(materials_[material]);
        if (precedence == Precedence::wall) dirt_.erase(local);
        pieces_[static_cast<std::size_t>(precedence)].push_back({mask, narrow(position), static_cast<int>(material)});
    }

    Result<Terrain> finish() {
        if (std::ssize(materials_) > limits::materials)
            return Error{join_text("the level has more materials than the limit of ", limits::materials)};
        Terrain terrain(std::move(dirt_), origin_);
        for (const Material& material : std::span(materials_).subspan(1)) terrain.add_material(material);
        for (std::vector<Piece>& pieces : pieces_) {
            std::reverse(pieces.begin(), pieces.end()); // the first to fill a pixel keeps it
            for (const Piece& piece : pieces) terrain.fill_air(piece.mask.at(piece.position), piece.material);
        }
        terrain.clear_dirty();
        return terrain;
    }

private:
    struct Piece {
        Bitmask mask;
        Vec2i position;
        int material = 0;
    };

    Vec2i origin_;
    Bitmask dirt_;
    std::vector<Material> materials_{materials::dirt};
    std::array<std::vector<Piece>, static_cast<std::size_t>(Precedence::fluid) + 1> pieces_;
};

} // namespace pixhit::detail
