#pragma once
// Turns the tiles, values and objects of a layer into masks with materials, and reports why.

#include <pixhit/io/detail/level/level_report.hpp>
#include <pixhit/io/detail/level/markers.hpp>
#include <pixhit/io/detail/level/tile_masks.hpp>

namespace pixhit::detail {

struct Stroke {
    Bitmask mask;
    std::size_t material = 0;
    bool is_picture = false;
};
using Strokes = std::vector<Stroke>;

// How often a layer uses each of its sprites or values.
template <class Key>
using Uses = std::vector<std::pair<Key, std::int64_t>>;

class Brushes {
public:
    Brushes(LevelPlan& plan, LevelReport& report)
        : plan_(plan), report_(report), conventions_(plan), masks_(plan), twins_(plan) {
        for (const auto& [name, material] : plan.options.materials) id_of({name, material, name, true});
    }

    // After dirt, in the order of their IDs.
    const std::vector<Material>& materials() const { return materials_; }

    // One for each entry of `uses`.
    std::vector<Strokes> for_tiles(std::size_t layer, const Uses<std::uint32_t>& uses) {
        const LayerPlan& place = plan_.layers[layer];
        std::vector<Strokes> brushes;
        clear_markers_fill_ = std::nullopt;
        uses_ = &uses;
        for (const auto& [sprite, count] : uses) {
            // An IntGrid layer is marked for its values, and its tiles only show them.
            if (place.is_int_grid && (!is_named(sprite) || place.marks.collides == true)) {
                brushes.emplace_back();
                continue;
            }
            const bool is_shown = plan_.level.sprites[sprite].opacity >= 0.5F;
            brushes.push_back(
                for_tile(sprite, {layer, nullptr, count, is_shown ? conventions_.for_tiles(layer) : Rule::unmarked}));
        }
        for (const std::string& name : twins_.take()) report_.doubt(Doubt::twin_markers, name);
        return brushes;
    }

    std::vector<Strokes> for_values(std::size_t layer, const Uses<int>& uses) {
        const Vec2i cell = plan_.level.layers[layer].cell_size;
        std::vector<Strokes> brushes;
        std::vector<int> nameless;
        bool has_named_wall = false;
        for (const auto& [value, count] : uses) {
            const Marks marks = plan_.layers[layer].values[value].within(plan_.layers[layer].marks);
            const Verdict verdict = verdict_on(marks, conventions_.for_values(layer), plan_.options);
            report_.note(layer, join_text("cells of value ", value), verdict, "", count);
            doubt_name(marks, verdict);
            if (verdict.is_drawn() && !verdict.material && marks.is_nameless) nameless.push_back(value);
            has_named_wall |= verdict.is_drawn() && !verdict.material && !marks.is_nameless;
            brushes.emplace_back();
            if (verdict.is_drawn()) brushes.back().push_back({masks_.box({0, 0, cell.x, cell.y}), id_of(verdict)});
        }
        if (has_named_wall || nameless.size() > 1) {
            for (const int value : nameless) report_.doubt(Doubt::unknown_name, std::to_string(value));
        }
        return brushes;
    }

    Strokes for_image(std::size_t layer) {
        const Verdict verdict = verdict_on(plan_.layers[layer].marks, Rule::unmarked, plan_.options);
        report_.note(layer, "picture", verdict, verdict.is_drawn() ? " by its pixels" : "", 1);
        if (!verdict.is_drawn()) return {};
        const Result<Picture>& picture = plan_.pictures.open(*plan_.level.layers[layer].image);
        if (picture) return {{picture->opaque, id_of(verdict), true}};
        plan_.input.reject(picture.error().message);
        return {};
    }

    // With pivots at its position. This also gives a tile object its mask.
    Strokes for_object(std::size_t index) {
        LevelObject& object = plan_.level.objects[index];
        const ObjectPlan& own = plan_.objects[index];
        if (own.is_its_tile) {
            Strokes brush = for_tile(*object.sprite, {object.layer_index, &object, 1, Rule::unmarked, own.marks});
            for (Stroke& stroke : brush) stroke.mask = placed_as(object, stroke.mask);
            object.mask = placed_as(object, mask_of_tile_object(*object.sprite));
            return brush;
        }
        if (!own.has_area) return {};
        const Marks marks = own.marks.within(plan_.layers[object.layer_index].marks);
        const Verdict verdict = verdict_on(marks, Rule::unmarked, plan_.options);
        report_.note(object.layer_index, "objects", verdict, "", 1);
        doubt_name(marks, verdict);
        const bool may_be_wall = (object.class_name.empty() && (object.name.empty() || names_walls(object.layer))) ||
                                 names_walls(object.class_name);
        if (verdict.rule == Rule::unmarked && may_be_wall && !conventions_.has_collision_layer(object.layer_index))
            report_.doubt(Doubt::unmarked_objects, object.layer);
        return verdict.is_drawn() ? Strokes{{object.mask, id_of(verdict)}} : Strokes();
    }

private:
    struct Placing {
        std::size_t layer = 0;
        const LevelObject* object = nullptr;
        std::int64_t count = 0;
        Rule otherwise = Rule::unmarked;
        Marks marks{}; // the object's
    };

    const TilePlan& tile_of(std::uint32_t sprite) const { return plan_.tiles[plan_.sprites[sprite].tile]; }
    bool is_named(std::uint32_t sprite) const {
        return tile_of(sprite).marks.collides || tile_of(sprite).marks.material;
    }

    std::size_t id_of(const Verdict& verdict) { return verdict.material ? id_of(*verdict.material) : 0; }
    std::size_t id_of(const NamedMaterial& named) {
        const auto [entry, is_new] = ids_.try_emplace({named.name, named.is_option}, materials_.size() + 1);
        if (is_new) materials_.push_back(named.material);
        for (const std::string& name : {named.name, named.word}) {
            if (named.is_option || !plan_.level.material(name))
                plan_.level.materials.emplace(name, static_cast<MaterialId>(entry->second));
        }
        return entry->second;
    }

    Strokes for_tile(std::uint32_t sprite, const Placing& placing) {
        const TilePlan& tile = tile_of(sprite);
        const TileShape wanted = plan_.options.tile_shape;
        const auto judge = [&](const Marks* shape) {
            const Marks marks = marks_of_tile(shape, tile.marks, placing.marks, plan_.layers[placing.layer].marks);
            Verdict verdict = verdict_on(marks, placing.otherwise, plan_.options);
            if (!shape && wanted == TileShape::shapes && verdict.is_drawn()) verdict = {Rule::shapeless};
            doubt_name(marks, verdict);
            doubt_tile(tile, placing, verdict);
            return verdict;
        };
        Strokes brush;
        Verdict whole = tile.shapes.empty() ? judge(nullptr) : Verdict{};
        for (const CollisionShape& shape : tile.shapes) {
            if (!plan_.input.spend_pixels(0, 0)) break;
            const Verdict verdict = judge(&shape.marks);
            if (wanted == TileShape::cells || wanted == TileShape::pixels) {
                if (!whole.is_drawn()) whole = verdict;
                continue;
            }
            report_.note(placing.layer, "collision shapes", verdict, "", placing.count);
            if (verdict.is_drawn()) brush.push_back({masks_.as_shown(shape.mask, sprite), id_of(verdict)});
        }
        if (!tile.shapes.empty() && (wanted == TileShape::shapes || wanted == TileShape::automatic)) return brush;

        return for_whole_tile(sprite, placing, whole);
    }

    Strokes for_whole_tile(std::uint32_t sprite, const Placing& placing, const Verdict& verdict) {
        const bool is_automatic = plan_.options.tile_shape == TileShape::automatic;
        Bitmask mask;
        const char* form = " by their pixels";
        if (!verdict.is_drawn()) {
            form = "";
        } else if (plan_.options.tile_shape == TileShape::cells) {
            form = " as whole cells";
            mask = masks_.box(plan_.sprites[sprite].cell);
        } else if (is_automatic && verdict.precedence() >= Precedence::ladder) { // or each rung would be a ladder
            form = " as whole tiles";
            mask = masks_.rectangle(sprite);
        } else if (is_automatic && !placing.object && plan_.layers[placing.layer].marks.collides == true) {
            form = " as markers";
            mask = marker_mask(sprite, verdict);
        } else {
            mask =
                pixel_mask(sprite, is_automatic && verdict.rule != Rule::chosen && verdict.rule != Rule::unmarked_file);
        }
        report_.note(placing.layer, placing.object ? "objects" : "tiles", verdict, form, placing.count);
        return verdict.is_drawn() ? Strokes{{mask, id_of(verdict), true}} : Strokes();
    }

    Picture required_source(std::uint32_t sprite) {
        Result<Picture> picture = masks_.source(sprite);
        if (picture) return std::move(*picture);
        if (const std::optional<std::size_t> tileset = plan_.level.sprites[sprite].tileset)
            plan_.input.place = "tileset " + in_quotes(plan_.level.tilesets[*tileset].name);
        plan_.input.reject(picture.error().message);
        return {};
    }

    static const Bitmask& drawn_part(const Picture& picture) {
        return picture.opaque.any() ? picture.opaque : picture.visible;
    }

    // A tile that is marked is often drawn see-through, or not at all.
    Bitmask pixel_mask(std::uint32_t sprite, bool is_marked) {
        const Picture picture = required_source(sprite);
        if (is_marked && !picture.visible.any()) return masks_.rectangle(sprite);
        return masks_.as_shown(is_marked ? drawn_part(picture) : picture.opaque, sprite);
    }

    Bitmask marker_mask(std::uint32_t sprite, const Verdict& verdict) {
        const Picture picture = required_source(sprite);
        if (!picture.visible.any())
            return is_named(sprite) || clear_markers_fill() ? masks_.rectangle(sprite) : Bitmask();
        const Bitmask filled = filled_marker(drawn_part(picture));
        const LevelSprite& shown = plan_.level.sprites[sprite];
        if (!is_named(sprite) && !verdict.material && shown.tileset) twins_.add(shown, picture.opaque, filled);
        return masks_.as_shown(filled, sprite);
    }

    // Beside markers that show, a clear one means open ground.
    bool clear_markers_fill() {
        if (!clear_markers_fill_) {
            clear_markers_fill_ = std::none_of(uses_->begin(), uses_->end(), [&](const auto& use) {
                return tile_of(use.first).shapes.empty() && required_source(use.first).visible.any();
            });
        }
        return *clear_markers_fill_;
    }

    Bitmask mask_of_tile_object(std::uint32_t sprite) {
        const TileShape wanted = plan_.options.tile_shape;
        if (!tile_of(sprite).shapes.empty() && wanted != TileShape::cells && wanted != TileShape::pixels)
            return masks_.shapes(sprite);
        if (wanted == TileShape::cells || wanted == TileShape::shapes) return masks_.rectangle(sprite);
        const Result<Picture> picture = masks_.source(sprite);
        if (picture) return masks_.as_shown(picture->opaque, sprite);
        report_.doubt(Doubt::missing_art,
                      utf8_of(plan_.level.images[plan_.level.sprites[sprite].image].path.filename()));
        return masks_.rectangle(sprite);
    }

    Bitmask placed_as(const LevelObject& object, const Bitmask& mask) {
        const Vec2i anchor = object.position - Vec2i{object.area.x, object.area.y};
        return rotated(mask.with_pivot(mask.pivot() + anchor), object.rotation, plan_.input);
    }

    static bool is_usual_water(const Verdict& verdict) {
        return verdict.rule == Rule::material && !verdict.material->is_option &&
               verdict.precedence() == Precedence::fluid;
    }

    void doubt_name(const Marks& marks, const Verdict& verdict) {
        if (verdict.is_drawn() && !verdict.material && !marks.unknown_name.empty())
            report_.doubt(Doubt::unknown_name, marks.unknown_name);
        if (verdict.rule >= Rule::marked && !verdict.material && !marks.near_material.empty())
            report_.doubt(Doubt::near_material, marks.near_material);
        if (is_usual_water(verdict) && marks.is_solid_water) report_.doubt(Doubt::solid_water, verdict.word);
    }

    void doubt_tile(const TilePlan& tile, const Placing& placing, const Verdict& verdict) {
        const LevelLayer& layer = plan_.level.layers[placing.layer];
        if (verdict.rule == Rule::unmarked && !placing.object && layer.visible && !names_scenery(layer.name) &&
            conventions_.is_marked_by_chance(placing.layer))
            report_.doubt(Doubt::left_out, layer.name);
        // A tileset also marks coins, things that move, and tiles that are used again as scenery.
        const bool is_by_tileset = plan_.layers[placing.layer].marks.collides != true && !placing.marks.collides &&
                                   (verdict.rule == Rule::shape || verdict.rule == Rule::marked);
        const bool is_odd_place = placing.object ? verdict.rule == Rule::marked || !placing.object->properties.empty()
                                  : verdict.rule == Rule::shape
                                      ? !names_plain_ground(layer.name)
                                      : names_scenery(layer.name) || names_overlay(layer.name);
        if ((is_by_tileset && is_odd_place) || (verdict.rule == Rule::unmarked_file && names_scenery(layer.name)))
            report_.doubt(Doubt::odd_layer, layer.name);
        if (is_usual_water(verdict) && tile.marks.collides == true) report_.doubt(Doubt::solid_water, verdict.word);
        if (verdict.rule != Rule::material || verdict.material->is_option || !tile.marks.material) return;
        if (meaning_of_name(verdict.word) == Meaning::platform) report_.doubt(Doubt::platform_tile, verdict.word);
    }

    LevelPlan& plan_;
    LevelReport& report_;
    Conventions conventions_;
    TileMasks masks_;
    MarkerTwins twins_;
    std::vector<Material> materials_;
    std::map<std::pair<std::string, bool>, std::size_t> ids_;

    // Of the tile layer at hand.
    const Uses<std::uint32_t>* uses_ = nullptr;
    std::optional<bool> clear_markers_fill_;
};

} // namespace pixhit::detail
