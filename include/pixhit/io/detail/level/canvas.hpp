#pragma once
// Paints a level's strokes into a terrain, and makes its ladders' tops.

#include <pixhit/world/terrain/terrain_builder.hpp>

#include <map>

namespace pixhit::detail {

class LevelCanvas {
public:
    // `materials` are those after dirt. `strokes` is how many will be drawn of each material, from dirt on.
    LevelCanvas(Rect bounds, std::span<const Material> materials, std::span<const std::int64_t> strokes)
        : bounds_(bounds), builder_(bounds), inks_(1 + materials.size()) {
        for (const Material& material : materials) {
            const std::size_t id = builder_.add_material(material);
            inks_[id].kind = precedence_of(material);
            if (id < strokes.size() && strokes[id] > 0) used_[inks_[id].kind].push_back(id);
        }
        // An edit of the terrain costs about as much as a pass over this many pixels.
        constexpr std::int64_t pixels_per_edit = 2048;
        for (const auto& [kind, ids] : used_) {
            // Order matters between walls and dirt, and between two materials of a kind.
            const bool is_alone = kind != Precedence::wall && ids.size() == 1;
            if (is_alone && strokes[ids[0]] * pixels_per_edit >= std::int64_t{bounds.w} * bounds.h)
                inks_[ids[0]].sheet.emplace(bounds.w, bounds.h);
        }
        if (used_.contains(Precedence::ladder) && used_.contains(Precedence::one_way))
            rungs_.emplace(bounds.w, bounds.h);
    }

    void draw(const Bitmask& mask, Point position, std::size_t material) {
        Ink& ink = inks_[material];
        if (ink.sheet) {
            draw_on(*ink.sheet, mask, position);
        } else {
            builder_.draw(mask, position, material);
        }
        if (rungs_ && ink.kind == Precedence::ladder) draw_on(*rungs_, mask, position);
    }

    Result<Terrain> finish() {
        for (std::size_t id = 0; id < inks_.size(); ++id) {
            if (inks_[id].sheet) builder_.draw(*inks_[id].sheet, {bounds_.x, bounds_.y}, id);
        }
        Result<Terrain> terrain = builder_.finish();
        if (terrain && used_.contains(Precedence::ladder) && !add_ladder_tops(*terrain))
            return Error{join_text("the level has more materials than the limit of ", limits::materials)};
        return terrain;
    }

    // After finish().
    std::optional<MaterialId> ladder_top() const { return ladder_top_; }

private:
    struct Ink {
        Precedence kind = Precedence::wall;
        std::optional<Bitmask> sheet; // gathers its strokes, to make one edit of them
    };

    void draw_on(Bitmask& sheet, const Bitmask& mask, Point position) const {
        const Point local = position - Point{bounds_.x, bounds_.y};
        if (is_within(local, limits::world)) sheet.draw(mask.at(narrow(local)));
    }

    std::vector<MaterialId> ids_of(Precedence kind) {
        std::vector<MaterialId> ids;
        for (const std::size_t id : used_[kind]) ids.push_back(static_cast<MaterialId>(id));
        return ids;
    }

    // The top row of a ladder, and one-way ground that it crosses, can be both stood on and climbed. A ladder that
    // reaches the terrain's edge goes on in the next room. False if there is no ID left for that material.
    bool add_ladder_tops(Terrain& terrain) {
        Bitmask tops = terrain.pixels_on(layers::ladder);
        tops.erase(terrain.pixels_on(layers::ladder | layers::terrain).at({0, 1}));
        tops.fill({0, 0, tops.width(), 1}, false);
        Bitmask crossings;
        if (rungs_) {
            crossings = *rungs_ & Bitmask(terrain.pixels_on(layers::terrain));
            crossings.erase(terrain.solid().at({}));
        }
        if (!tops.any() && !crossings.any()) return true;
        if (terrain.material_count() == limits::materials) return false;

        const std::vector<MaterialId> ladders = ids_of(Precedence::ladder);
        Material top = terrain.material(ladders[0]);
        top.layer |= layers::terrain;
        top.one_way = true;
        const MaterialId id = terrain.add_material(top);
        terrain.replace(tops.at(terrain.origin()), ladders, id);
        terrain.replace(crossings.at(terrain.origin()), ids_of(Precedence::one_way), id);
        terrain.clear_dirty();
        ladder_top_ = id;
        return true;
    }

    Rect bounds_;
    TerrainBuilder builder_;
    std::vector<Ink> inks_; // by material
    std::map<Precedence, std::vector<std::size_t>> used_;
    std::optional<Bitmask> rungs_; // the ladders as drawn, if one-way ground may cover them
    std::optional<MaterialId> ladder_top_;
};

} // namespace pixhit::detail
