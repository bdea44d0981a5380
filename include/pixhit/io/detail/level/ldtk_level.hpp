#pragma once
// Reads the levels of an LDtk project into a plan, each as a room.

#include <pixhit/io/detail/level/ldtk_tilesets.hpp>

namespace pixhit::detail {

class LdtkLevelReader {
public:
    // `room_names` are by IID.
    LdtkLevelReader(LevelPlan& plan, Node definitions, std::map<std::string, std::string> room_names)
        : plan_(plan), input_(plan.input), tilesets_(definitions["tilesets"], plan),
          room_names_(std::move(room_names)) {
        // The options may name what only other levels have.
        for (const Node layer : definitions["layers"].items()) {
            layers_[layer["uid"].printed()] = {layer, marks_of_values(layer)};
            if (layer["identifier"]) plan.marks.of_layer(layer["identifier"].text());
        }
        for (const Node entity : definitions["entities"].items()) {
            entities_[entity["uid"].printed()] = entity;
            LevelProperties fields;
            for (const Node field : entity["fieldDefs"].items()) {
                if (field["__type"].text() == "Bool") fields[field["identifier"].printed()] = "false";
            }
            plan.marks.of(Subject::object, naming_of(entity["identifier"], entity["tags"]), fields);
        }
    }

    void read(Node level, const RoomPlace& place, Point corner) {
        const std::string where = input_.place;
        const Box bounds = box_at(corner, place.bounds.width(), place.bounds.height());
        plan_.include(bounds);
        if (!level["layerInstances"]) input_.reject("it has no layers");
        plan_.add_room(
            {place.name, narrow(bounds), place.depth, {}, fields_of(level), color_in(level["__bgColor"].text())});
        if (level["bgRelPath"] && level["__bgPos"]) read_background(level, corner);
        const std::span<const Json> top_first = level["layerInstances"].items();
        for (std::size_t i = top_first.size(); i > 0 && input_.ok(); --i) {
            input_.place = where + ", layer " + in_quotes(Node(top_first[i - 1])["__identifier"].text());
            read_layer(top_first[i - 1], corner);
        }
    }

private:
    struct LayerDefinition {
        Node source;
        std::map<int, Marks> values;
    };

    Vec2i pair_of(Node pair, const char* name) {
        return {input_.whole(pair.item(0), name), input_.whole(pair.item(1), name)};
    }
    // A share of a length, as pivots are given.
    int share(Node ratio, int length) {
        return LevelInput::rounded(clamped(input_.real(ratio, "a pivot"), -100.0, 100.0) * length);
    }

    static Naming naming_of(Node identifier, Node tags) {
        Naming naming{{identifier.text()}};
        for (const Node tag : tags.items()) naming.classes.push_back(tag.text());
        return naming;
    }

    static LevelProperties fields_of(Node owner) {
        LevelProperties fields;
        for (const Node field : owner["fieldInstances"].items())
            fields[field["__identifier"].printed()] = field["__value"].printed();
        return fields;
    }

    Marks marks_of_value(int value, std::string_view name = {}, std::string_view group = {}) {
        Marks marks = plan_.marks.of(Subject::part, {{name, std::to_string(value), group}});
        marks.is_nameless = name.empty();
        return marks;
    }

    std::map<int, Marks> marks_of_values(Node layer) {
        std::map<std::string, std::string_view> groups;
        for (const Node group : layer["intGridValuesGroups"].items())
            groups[group["uid"].printed()] = group["identifier"].text();
        std::map<int, Marks> values;
        for (int place = 0; const Node entry : layer["intGridValues"].items()) {
            const int value = input_.whole(entry["value"], "a value", ++place); // old projects number them by place
            if (!input_.spend_bytes(sizeof(Marks))) break;
            values[value] = marks_of_value(value, entry["identifier"].text(), groups[entry["groupUid"].printed()]);
        }
        return values;
    }

    void read_background(Node level, Point corner) {
        const Node placing = level["__bgPos"];
        const auto crop = [&](std::size_t i) { return input_.whole(placing["cropRect"].item(i), "cropRect"); };
        const auto side = [&](std::size_t axis) {
            const double pixels = input_.real(placing["cropRect"].item(2 + axis), "cropRect") *
                                  input_.real(placing["scale"].item(axis), "scale");
            return LevelInput::rounded(clamped<double>(pixels, 0, limits::level_reach));
        };
        const LevelSprite sprite{
            plan_.pictures.add(level["bgRelPath"].text()), {crop(0), crop(1), crop(2), crop(3)}, {side(0), side(1)}};
        Marks scenery;
        scenery.collides = false;
        scenery.collision_word = "background image";
        plan_.tiles.push_back({{}, {sprite.source.w, sprite.source.h}});
        plan_.add_layer({.name = "background image", .origin = narrow(corner)}, {scenery, input_.place})
            .tiles.push_back({narrow(corner) + pair_of(placing["topLeftPx"], "topLeftPx"),
                              plan_.add_sprite(sprite, {plan_.tiles.size() - 1, {}})});
    }

    void read_layer(Node source, Point corner) {
        const LayerDefinition& definition = layers_[source["layerDefUid"].printed()];
        const std::string_view name = source["__identifier"].text();
        const bool is_int_grid = source["__type"].text() == "IntGrid";
        const int side = input_.size(source["__gridSize"], "the grid size", is_int_grid ? 1 : 0);
        const auto speed = [&](const char* factor) {
            return static_cast<float>(1 - input_.real(definition.source[factor], factor));
        };
        LevelLayer& layer =
            plan_.add_layer({.name = std::string(name),
                             .visible = source["visible"].flag(true),
                             .opacity = static_cast<float>(input_.real(source["__opacity"], "the opacity", 1)),
                             .parallax = {speed("parallaxFactorX"), speed("parallaxFactorY")},
                             .origin = narrow(corner) + Vec2i{input_.whole(source["__pxTotalOffsetX"], "an offset"),
                                                              input_.whole(source["__pxTotalOffsetY"], "an offset")},
                             .cell_size = {side, side}},
                            {plan_.marks.of_layer(name), input_.place, is_int_grid});
        if (is_int_grid) read_values(source, definition, layer);
        read_tiles(source, definition.source, layer);
        for (const Node entity : source["entityInstances"].items()) read_entity(entity, layer);
    }

    void read_values(Node source, const LayerDefinition& definition, LevelLayer& layer) {
        layer.columns = input_.size(source["__cWid"], "the width", 1);
        const std::int64_t count = std::int64_t{layer.columns} * input_.size(source["__cHei"], "the height", 1);
        const Node values = source["intGridCsv"];
        if (!input_.spend_cells(count) || !input_.spend_bytes(static_cast<std::size_t>(count) * sizeof(int))) return;
        if (values && std::ssize(values.items()) != count)
            return input_.reject("its data is truncated or too long: it holds ", values.items().size(), " cells of ",
                                 count);
        layer.values.resize(static_cast<std::size_t>(count));
        std::map<int, Marks>& marks = plan_.layers.back().values;
        const auto put = [&](std::size_t cell, int value) {
            layer.values[cell] = value;
            if (value == 0 || marks.contains(value) || !input_.spend_bytes(sizeof(Marks))) return;
            const auto defined = definition.values.find(value);
            marks[value] = defined != definition.values.end() ? defined->second : marks_of_value(value);
        };
        for (std::size_t cell = 0; const Node value : values.items()) put(cell++, input_.whole(value, "a value"));
        if (values) return;
        for (const Node entry : source["intGrid"].items()) { // before LDtk 0.8, which counted from 0
            const int cell = input_.whole(entry["coordId"], "coordId");
            if (cell >= 0 && cell < count) put(static_cast<std::size_t>(cell), input_.whole(entry["v"], "a value") + 1);
        }
    }

    void read_tiles(Node source, Node definition, LevelLayer& layer) {
        const std::size_t count = source["autoLayerTiles"].items().size() + source["gridTiles"].items().size();
        const std::optional<std::size_t> tileset = tilesets_.find(source["__tilesetDefUid"]
                                                                      .otherwise(definition["tilesetDefUid"])
                                                                      .otherwise(definition["autoTilesetDefUid"]));
        // LDtk keeps the tiles of a tileset that has been deleted, and shows none of them.
        if (!tileset || !input_.spend_cells(static_cast<std::int64_t>(count))) return;
        plan_.defines_solid_tiles |= tilesets_.tags_solid_tiles(*tileset);
        const Vec2i size = plan_.level.tilesets[*tileset].tile_size;
        const Vec2i cell = layer.cell_size.x > 0 ? layer.cell_size : size, spare = cell - size;
        const Vec2i hung{share(definition["tilePivotX"], spare.x), share(definition["tilePivotY"], spare.y)};
        layer.tiles.reserve(count);
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            for (const Node tile : source[list].items()) {
                if (!input_.ok()) return;
                const int flips = input_.whole(tile["f"], "f");
                const bool flips_x = (flips & 1) != 0, flips_y = (flips & 2) != 0;
                // A tile is mirrored about its cell.
                const Vec2i shift{flips_x ? spare.x - hung.x : hung.x, flips_y ? spare.y - hung.y : hung.y},
                    from = pair_of(tile["src"], "src");
                const LevelSprite sprite{0,
                                         {from.x, from.y, size.x, size.y},
                                         size,
                                         (flips_x ? TileMap::flip_x : 0) | (flips_y ? TileMap::flip_y : 0),
                                         static_cast<float>(clamped(input_.real(tile["a"], "a", 1), 0.0, 1.0)),
                                         tileset};
                layer.tiles.push_back({layer.origin + pair_of(tile["px"], "px") + shift,
                                       tilesets_.sprite_for(sprite, {-shift.x, -shift.y, cell.x, cell.y}, tile["t"])});
            }
        }
    }

    void read_entity(Node entity, const LevelLayer& layer) {
        const Node sized = entity["width"] ? entity : entities_[entity["defUid"].printed()];
        const Vec2i size{input_.size(sized["width"], "an entity's width", 0),
                         input_.size(sized["height"], "an entity's height", 0)};
        if (!input_.spend_pixels(size.x, size.y)) return;
        const Vec2i pivot{share(entity["__pivot"].item(0), size.x), share(entity["__pivot"].item(1), size.y)};
        LevelObject made;
        made.name = made.class_name = entity["__identifier"].text();
        made.id = entity["iid"].text();
        made.position = layer.origin + pair_of(entity["px"], "px");
        made.mask = Bitmask::box(size.x, size.y).with_pivot(pivot);
        made.area = {made.position.x - pivot.x, made.position.y - pivot.y, size.x, size.y};
        made.properties = fields_of(entity);
        for (const Node tag : entity["__tags"].items()) made.tags.emplace_back(tag.text());
        for (const Node field : entity["fieldInstances"].items()) {
            read_link(field["__identifier"].printed(), field["__value"], layer, made);
            for (const Node item : field["__value"].items())
                read_link(field["__identifier"].printed(), item, layer, made);
        }
        if (const std::optional<std::size_t> tileset = tilesets_.find(entity["__tile"]["tilesetUid"])) {
            const auto number = [&](const char* name, std::size_t old_place) {
                return input_.whole(entity["__tile"][name].otherwise(entity["__tile"]["srcRect"].item(old_place)),
                                    name);
            };
            made.sprite = tilesets_.sprite_for(
                {0, {number("x", 0), number("y", 1), number("w", 2), number("h", 3)}, size, 0, 1, tileset},
                {0, 0, size.x, size.y}, {});
        }
        LevelProperties given = made.properties;
        std::erase_if(given, [](const auto& field) { return field.second.empty(); });
        const Marks marks = plan_.marks.of(Subject::object, naming_of(entity["__identifier"], entity["__tags"]), given);
        plan_.add_object(std::move(made), {marks, size.x > 0 && size.y > 0});
    }

    void read_link(const std::string& field, Node value, const LevelLayer& layer, LevelObject& object) {
        if (value["entityIid"]) {
            const std::string& room = room_names_[value["levelIid"].printed()];
            if (input_.spend_bytes(room.size()))
                object.references[field].push_back({value["entityIid"].printed(), room});
        }
        if (!value["cx"]) return;
        const auto centre = [&](const char* name, int side) {
            return input_.whole(value[name], name) * std::int64_t{side} + side / 2;
        };
        const Point point{centre("cx", layer.cell_size.x), centre("cy", layer.cell_size.y)};
        if (!is_within(point, limits::level_reach))
            return input_.reject("the point ", in_quotes(field), " lies beyond the limit of ", limits::level_reach);
        object.point_fields[field].push_back(layer.origin + narrow(point));
    }

    LevelPlan& plan_;
    LevelInput& input_;
    LdtkTilesets tilesets_;
    std::map<std::string, std::string> room_names_;
    std::map<std::string, LayerDefinition> layers_; // by UID
    std::map<std::string, Node> entities_;          // by UID
};

} // namespace pixhit::detail
