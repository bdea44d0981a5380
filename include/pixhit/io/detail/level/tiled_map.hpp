#pragma once
// Reads one Tiled map into a plan, as a room.

#include <pixhit/io/detail/level/tiled_tilesets.hpp>

#include <unordered_map>

namespace pixhit::detail {

class TiledMapReader {
public:
    // The map is the file being read.
    TiledMapReader(LevelPlan& plan, TiledFiles& files, Node map, Vec2i corner)
        : plan_(plan), input_(plan.input), files_(files), map_(map), corner_(corner) {}

    void read() {
        if (map_["defs"]) input_.reject("this is an LDtk project; load it with load_ldtk()");
        if (map_["tilecount"]) input_.reject("this is a tileset; load a map that uses it");
        if (!map_["orientation"]) input_.reject("this is not a Tiled map or world: it has no orientation");
        if (map_["orientation"].text() != "orthogonal")
            input_.reject("the map is ", map_["orientation"].text(), "; only orthogonal maps can be loaded");
        cell_ = {input_.size(map_["tilewidth"], "tilewidth", 1), input_.size(map_["tileheight"], "tileheight", 1)};
        is_infinite_ = map_["infinite"].flag();
        plan_.add_room({.name = utf8_of(input_.file.stem()),
                        .bounds = {corner_.x, corner_.y, 0, 0},
                        .properties = tiled_properties(map_["properties"]),
                        .background = color_in(map_["backgroundcolor"].text())},
                       is_infinite_);
        if (!is_infinite_)
            include(corner_, {0, 0, input_.size(map_["width"], "width", 0), input_.size(map_["height"], "height", 0)},
                    true);
        for (const Node entry : map_["tilesets"].items())
            tilesets_[tile_id(entry["firstgid"], input_)] = &files_.tileset(entry);
        read_layers(map_, {{}, to_fine(corner_), {}}, 0);
        input_.place.clear();
    }

private:
    // A layer or a group, with all that it inherits.
    struct Layer {
        LevelLayer data;
        Fine origin;
        Marks marks;
    };
    // A tile layer, or a chunk of one.
    struct Block {
        Rect area;
        std::vector<std::uint32_t> cells;
    };
    struct FoundTile {
        TiledTileset* tileset = nullptr;
        const TiledTile* tile = nullptr;
    };

    void include(Vec2i origin, Rect cells, bool is_room) {
        const Box area = box_at(widen(origin) + Point{std::int64_t{cells.x} * cell_.x, std::int64_t{cells.y} * cell_.y},
                                std::int64_t{cells.w} * cell_.x, std::int64_t{cells.h} * cell_.y);
        plan_.include(area);
        Rect& room = plan_.level.rooms.back().bounds;
        if (is_room && input_.ok()) room = narrow(widen(room) | area);
    }

    Layer layer_of(Node source, const Layer& outer) {
        Layer layer = outer;
        LevelLayer& data = layer.data;
        data.name = source["name"].text();
        input_.place = "layer " + in_quotes(data.name);
        // Before Tiled 0.15 an image layer had a position, and no offset.
        const bool is_old = source["type"].text() == "imagelayer" && !source["offsetx"];
        layer.origin = outer.origin + fine_pair({source, {}}, is_old ? "x" : "offsetx",
                                                is_old && !source["offsety"] ? "y" : "offsety", input_);
        if (!is_within(layer.origin, 2 * fine_pixel * limits::level_reach)) input_.reject("its offset is too large");
        data.origin = narrow(nearest_pixel(layer.origin));
        data.cell_size = cell_;
        data.visible &= source["visible"].flag(true);
        const auto factor = [&](const char* name) { return static_cast<float>(input_.real(source[name], name, 1)); };
        data.opacity *= factor("opacity");
        data.parallax = {data.parallax.x * factor("parallaxx"), data.parallax.y * factor("parallaxy")};
        if (const std::optional<Color> tint = color_in(source["tintcolor"].text())) {
            const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
            data.tint = {times(data.tint.r, tint->r), times(data.tint.g, tint->g), times(data.tint.b, tint->b),
                         times(data.tint.a, tint->a)};
        }
        data.properties = tiled_properties(source["properties"], outer.data.properties);
        layer.marks = plan_.marks.of_layer(data.name, source["class"].text(), tiled_properties(source["properties"]),
                                           outer.marks);
        return layer;
    }

    void read_layers(Node group, const Layer& outer, int depth) {
        if (depth > limits::level_nesting)
            input_.reject("groups are nested deeper than the limit of ", limits::level_nesting);
        for (const Node source : group["layers"].items()) {
            if (!input_.spend_bytes(outer.data.name.size(), outer.data.properties)) return;
            const Layer layer = layer_of(source, outer);
            if (source["layers"] || source["type"].text() == "group") {
                read_layers(source, layer, depth + 1);
                continue;
            }
            LevelLayer& data = plan_.add_layer(layer.data, {layer.marks, input_.place});
            data.image = tiled_image(source, plan_);
            data.repeats_x = source["repeatx"].flag();
            data.repeats_y = source["repeaty"].flag();
            read_tiles(source, data);
            for (const Node object : source["objects"].items()) read_object(object, layer);
        }
    }

    Block read_block(Node source, Node part, Vec2i origin) {
        const Rect area{input_.whole(part["x"], "x"), input_.whole(part["y"], "y"),
                        input_.size(part["width"], "width", 0), input_.size(part["height"], "height", 0)};
        include(origin, area, is_infinite_);
        const std::int64_t count = std::int64_t{area.w} * area.h;
        if (!input_.spend_cells(count)) return {};
        return {area, read_cells(source, part["data"], static_cast<std::size_t>(count), input_)};
    }

    // In the map's render order, which runs across chunks.
    void read_tiles(Node source, LevelLayer& layer) {
        std::map<int, std::vector<Block>> bands; // by top row
        std::size_t count = 0;
        const auto add = [&](Node part) {
            Block block = read_block(source, part, layer.origin);
            count +=
                block.cells.size() - static_cast<std::size_t>(std::count(block.cells.begin(), block.cells.end(), 0U));
            if (!block.cells.empty()) bands[block.area.y].push_back(std::move(block));
        };
        if (source["type"].text() == "tilelayer" && !source["chunks"] && !is_infinite_) add(source);
        for (const Node chunk : source["chunks"].items()) add(chunk);
        if (!input_.spend_bytes(count * sizeof(LayerTile))) return;

        const std::string_view order = map_["renderorder"].text();
        const bool goes_up = order.ends_with("up"), goes_left = order.starts_with("left");
        layer.tiles.reserve(count);
        for (auto& [top, band] : bands) {
            std::stable_sort(band.begin(), band.end(),
                             [](const Block& a, const Block& b) { return a.area.x < b.area.x; });
            for (int row = 0; !band.empty() && input_.ok(); ++row) {
                const std::ptrdiff_t start = std::ssize(layer.tiles);
                for (const Block& block : band) read_row(block, row, layer);
                if (goes_left != goes_up) std::reverse(layer.tiles.begin() + start, layer.tiles.end());
                std::erase_if(band, [&](const Block& block) { return block.area.h == row + 1; });
            }
        }
        if (goes_up) std::reverse(layer.tiles.begin(), layer.tiles.end());
    }

    void read_row(const Block& block, int row, LevelLayer& layer) {
        const std::uint32_t* const cells = block.cells.data() + std::ptrdiff_t{row} * block.area.w;
        for (int i = 0; i < block.area.w; ++i) {
            const std::uint32_t id = cells[i];
            if ((id & tile_id_bits) == 0) continue;
            const Vec2i cell{block.area.x + i, block.area.y + row};
            const auto [known, is_new] = sprites_.try_emplace(id);
            if (is_new) {
                const auto [tileset, tile] = find_tile(id);
                if (!tile)
                    return input_.reject("the cell at column ", cell.x, ", row ", cell.y, " has tile ID ",
                                         id & tile_id_bits, ", which is in no tileset");
                known->second = tileset->in_cell(*tile, id, cell_);
                if (!input_.ok()) return;
            }
            layer.tiles.push_back(
                {layer.origin + Vec2i{cell.x * cell_.x, cell.y * cell_.y} + known->second.corner, known->second.index});
        }
    }

    FoundTile find_tile(std::uint32_t id) {
        auto after = tilesets_.upper_bound(id & tile_id_bits);
        if (after == tilesets_.begin()) return {};
        --after;
        return {after->second, after->second->find((id & tile_id_bits) - after->first)};
    }

    // Fills in `object.base`, and finds its tile if it has one.
    FoundTile read_template(TiledObject& object) {
        const FilePath path = input_.beside(object.own["template"].text());
        const Node form = files_.document(path);
        const LevelInput::Visit visit(input_, path);
        object.base = form["object"];
        if (!object.base) input_.reject("this is not a template: it has no object");
        if (object.base["template"]) input_.reject("the template refers to itself or to another template");
        if (object.own["gid"] || !object["gid"]) return {};
        TiledTileset& tileset = files_.tileset(form["tileset"]);
        return {&tileset, tileset.find((tile_id(object["gid"], input_) & tile_id_bits) -
                                       tile_id(form["tileset"]["firstgid"], input_))};
    }

    void read_object(Node source, const Layer& layer) {
        if (!input_.ok()) return;
        input_.place = join_text("layer ", in_quotes(layer.data.name), ", object ", source["id"].printed());
        TiledObject object{source, {}};
        FoundTile found = source["template"] ? read_template(object) : FoundTile{};
        if (source["gid"]) found = find_tile(tile_id(source["gid"], input_));
        if (object["gid"] && !found.tile)
            return input_.reject("its tile ID ", tile_id(object["gid"], input_) & tile_id_bits, " is in no tileset");

        LevelObject made;
        made.id = source["id"].printed();
        made.name = object["name"].text();
        made.class_name = tiled_class(source).otherwise(tiled_class(object.base)).text();
        made.properties = tiled_properties(source["properties"], tiled_properties(object.base["properties"]));
        made.rotation = rotation_of(object, input_);
        made.visible = object["visible"].flag(true);
        made.text = object["text"]["text"].text();
        made.closed = static_cast<bool>(object["polygon"]);
        for (const Node property : source["properties"].items())
            read_references(property, property["name"].text(), made);
        LevelProperties flags = made.properties; // a reference to object 1 is not "true"
        for (const auto& [name, targets] : made.references) flags.erase(name);
        ObjectPlan plan{plan_.marks.of(Subject::object, {{made.class_name}, made.name}, flags)};

        if (found.tile) {
            const Fine anchor = layer.origin + fine_pair(object, "x", "y", input_);
            const TiledSprite sprite = found.tileset->as_object(*found.tile, tile_id(object["gid"], input_), anchor,
                                                                fine_pair(object, "width", "height", input_));
            if (!input_.ok()) return;
            const LevelTileInfo& info = found.tileset->info(*found.tile);
            const Vec2i size = plan_.level.sprites[sprite.index].size;
            made.position = narrow(nearest_pixel(anchor));
            made.sprite = sprite.index;
            made.area = {sprite.corner.x, sprite.corner.y, size.x, size.y};
            made.properties.insert(info.properties.begin(), info.properties.end());
            if (made.class_name.empty()) made.class_name = info.class_name;
            plan.is_its_tile = true;
        } else {
            TiledShape shape = tiled_shape(object, layer.origin, input_);
            made.position = shape.position;
            made.mask = shape.mask;
            made.area = shape.area;
            made.points = std::move(shape.points);
            made.path = std::move(shape.path);
            plan.has_area = shape.is_wall;
        }
        plan_.add_object(std::move(made), std::move(plan));
    }

    void read_references(Node property, std::string_view name, LevelObject& object) const {
        const std::string id = property["type"].text() == "object" ? property["value"].printed() : "0";
        if (id != "0") object.references[std::string(name)].push_back({id, plan_.level.rooms.back().name});
        for (const Node item : property["value"].items()) read_references(item, name, object);
    }

    LevelPlan& plan_;
    LevelInput& input_;
    TiledFiles& files_;
    Node map_;
    Vec2i corner_, cell_;
    bool is_infinite_ = false;
    std::map<std::uint32_t, TiledTileset*> tilesets_;        // by first ID
    std::unordered_map<std::uint32_t, TiledSprite> sprites_; // by ID with its flips
};

} // namespace pixhit::detail
