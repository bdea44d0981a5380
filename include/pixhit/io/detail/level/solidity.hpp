#pragma once
// The rules for what is solid, in the order of docs/levels.md.

#include <pixhit/io/detail/level/level_plan.hpp>

namespace pixhit::detail {

enum class Rule {
    ignored,
    not_chosen,
    denied,
    shapeless,
    material,
    chosen,
    marked,
    shape,
    int_grid,
    unmarked_file,
    unmarked
};

struct Verdict {
    Rule rule = Rule::unmarked;
    std::string word{};                      // the name that decided
    std::optional<NamedMaterial> material{}; // empty for plain ground

    bool is_drawn() const { return rule >= Rule::material && rule != Rule::unmarked; }
    Precedence precedence() const { return material ? precedence_of(material->material) : Precedence::wall; }
};

// `otherwise` is the rule for what nothing marks.
inline Verdict verdict_on(const Marks& marks, Rule otherwise, const LevelOptions& options) {
    if (marks.is_ignored) return {Rule::ignored};
    const bool has_material = marks.material && !marks.material->is_tentative;
    const bool is_passable = has_material && (marks.material->material.layer & layers::tangible) == 0;
    const bool is_denied = marks.collides == false && !is_passable;
    if (!options.layers.empty() && !marks.is_chosen)
        return {Rule::not_chosen, {}, has_material && !is_denied ? marks.material : std::nullopt};
    if (is_denied) return {Rule::denied, marks.collision_word};
    if (has_material) return {Rule::material, marks.material->word, marks.material};
    if (marks.is_chosen) return {Rule::chosen, {}, marks.material};
    if (marks.collides == true)
        return {marks.collision_word.empty() ? Rule::shape : Rule::marked, marks.collision_word, marks.material};
    return {otherwise, {}, marks.material};
}

// For a tile, or one of its shapes, where `object` or a bare cell puts it on a layer. A tileset serves every layer, so
// it cannot overrule a place that opts out.
inline Marks marks_of_tile(const Marks* shape, const Marks& tile, const Marks& object, const Marks& layer) {
    if (Marks place = object.within(layer); place.collides == false) return place;
    Marks marks = object.within(tile);
    if (shape) marks = shape->within(marks);
    marks = marks.within(layer);
    if (shape && !marks.collides) marks.collides = true;
    return marks;
}

// Works out which layers are solid though nothing marks them.
class Conventions {
public:
    explicit Conventions(const LevelPlan& plan)
        : plan_(plan), scopes_(plan.level.rooms.size()), has_solid_tile_(plan.layers.size()) {
        std::vector<std::size_t> seen_on(plan.sprites.size(), SIZE_MAX);
        for (std::size_t i = 0; i < plan.layers.size(); ++i) {
            const LayerPlan& layer = plan.layers[i];
            Scope& scope = scopes_[scope_of(i)];
            for (const LayerTile& placed : plan.level.layers[i].tiles) {
                if (std::exchange(seen_on[placed.sprite], i) != i) note_tile(placed.sprite, i);
            }
            scope.names_layer |= marks_wall(layer.marks);
            scope.has_grid |= layer.is_int_grid && !layer.marks.material && layer.marks.collides != false;
            for (std::size_t k = layer.first_object; k < layer.end_object && !plan.is_ldtk; ++k) {
                const std::optional<std::uint32_t> sprite = plan.level.objects[k].sprite;
                const Marks& tile = sprite ? plan.tiles[plan.sprites[*sprite].tile].marks : Marks{};
                scope.marks_some |= plan.objects[k].has_area &&
                                    marks_wall(marks_of_tile(nullptr, tile, plan.objects[k].marks, layer.marks));
            }
        }
    }

    Rule for_values(std::size_t layer) const {
        return scopes_[scope_of(layer)].names_layer || has_solid_tile_[layer] ? Rule::unmarked : Rule::int_grid;
    }
    Rule for_tiles(std::size_t layer) const {
        const Scope& scope = scopes_[scope_of(layer)];
        const bool marks_nothing = !has_collision_layer(layer) && !scope.marks_some && !plan_.defines_solid_tiles;
        const LevelLayer& shown = plan_.level.layers[layer];
        return marks_nothing && shown.visible && shown.opacity > 0 ? Rule::unmarked_file : Rule::unmarked;
    }
    bool has_collision_layer(std::size_t layer) const {
        return scopes_[scope_of(layer)].names_layer || scopes_[scope_of(layer)].has_grid;
    }
    // True if shapes or single objects are all that it marks. Those may be for coins, and say nothing of the ground.
    bool is_marked_by_chance(std::size_t layer) const {
        const Scope& scope = scopes_[scope_of(layer)];
        return scope.marks_some && !scope.names_tile && !has_collision_layer(layer);
    }

private:
    struct Scope {
        bool names_layer = false, names_tile = false, has_grid = false, marks_some = false;
    };

    // Each map of a Tiled world is a file of its own.
    std::size_t scope_of(std::size_t layer) const { return plan_.is_ldtk ? 0 : plan_.level.layers[layer].room; }

    static bool marks_wall(const Marks& marks) {
        return marks.collides == true && !marks.is_ignored &&
               (!marks.material || precedence_of(marks.material->material) == Precedence::wall);
    }

    void note_tile(std::uint32_t sprite, std::size_t layer) {
        const TilePlan& tile = plan_.tiles[plan_.sprites[sprite].tile];
        const Marks& place = plan_.layers[layer].marks;
        Scope& scope = scopes_[scope_of(layer)];
        if (tile.marks.collides == true && marks_wall(marks_of_tile(nullptr, tile.marks, {}, place))) {
            scope.marks_some = scope.names_tile = true;
            has_solid_tile_[layer] = true;
        }
        for (const CollisionShape& shape : tile.shapes)
            scope.marks_some |= marks_wall(marks_of_tile(&shape.marks, tile.marks, {}, place));
    }

    const LevelPlan& plan_;
    std::vector<Scope> scopes_;
    std::vector<bool> has_solid_tile_;
};

} // namespace pixhit::detail
