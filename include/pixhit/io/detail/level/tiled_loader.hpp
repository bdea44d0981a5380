#pragma once
// Reads all of a Tiled map first, since what is solid depends on whether any of it is marked, and then draws it.

#include <pixhit/io/detail/level/tiled_cells.hpp>
#include <pixhit/io/detail/level/tiled_tilesets.hpp>

#include <unordered_map>

namespace pixhit::detail {

class TiledLoader {
public:
    TiledLoader(const FilePath& path, const LevelOptions& options)
        : input_(path, options), solidity_(options), files_(input_) {}

    Result<Level> run() {
        const Node map = files_.document(FilePath(input_.file));
        if (!map["orientation"]) input_.reject("this is not a Tiled map: it has no orientation");
        if (map["orientation"].text() != "orthogonal")
            input_.reject("the map is ", map["orientation"].text(), "; only orthogonal maps can be loaded");
        cell_ = {input_.size(map["tilewidth"], "tilewidth", 1), input_.size(map["tileheight"], "tileheight", 1)};
        is_infinite_ = map["infinite"].flag();
        if (!is_infinite_)
            include({}, {0, 0, input_.size(map["width"], "width", 0), input_.size(map["height"], "height", 0)});
        for (const Node entry : map["tilesets"].items())
            tilesets_[tile_id(entry["firstgid"], input_)] = &files_.tileset(entry);
        read_layers(map, {}, 0);
        input_.place.clear();
        solidity_.require_chosen_layers(input_);
        for (const Piece& piece : pieces_) {
            if (is_infinite_ && solidity_.material_of(piece.marks, false))
                bounds_ = bounds_ | stamp_of(piece.mask).extent().moved(piece.position);
        }
        if (const auto refusal = TerrainBuilder::refusal(bounds_)) input_.reject(refusal->message);
        if (!input_.ok()) return input_.error();

        TerrainBuilder builder(narrow(bounds_));
        for (const Block& block : blocks_) draw(block, builder);
        for (const Piece& piece : pieces_) {
            if (const auto material = solidity_.material_of(piece.marks, false))
                builder.draw(piece.mask, piece.position, *material);
        }
        return solidity_.finish(input_, builder, std::move(objects_));
    }

private:
    static constexpr std::uint32_t id_bits = 0x0FFFFFFFU;

    struct Layer {
        std::string name;
        double x = 0, y = 0;
        bool is_visible = true;
        CollisionMarks marks;

        Point offset() const { return {LevelInput::rounded(x), LevelInput::rounded(y)}; }
    };
    // A tile with its flips, and with its pivot at a cell's top-left corner.
    struct Brush {
        Bitmask mask, whole;
        CollisionMarks marks;
    };
    // A tile layer, or a chunk of one.
    struct Block {
        Layer layer;
        Rect area;
        std::vector<std::uint32_t> cells; // indexes into `brushes_`
    };
    // An object or an image.
    struct Piece {
        Bitmask mask;
        Point position;
        CollisionMarks marks;
    };

    Point corner_of(Point offset, std::int64_t column, std::int64_t row) const {
        return offset + Point{column * cell_.x, row * cell_.y};
    }
    void include(Point offset, Rect cells) {
        bounds_ = bounds_ | box_at(corner_of(offset, cells.x, cells.y), std::int64_t{cells.w} * cell_.x,
                                   std::int64_t{cells.h} * cell_.y);
        if (const auto refusal = TerrainBuilder::refusal(bounds_)) input_.reject(refusal->message);
    }
    void note(const CollisionMarks& marks) {
        solidity_.file_marks_collision = solidity_.file_marks_collision || marks.collides == true;
    }

    void read_layers(Node group, const Layer& outer, int depth) { // NOLINT(misc-no-recursion): it is limited
        if (depth > limits::level_nesting)
            input_.reject("groups are nested deeper than the limit of ", limits::level_nesting);
        for (const Node source : group["layers"].items()) {
            if (!input_.ok()) return;
            const std::string name(source["name"].text());
            input_.place = "layer '" + name + "'";
            const Layer layer{name, outer.x + input_.real(source["offsetx"], "offsetx"),
                              outer.y + input_.real(source["offsety"], "offsety"),
                              outer.is_visible && source["visible"].flag(true) && source["opacity"].flag(true),
                              solidity_.of_layer(name, source["class"].text(), tiled_properties(source["properties"]))
                                  .within(outer.marks)};
            if (source["type"].text() == "tilelayer" && !is_infinite_) read_block(source, source, layer);
            for (const Node chunk : source["chunks"].items()) read_block(source, chunk, layer);
            for (const Node object : source["objects"].items()) read_object(object, layer);
            if (!source["image"].text().empty() && solidity_.material_of(layer.marks, false)) {
                pieces_.push_back({input_.image(source["image"].text(), source["transparentcolor"].text()),
                                   layer.offset(), layer.marks});
                note(layer.marks);
            }
            if (source["layers"]) read_layers(source, layer, depth + 1);
        }
    }

    void read_block(Node source, Node part, const Layer& layer) {
        const Vec2i corner = position_of({part, {}}, input_);
        const Rect area{corner.x, corner.y, input_.size(part["width"], "width", 0),
                        input_.size(part["height"], "height", 0)};
        include(layer.offset(), area);
        const std::int64_t count = std::int64_t{area.w} * area.h;
        if (!input_.spend_cells(count)) return;
        Block block{layer, area, read_cells(source, part["data"], static_cast<std::size_t>(count), input_)};
        for (std::size_t i = 0; i < block.cells.size() && input_.ok(); ++i) {
            std::uint32_t& cell = block.cells[i];
            if ((cell & id_bits) == 0) {
                cell = 0;
                continue;
            }
            const auto [known, is_new] = brush_indexes_.try_emplace(cell, static_cast<std::uint32_t>(brushes_.size()));
            if (is_new && !add_brush(cell))
                input_.reject("the cell at column ", area.x + static_cast<int>(i) % area.w, ", row ",
                              area.y + static_cast<int>(i) / area.w, " has tile ID ", cell & id_bits,
                              ", which is in no tileset");
            cell = known->second;
            if (input_.ok()) note(marks_of(brushes_[cell], layer));
        }
        blocks_.push_back(std::move(block));
    }

    // A layer that is marked as not colliding overrules its tiles.
    static CollisionMarks marks_of(const Brush& brush, const Layer& layer) {
        return layer.marks.collides == false ? layer.marks : brush.marks.within(layer.marks);
    }

    const TiledTile* find_tile(std::uint32_t id) {
        auto after = tilesets_.upper_bound(id & id_bits);
        if (after == tilesets_.begin()) return nullptr;
        --after;
        return after->second->find((id & id_bits) - after->first, input_, solidity_);
    }

    bool add_brush(std::uint32_t id) {
        const TiledTile* const tile = find_tile(id);
        if (!tile) return false;
        const Vec2i natural = (id & TileMap::flip_diagonal) != 0 ? Vec2i{tile->size.y, tile->size.x} : tile->size;
        const Vec2i size = tile->tileset["tilerendersize"].text() == "grid" ? cell_ : natural;
        const Bitmask mask = stretched(tile->flipped(id), natural, size, input_);
        // It keeps its cell's bottom-left corner.
        const Vec2i shift = tile->offset + Vec2i{0, cell_.y - size.y};
        const Bitmask placed = mask.with_pivot(mask.pivot() - shift);
        if (!input_.spend_pixels(size.x, size.y)) return true;
        brushes_.push_back(
            {placed, placed.any() ? placed : Bitmask::box(size.x, size.y).with_pivot(-shift), tile->marks});
        return true;
    }

    // Down each column, as a mask's words lie.
    void draw(const Block& block, TerrainBuilder& builder) const {
        const Point offset = block.layer.offset();
        for (int x = 0; x < block.area.w; ++x) {
            for (int y = 0; y < block.area.h; ++y) {
                const std::uint32_t index = block.cells[static_cast<std::size_t>(std::ptrdiff_t{y} * block.area.w + x)];
                if (index == 0) continue;
                const CollisionMarks marks = marks_of(brushes_[index], block.layer);
                // A tile that only marks collision is often drawn see-through.
                if (const auto material = solidity_.material_of(marks, block.layer.is_visible))
                    builder.draw(marks.collides == true || marks.material ? brushes_[index].whole
                                                                          : brushes_[index].mask,
                                 corner_of(offset, block.area.x + x, block.area.y + y), *material);
            }
        }
    }

    void read_object(Node source, const Layer& layer) {
        if (!input_.ok()) return;
        input_.place = join_text("layer '", layer.name, "', object ", source["id"].printed());
        TiledObject object{source, {}};
        const TiledTile* tile = source["gid"] ? find_tile(tile_id(source["gid"], input_)) : nullptr;
        if (source["template"]) {
            const FilePath path = input_.beside(source["template"].text());
            const Node form = files_.document(path);
            const LevelInput::Visit visit(input_, path);
            object.base = form["object"];
            if (!object.base) input_.reject("this is not a template: it has no object");
            if (object.base["template"]) input_.reject("the template refers to itself or to another template");
            if (!source["gid"] && object["gid"])
                tile =
                    files_.tileset(form["tileset"])
                        .find((tile_id(object["gid"], input_) & id_bits) - tile_id(form["tileset"]["firstgid"], input_),
                              input_, solidity_);
        }
        if (object["gid"] && !tile)
            return input_.reject("its tile ID ", tile_id(object["gid"], input_) & id_bits, " is in no tileset");

        LevelObject made{
            std::string(object["name"].text()),
            std::string(tiled_class(source).otherwise(tiled_class(object.base)).text()),
            layer.name,
            position_of(object, input_) + narrow(layer.offset()),
            tile ? tile_mask(object, *tile) : shape_mask(object, input_),
            tiled_properties(source["properties"],
                             tiled_properties(object.base["properties"], tile ? tile->properties : Properties())),
            corners_of(object, input_)};
        if (tile && made.class_name.empty()) made.class_name = tile->class_name;
        if (!object["point"].flag()) {
            pieces_.push_back({made.mask, widen(made.position),
                               solidity_.of({made.class_name}, made.properties).within(layer.marks)});
            note(pieces_.back().marks);
        }
        objects_.push_back(std::move(made));
    }

    Bitmask tile_mask(const TiledObject& object, const TiledTile& tile) {
        const auto side = [&](const char* name, int natural) {
            const int given = input_.whole(object[name], name);
            return given > 0 ? given : natural;
        };
        const Vec2i size{side("width", tile.size.x), side("height", tile.size.y)};
        const Bitmask flipped = tile.flipped(tile_id(object["gid"], input_));
        const Bitmask mask = stretched(flipped.with_pivot(flipped.pivot() - tile.offset), tile.size, size, input_);
        const std::string_view given = tile.tileset["objectalignment"].text(),
                               align = given.empty() || given == "unspecified" ? "bottomleft" : given;
        const Vec2i anchor{align.ends_with("left")    ? 0
                           : align.ends_with("right") ? size.x
                                                      : size.x / 2,
                           align.starts_with("top")      ? 0
                           : align.starts_with("bottom") ? size.y
                                                         : size.y / 2};
        if (!Box{}.grown(limits::level_reach).contains(widen(mask.pivot())))
            input_.reject("its tile's offset is too large");
        return input_.ok() ? rotated_as(object, mask.with_pivot(mask.pivot() + anchor), input_) : Bitmask();
    }

    LevelInput input_;
    Solidity solidity_;
    TiledFiles files_;
    Vec2i cell_;
    bool is_infinite_ = false;
    Box bounds_;
    std::map<std::uint32_t, TiledTileset*> tilesets_; // by first ID
    std::unordered_map<std::uint32_t, std::uint32_t> brush_indexes_;
    std::vector<Brush> brushes_{1}; // the first stands for an empty cell
    std::vector<Block> blocks_;
    std::vector<Piece> pieces_;
    std::vector<LevelObject> objects_;
};

} // namespace pixhit::detail
