#pragma once
// Finishes a Level from its plan: paints the terrain layer by layer, and ties up the references.

#include <pixhit/io/detail/level/brushes.hpp>
#include <pixhit/io/detail/level/canvas.hpp>

namespace pixhit::detail {

class Assembly {
public:
    // Once the whole file is read.
    static Result<Level> run(LevelPlan& plan) {
        plan.input.place.clear();
        plan.marks.require_options_matched(plan.input);
        if (plan.input.ok()) Assembly(plan).build();
        if (!plan.input.ok()) return plan.input.error();
        return std::move(plan.level);
    }

private:
    explicit Assembly(LevelPlan& plan)
        : plan_(plan), level_(plan.level), input_(plan.input), report_(plan), brushes_(plan, report_),
          slots_(plan.sprites.size()) {}

    struct LayerBrushes {
        Uses<std::uint32_t> sprites;
        Uses<int> values; // in order
        std::vector<Strokes> for_sprites, for_values;
        std::vector<std::pair<Vec2i, Strokes>> pieces; // its picture, or its objects
    };

    void build() {
        std::vector<LayerBrushes> layers;
        for (std::size_t i = 0; i < level_.layers.size() && input_.ok(); ++i) layers.push_back(prepare(i));
        input_.place.clear();
        if (!input_.ok()) return;
        LevelCanvas canvas(narrow(plan_.bounds), brushes_.materials(), strokes_);
        for (std::size_t i = 0; i < layers.size(); ++i) paint(level_.layers[i], layers[i], canvas);
        Result<Terrain> terrain = canvas.finish();
        if (!terrain) return input_.reject(terrain.error().message);
        level_.terrain.swap(*terrain);
        if (const std::optional<MaterialId> top = canvas.ladder_top()) level_.materials.emplace("ladder top", *top);
        find_sources();
        resolve_references();
        report_.finish();
    }

    LayerBrushes prepare(std::size_t index) {
        const LevelLayer& layer = level_.layers[index];
        const LayerPlan& plan = plan_.layers[index];
        input_.place = plan.place;
        LayerBrushes made;
        for (const LayerTile& tile : layer.tiles) {
            std::size_t& slot = slots_[tile.sprite];
            if (slot >= made.sprites.size() || made.sprites[slot].first != tile.sprite) {
                slot = made.sprites.size();
                made.sprites.emplace_back(tile.sprite, 0);
            }
            ++made.sprites[slot].second;
        }
        std::map<int, std::int64_t> values;
        for (const int value : layer.values) {
            if (value != 0) ++values[value];
        }
        made.values.assign(values.begin(), values.end());
        if (!input_.spend_bytes(sizeof(Marks) * (made.sprites.size() + values.size()))) return made;

        made.for_sprites = brushes_.for_tiles(index, made.sprites);
        made.for_values = brushes_.for_values(index, made.values);
        if (layer.image) made.pieces.emplace_back(layer.origin, brushes_.for_image(index));
        for (std::size_t i = plan.first_object; i < plan.end_object && input_.ok(); ++i)
            made.pieces.emplace_back(level_.objects[i].position, brushes_.for_object(i));

        for (std::size_t i = 0; i < made.sprites.size(); ++i)
            count_strokes(made.for_sprites[i], made.sprites[i].second);
        for (std::size_t i = 0; i < made.values.size(); ++i) count_strokes(made.for_values[i], made.values[i].second);
        for (const auto& [position, brush] : made.pieces) {
            count_strokes(brush, 1);
            if (!plan_.is_ldtk) make_room_for(brush, position, layer);
        }
        return made;
    }

    void count_strokes(const Strokes& brush, std::int64_t count) {
        for (const Stroke& stroke : brush) {
            strokes_.resize(greater(strokes_.size(), stroke.material + 1));
            strokes_[stroke.material] += count;
            // Masks are drawn by the word.
            if (input_.ok()) overdraw_ += count * greater(stroke.mask.width(), 32) * greater(stroke.mask.height(), 8);
            if (overdraw_ > limits::level_overdraw)
                input_.reject("its solid tiles and objects cover more pixels than the limit of ",
                              limits::level_overdraw);
        }
    }

    // Walls are often drawn just outside a map. Pictures end at its edge, as in Tiled.
    void make_room_for(const Strokes& brush, Vec2i position, const LevelLayer& layer) {
        for (const Stroke& stroke : brush) {
            if (stroke.is_picture && !plan_.is_unbounded[layer.room]) continue;
            const Box grown = plan_.bounds | stamp_of(stroke.mask.at(position)).bounds();
            if (TerrainBuilder::refusal(grown)) {
                report_.doubt(Doubt::far_object, layer.name);
            } else {
                plan_.bounds = grown;
            }
        }
    }

    void paint(const LevelLayer& layer, const LayerBrushes& made, LevelCanvas& canvas) {
        const Box room = widen(level_.rooms[layer.room].bounds);
        const auto draw = [&](const Strokes& brush, Point position) {
            for (const Stroke& stroke : brush) {
                const Box whole = stamp_of(stroke.mask).extent().moved(position);
                if (!plan_.is_ldtk || room.contains(whole)) {
                    canvas.draw(stroke.mask, position, stroke.material);
                } else if (const Box inside = whole & room; !inside.empty()) {
                    canvas.draw(stroke.mask.cropped(narrow(inside.moved(Point{} - whole.corner()))), position,
                                stroke.material);
                }
            }
        };
        for (std::size_t i = 0; i < layer.values.size(); ++i) {
            if (layer.values[i] == 0) continue;
            const auto use = std::lower_bound(made.values.begin(), made.values.end(), layer.values[i],
                                              [](const auto& entry, int value) { return entry.first < value; });
            const auto cell = static_cast<std::int64_t>(i);
            draw(made.for_values[static_cast<std::size_t>(use - made.values.begin())],
                 widen(layer.origin) +
                     Point{cell % layer.columns * layer.cell_size.x, cell / layer.columns * layer.cell_size.y});
        }
        for (std::size_t i = 0; i < made.sprites.size(); ++i) slots_[made.sprites[i].first] = i;
        for (const LayerTile& tile : layer.tiles) draw(made.for_sprites[slots_[tile.sprite]], widen(tile.position));
        for (const auto& [position, brush] : made.pieces) draw(brush, widen(position));
    }

    // Last, since opening a sheet may have corrected its width.
    void find_sources() {
        for (std::size_t i = 0; i < level_.sprites.size(); ++i) {
            LevelSprite& sprite = level_.sprites[i];
            if (const auto id = plan_.sprites[i].sheet_id)
                sprite.source = sheet_cell(level_.tilesets[*sprite.tileset], *id);
        }
        for (LevelTileset& set : level_.tilesets) {
            for (auto& [id, tile] : set.tiles) {
                for (LevelFrame& frame : tile.animation) {
                    if (frame.image == set.image) frame.source = sheet_cell(set, frame.id);
                }
            }
        }
    }

    void resolve_references() {
        // Tiled's IDs start again in each map.
        const auto key = [&](const LevelObject& from, std::string_view id) {
            return std::pair(plan_.is_ldtk ? 0 : from.room, id);
        };
        std::map<std::pair<std::size_t, std::string_view>, std::size_t> indexes;
        for (std::size_t i = 0; i < level_.objects.size(); ++i)
            indexes.emplace(key(level_.objects[i], level_.objects[i].id), i);
        for (LevelObject& object : level_.objects) {
            for (auto& [name, targets] : object.references) {
                for (LevelReference& target : targets) {
                    const auto found = indexes.find(key(object, target.id));
                    if (found == indexes.end()) continue;
                    target.object = found->second;
                    target.position = level_.objects[found->second].position;
                }
            }
        }
    }

    LevelPlan& plan_;
    Level& level_;
    LevelInput& input_;
    LevelReport report_;
    Brushes brushes_;
    std::vector<std::size_t> slots_;    // for each sprite, its place among those of the layer at hand
    std::vector<std::int64_t> strokes_; // how many there are of each material
    std::int64_t overdraw_ = 0;
};

} // namespace pixhit::detail
