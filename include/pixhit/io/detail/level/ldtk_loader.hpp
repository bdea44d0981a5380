#pragma once
// Reads an LDtk project.

#include <pixhit/io/detail/level/solidity.hpp>

#include <list>

namespace pixhit::detail {

class LdtkLoader {
public:
    LdtkLoader(const FilePath& path, const LevelOptions& options)
        : input_(path, options), options_(options), solidity_(options) {}

    Result<Level> run() {
        project_ = document(FilePath(input_.file));
        if (!project_["defs"]) input_.reject("this is not an LDtk project: it has no definitions");
        read_world();
        input_.place.clear();
        solidity_.require_chosen_layers(input_);
        if (const auto refusal = TerrainBuilder::refusal(bounds_)) input_.reject(refusal->message);
        if (!input_.ok()) return input_.error();

        // IntGrid layers are the collision, unless some layer is named for that.
        const bool any_is_named =
            std::ranges::any_of(layers_, [](const Layer& layer) { return layer.marks.collides == true; });
        for (Layer& layer : layers_) {
            if (!any_is_named && is_int_grid(layer) && !layer.marks.collides) layer.marks.collides = true;
            solidity_.file_marks_collision = solidity_.file_marks_collision || layer.marks.collides == true;
        }
        TerrainBuilder builder(narrow(bounds_));
        for (const Layer& layer : layers_) {
            input_.place = layer.place;
            is_int_grid(layer) ? draw_values(layer, builder) : draw_tiles(layer, builder);
            for (const Node entity : layer.source["entityInstances"].items()) add_entity(entity, layer, builder);
        }
        return solidity_.finish(input_, builder, std::move(objects_));
    }

private:
    struct Layer {
        Node source;
        std::string place;
        Point offset;
        CollisionMarks marks;
    };

    static bool is_int_grid(const Layer& layer) { return layer.source["__type"].text() == "IntGrid"; }
    Point pair_of(Node pair, const char* name) {
        return {input_.whole(pair.item(0), name), input_.whole(pair.item(1), name)};
    }
    Node definition(const char* list, Node uid) const {
        for (const Node candidate : project_["defs"][list].items()) {
            if (candidate["uid"].number() == uid.number(-1)) return candidate;
        }
        return {};
    }

    Node document(const FilePath& path) {
        const std::vector<std::byte> bytes = input_.read(path);
        const LevelInput::Visit visit(input_, path);
        if (const auto fault = parse_json(as_text(bytes), deepest_json, documents_.emplace_back()))
            input_.reject(fault->message);
        return documents_.back();
    }

    void read_world() {
        std::vector<Node> worlds{project_};
        for (const Node world : project_["worlds"].items()) worlds.push_back(world);
        std::string names;
        for (const Node world : worlds) {
            for (const Node level : world["levels"].items()) {
                if (options_.level.empty() || plain_name(level["identifier"].text()) == plain_name(options_.level))
                    return options_.whole_world ? read_all_levels(world) : read_level(level, {});
                names += (names.empty() ? "; it has '" : ", '") + level["identifier"].printed() + "'";
            }
        }
        input_.reject("there is no level", options_.level.empty() ? "" : " called '" + options_.level + "'",
                      names.substr(0, 500));
    }

    // Linear layouts store no positions; their levels follow each other.
    void read_all_levels(Node world) {
        const std::string_view layout = world["worldLayout"].text();
        for (const Node level : world["levels"].items()) {
            read_level(level, layout == "LinearHorizontal" ? Point{bounds_.right, 0}
                              : layout == "LinearVertical" ? Point{0, bounds_.bottom}
                                                           : Point{input_.whole(level["worldX"], "worldX"),
                                                                   input_.whole(level["worldY"], "worldY")});
        }
    }

    void read_level(Node level, Point corner) {
        const std::string place = input_.place = "level '" + level["identifier"].printed() + "'";
        bounds_ =
            bounds_ | box_at(corner, input_.size(level["pxWid"], "pxWid", 0), input_.size(level["pxHei"], "pxHei", 0));
        if (!level["layerInstances"] && level["externalRelPath"])
            level = document(input_.beside(level["externalRelPath"].text()));
        if (!level["layerInstances"]) input_.reject("it has no layers");
        const std::span<const Json> top_first = level["layerInstances"].items();
        for (std::size_t i = top_first.size(); i > 0; --i) {
            const Node source = top_first[i - 1];
            input_.place = place + ", layer '" + source["__identifier"].printed() + "'";
            const Point offset{input_.whole(source["__pxTotalOffsetX"], "an offset"),
                               input_.whole(source["__pxTotalOffsetY"], "an offset")};
            layers_.push_back(
                {source, input_.place, corner + offset, solidity_.of_layer(source["__identifier"].text())});
        }
    }

    void draw_values(const Layer& layer, TerrainBuilder& builder) {
        const int side = input_.size(layer.source["__gridSize"], "the grid size", 1);
        const std::int64_t columns = input_.size(layer.source["__cWid"], "the width", 1),
                           count = columns * input_.size(layer.source["__cHei"], "the height", 1);
        if (!input_.spend_cells(count) || !input_.spend_pixels(side, side)) return;
        std::map<int, CollisionMarks> named;
        for (const Node value : definition("layers", layer.source["layerDefUid"])["intGridValues"].items())
            named[input_.whole(value["value"], "a value")] =
                solidity_.of({value["value"].printed(), value["identifier"].text()});
        const Bitmask cell = Bitmask::box(side, side);
        const auto draw = [&](std::int64_t index, int value) {
            if (value == 0) return;
            if (const auto material = solidity_.material_of(named[value].within(layer.marks), false))
                builder.draw(cell, layer.offset + Point{index % columns * side, index / columns * side}, *material);
        };
        const Node values = layer.source["intGridCsv"];
        if (values && std::ssize(values.items()) != count)
            return input_.reject("its data is truncated or too long: it holds ", values.items().size(), " cells of ",
                                 count);
        for (std::int64_t index = 0; const Node value : values.items()) draw(index++, input_.whole(value, "a value"));
        if (values) return;
        for (const Node entry : layer.source["intGrid"].items()) // before LDtk 0.8, which counted from 0
            draw(input_.whole(entry["coordId"], "coordId"), input_.whole(entry["v"], "a value") + 1);
    }

    void draw_tiles(const Layer& layer, TerrainBuilder& builder) {
        const Node tileset = definition("tilesets", layer.source["__tilesetDefUid"]);
        std::map<int, CollisionMarks> tagged;
        for (const Node tag : tileset["enumTags"].items()) {
            const CollisionMarks marks = solidity_.of({tag["enumValueId"].text()});
            for (const Node id : tag["tileIds"].items()) {
                CollisionMarks& known = tagged[input_.whole(id, "a tile ID")];
                known = marks.within(known);
            }
        }
        std::map<std::array<std::int64_t, 3>, Bitmask> masks;
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            for (const Node tile : layer.source[list].items()) {
                const CollisionMarks marks = tagged[input_.whole(tile["t"], "a tile ID")].within(layer.marks);
                const auto material =
                    solidity_.material_of(marks, layer.source["visible"].flag(true) && tile["a"].number(1) >= 0.5);
                if (!material || !input_.ok()) continue;
                const Point source = pair_of(tile["src"], "src");
                const int flips = input_.whole(tile["f"], "f");
                const auto [entry, is_new] = masks.try_emplace({source.x, source.y, flips});
                if (is_new)
                    entry->second = with_flips(picture(tileset, source), ((flips & 1) != 0 ? TileMap::flip_x : 0) |
                                                                             ((flips & 2) != 0 ? TileMap::flip_y : 0));
                builder.draw(entry->second, layer.offset + pair_of(tile["px"], "px"), *material);
            }
        }
    }

    Bitmask picture(Node tileset, Point source) {
        if (!tileset["relPath"])
            input_.reject("its tileset is missing, or is one of LDtk's own, which have no image file");
        const int side = input_.size(tileset["tileGridSize"], "the tile size", 1);
        const Bitmask sheet = input_.image(tileset["relPath"].text());
        if (!plane_of(sheet).extent().contains(source))
            input_.reject("the tile at (", source.x, ", ", source.y, ") is outside its tileset");
        return input_.spend_pixels(side, side) ? sheet.cropped(narrow(box_at(source, side, side))) : Bitmask();
    }

    void add_entity(Node entity, const Layer& layer, TerrainBuilder& builder) {
        const Node sized = entity["width"] ? entity : definition("entities", entity["defUid"]);
        const int width = input_.size(sized["width"], "an entity's width", 0),
                  height = input_.size(sized["height"], "an entity's height", 0);
        if (!input_.spend_pixels(width, height)) return;
        const auto pivot = [&](std::size_t axis, int size) {
            return LevelInput::rounded(clamped(input_.real(entity["__pivot"].item(axis), "a pivot"), -100.0, 100.0) *
                                       size);
        };
        const std::string name(entity["__identifier"].text());
        LevelObject made{name,
                         name,
                         layer.source["__identifier"].printed(),
                         narrow(layer.offset + pair_of(entity["px"], "px")),
                         Bitmask::box(width, height).with_pivot({pivot(0, width), pivot(1, height)}),
                         {},
                         {}};
        for (const Node field : entity["fieldInstances"].items())
            made.properties[field["__identifier"].printed()] = field["__value"].printed();
        if (const auto material =
                solidity_.material_of(solidity_.of({name}, made.properties).within(layer.marks), false))
            builder.draw(made.mask, widen(made.position), *material);
        objects_.push_back(std::move(made));
    }

    LevelInput input_;
    const LevelOptions& options_;
    Solidity solidity_;
    std::list<Json> documents_;
    Node project_;
    Box bounds_;
    std::vector<Layer> layers_; // from the bottom up
    std::vector<LevelObject> objects_;
};

} // namespace pixhit::detail
