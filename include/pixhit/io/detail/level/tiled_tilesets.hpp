#pragma once
// Tiled's tilesets. A tile is worked out when it is first used, so an image that nothing uses need not be there.

#include <pixhit/io/detail/level/solidity.hpp>
#include <pixhit/io/detail/level/tiled_document.hpp>
#include <pixhit/io/detail/level/tiled_shapes.hpp>

#include <list>

namespace pixhit::detail {

struct TiledTile {
    Bitmask shape; // its collision shapes, or else its opaque pixels
    Vec2i size;    // of its picture; shapes may reach outside it
    Vec2i offset;
    std::string class_name;
    Properties properties;
    CollisionMarks marks;
    Node tileset;

    // With its pivot at the picture's top-left corner.
    Bitmask flipped(std::uint32_t flips) const {
        const bool swaps = (flips & TileMap::flip_diagonal) != 0;
        const Bitmask result = with_flips(shape, flips);
        const Vec2i frame = swaps ? Vec2i{size.y, size.x} : size,
                    pivot = swaps ? Vec2i{shape.pivot().y, shape.pivot().x} : shape.pivot();
        return result.with_pivot({(flips & TileMap::flip_x) != 0 ? result.width() - frame.x - pivot.x : pivot.x,
                                  (flips & TileMap::flip_y) != 0 ? result.height() - frame.y - pivot.y : pivot.y});
    }
};

// Scales a mask as a frame of size `from` is stretched to `to`.
inline Bitmask stretched(const Bitmask& mask, Vec2i from, Vec2i to, LevelInput& input) {
    if (from == to) return mask;
    const std::int64_t width = std::int64_t{mask.width()} * to.x / greater(from.x, 1),
                       height = std::int64_t{mask.height()} * to.y / greater(from.y, 1);
    return input.spend_pixels(width, height) ? mask.resized(static_cast<int>(width), static_cast<int>(height))
                                             : Bitmask();
}

class TiledTileset {
public:
    // A tileset that is embedded in the file being read, or else that file itself.
    TiledTileset(Node source, FilePath file) : source_(source), file_(std::move(file)) {
        for (const Node tile : source["tiles"].items()) described_[tile["id"].printed()] = tile;
        if (const Json::object_t* members = source["tiles"].members()) { // before Tiled 1.2
            for (const auto& [id, tile] : *members) described_[id] = tile;
        }
    }

    // Null if there is no such tile.
    const TiledTile* find(std::uint32_t id, LevelInput& input, const Solidity& solidity) {
        if (const auto known = tiles_.find(id); known != tiles_.end()) return &known->second;
        const LevelInput::Visit visit(input, file_);
        input.place = join_text("tileset '", source_["name"].text(), "'");
        const Node described = description(id), first_frame = described["animation"].item(0)["tileid"];
        const std::optional<Bitmask> picture =
            picture_of(first_frame ? static_cast<std::uint32_t>(input.whole(first_frame, "tileid")) : id, input);
        if (!picture) return nullptr;
        TiledTile& tile = tiles_[id];
        tile.shape = *picture;
        tile.size = {picture->width(), picture->height()};
        tile.offset = position_of({source_["tileoffset"], {}}, input);
        tile.class_name = tiled_class(described).text();
        tile.properties =
            tiled_properties(described["properties"].otherwise(source_["tileproperties"][std::to_string(id).c_str()]));
        tile.marks = solidity.of({tile.class_name}, tile.properties);
        tile.tileset = source_;
        add_shapes(tile, described["objectgroup"]["objects"].items(), input, solidity);
        return &tile;
    }

private:
    Node description(std::uint32_t id) const {
        const auto found = described_.find(std::to_string(id));
        return found != described_.end() ? found->second : Node();
    }

    std::optional<Bitmask> picture_of(std::uint32_t id, LevelInput& input) const {
        Bitmask sheet;
        Rect cell;
        if (const Node tile = description(id); !tile["image"].text().empty()) {
            sheet = input.image(tile["image"].text(), tile["transparentcolor"].text());
            cell = {input.whole(tile["x"], "x"), input.whole(tile["y"], "y"),
                    input.whole(tile["width"], "width", sheet.width()),
                    input.whole(tile["height"], "height", sheet.height())};
        } else if (!source_["image"].text().empty()) {
            sheet = input.image(source_["image"].text(), source_["transparentcolor"].text());
            const int width = input.size(source_["tilewidth"], "tilewidth", 1),
                      height = input.size(source_["tileheight"], "tileheight", 1);
            const int margin = input.size(source_["margin"], "margin", 0),
                      spacing = input.size(source_["spacing"], "spacing", 0);
            const auto count = [&](int side, int tile_side) {
                return std::int64_t{greater(0, side - margin + spacing) / (tile_side + spacing)};
            };
            const std::int64_t columns = count(sheet.width(), width);
            if (id >= columns * count(sheet.height(), height)) return std::nullopt;
            cell =
                narrow(box_at({margin + id % columns * (width + spacing), margin + id / columns * (height + spacing)},
                              width, height));
        } else {
            return std::nullopt;
        }
        return input.spend_pixels(cell.w, cell.h) ? sheet.cropped(cell).with_pivot({}) : Bitmask();
    }

    static void add_shapes(TiledTile& tile, std::span<const Json> shapes, LevelInput& input, const Solidity& solidity) {
        if (shapes.empty()) return;
        tile.shape = {};
        for (const Node shape : shapes) {
            if (shape["point"].flag()) continue;
            const Bitmask mask = shape_mask({shape, {}}, input),
                          part = mask.with_pivot(mask.pivot() - position_of({shape, {}}, input));
            const Box both =
                stamp_of(tile.shape).extent() | stamp_of(part).extent() | box_at({}, tile.size.x, tile.size.y);
            if (!input.spend_pixels(both.width(), both.height())) return;
            tile.shape = tile.shape | part;
            tile.marks = tile.marks.within(
                {true, solidity.of({tiled_class(shape).text()}, tiled_properties(shape["properties"])).material});
        }
    }

    Node source_;
    FilePath file_;
    std::map<std::string, Node> described_;
    std::map<std::uint32_t, TiledTile> tiles_;
};

// Each file is read once.
class TiledFiles {
public:
    explicit TiledFiles(LevelInput& input) : input_(input) {}

    Node document(const FilePath& path) {
        const auto [entry, is_new] = documents_.try_emplace(path);
        if (is_new) entry->second = read_tiled_document(input_, path);
        return entry->second;
    }

    // For an entry of a map's or a template's list of tilesets.
    TiledTileset& tileset(Node entry) {
        if (!entry["source"]) return embedded_.emplace_back(entry, input_.file);
        const FilePath path = input_.beside(entry["source"].text());
        return external_.try_emplace(path, document(path), path).first->second;
    }

private:
    LevelInput& input_;
    std::map<FilePath, Json> documents_;
    std::map<FilePath, TiledTileset> external_;
    std::list<TiledTileset> embedded_;
};

} // namespace pixhit::detail
