#pragma once
// Tiled's tilesets. A tile is worked out when it is first used, from the sizes in the file and not from its picture.

#include <pixhit/io/detail/level/tiled_cells.hpp>
#include <pixhit/io/detail/level/tiled_document.hpp>
#include <pixhit/io/detail/level/tiled_shapes.hpp>

namespace pixhit::detail {

inline constexpr std::uint32_t tile_id_bits = 0x0FFFFFFFU;
inline constexpr std::uint32_t tile_flip_bits = TileMap::flip_x | TileMap::flip_y | TileMap::flip_diagonal;

// Of a tileset, a tile or an image layer.
inline std::optional<std::size_t> tiled_image(Node owner, LevelPlan& plan) {
    const std::vector<unsigned char> data = from_base64(owner["imagedata"].text(), plan.input);
    if (owner["image"].text().empty() && data.empty()) return std::nullopt;
    const auto bytes = std::as_bytes(std::span(data));
    return plan.pictures.add(owner["image"].text(), owner["transparentcolor"].text(), {bytes.begin(), bytes.end()});
}

struct TiledTile {
    std::uint32_t id = 0;
    std::size_t plan = 0; // an index into LevelPlan::tiles
    LevelFrame picture;
};

// A sprite, and where its top-left corner lies.
struct TiledSprite {
    std::uint32_t index = 0;
    Vec2i corner;
};

class TiledTileset {
public:
    // A tileset that is embedded in the file being read, or else that file itself.
    TiledTileset(Node source, FilePath file, LevelPlan& plan)
        : source_(source), file_(std::move(file)), plan_(plan), input_(plan.input), index_(plan.level.tilesets.size()) {
        const LevelInput::Visit visit(input_, file_);
        plan.level.tilesets.push_back({std::string(source["name"].text()), tiled_image(source, plan)});
        input_.place = "tileset " + in_quotes(data().name);
        input_.spend_bytes(sizeof(LevelTileset) + data().name.size());
        if (data().image) measure_sheet();
        for (const Node tile : source["tiles"].items()) described_[tile_id(tile["id"], input_)] = tile;
        for (const char* list : {"tileproperties", "tiles"}) { // before Tiled 1.2, these were objects
            if (!source[list].members()) continue;
            for (const auto& [key, value] : *source[list].members())
                described_[integer_in<std::uint32_t>(key).value_or(0)] = source["tiles"][key.c_str()];
        }
        if (!plan.options.materials.empty() || !plan.options.ignored.empty()) show_names();
    }

    const LevelTileInfo& info(const TiledTile& tile) const { return data().tiles[tile.id]; }

    // Null if there is no such tile.
    const TiledTile* find(std::uint32_t id) {
        if (const auto known = tiles_.find(id); known != tiles_.end()) return &known->second;
        const LevelInput::Visit visit(input_, file_);
        input_.place = "tileset " + in_quotes(data().name);
        const Node described = description(id);
        LevelTileInfo info{std::string(tiled_class(described).text()), properties_of(id)};
        for (const Node step : described["animation"].items()) {
            if (std::optional<LevelFrame> frame = picture_of(tile_id(step["tileid"], input_))) {
                frame->milliseconds = input_.whole(step["duration"], "duration");
                info.animation.push_back(*frame);
            }
        }
        const std::optional<LevelFrame> picture = info.animation.empty() ? picture_of(id) : info.animation[0];
        if (!picture) return nullptr;
        input_.spend_bytes(sizeof(TilePlan) + sizeof(info) + sizeof(LevelFrame) * info.animation.size(),
                           info.properties);

        TilePlan tile{
            plan_.marks.with_id(plan_.marks.of(Subject::tile, {{info.class_name}}, info.properties), data().name, id),
            {picture->source.w, picture->source.h}};
        const Node group = described["objectgroup"];
        for (const Node object : group["objects"].items()) {
            const TiledShape shape =
                tiled_shape({object, {}}, fine_pair({group, {}}, "offsetx", "offsety", input_), input_);
            if (shape.is_wall && input_.spend_bytes(sizeof(CollisionShape)))
                tile.shapes.push_back(
                    {shape.mask.with_pivot(shape.mask.pivot() - shape.position), marks_of_shape(object)});
        }
        plan_.tiles.push_back(std::move(tile));
        data().tiles[id] = std::move(info);
        return &(tiles_[id] = {id, plan_.tiles.size() - 1, *picture});
    }

    // From the top-left corner of its cell, whose bottom-left corner it keeps.
    TiledSprite in_cell(const TiledTile& tile, std::uint32_t flips, Vec2i cell) {
        const Fine box = to_fine(source_["tilerendersize"].text() == "grid" ? cell : plan_.tiles[tile.plan].size);
        return sprite_in(tile, flips, {0, to_fine(cell).y - box.y}, box, cell);
    }

    // From the origin of `anchor`. A side of 0 stands for the tile's own.
    TiledSprite as_object(const TiledTile& tile, std::uint32_t flips, Fine anchor, Fine size) {
        const Fine natural = to_fine(plan_.tiles[tile.plan].size),
                   box{size.x > 0 ? size.x : natural.x, size.y > 0 ? size.y : natural.y};
        const std::string_view given = source_["objectalignment"].text(),
                               align = given.empty() || given == "unspecified" ? "bottomleft" : given;
        const Fine inside{align.ends_with("left")    ? 0
                          : align.ends_with("right") ? box.x
                                                     : box.x / 2,
                          align.starts_with("top")      ? 0
                          : align.starts_with("bottom") ? box.y
                                                        : box.y / 2};
        return sprite_in(tile, flips, anchor - inside, box, std::nullopt);
    }

private:
    LevelTileset& data() const { return plan_.level.tilesets[index_]; }

    Node description(std::uint32_t id) const {
        const auto found = described_.find(id);
        return found != described_.end() ? found->second : Node();
    }
    LevelProperties properties_of(std::uint32_t id) const {
        return tiled_properties(
            description(id)["properties"].otherwise(source_["tileproperties"][std::to_string(id).c_str()]));
    }
    Marks marks_of_shape(Node shape) const {
        return plan_.marks.of(Subject::part, {{tiled_class(shape).text()}, shape["name"].text()},
                              tiled_properties(shape["properties"]));
    }

    // The options may name tiles that this map does not use.
    void show_names() const {
        for (const auto& [id, tile] : described_) {
            plan_.marks.of(Subject::tile, {{tiled_class(tile).text()}}, properties_of(id));
            for (const Node shape : tile["objectgroup"]["objects"].items()) marks_of_shape(shape);
        }
        const std::int64_t described = described_.empty() ? 0 : described_.rbegin()->first + std::int64_t{1};
        plan_.marks.note_tileset(data().name, data().image ? count_.value_or(tile_id_bits) : described);
    }

    // Tiled notes the size of each picture. A file from elsewhere may not, and then only the picture can tell.
    Vec2i size_of(Node owner, std::size_t image, bool trust_file = true) const {
        const Vec2i noted{input_.size(owner["imagewidth"], "the image's width", 0),
                          input_.size(owner["imageheight"], "the image's height", 0)};
        if (trust_file && noted.x > 0 && noted.y > 0) return noted;
        const Result<Picture>& picture = plan_.pictures.open(image);
        return picture ? Vec2i{picture->opaque.width(), picture->opaque.height()} : noted;
    }

    void measure_sheet() {
        LevelTileset& set = data();
        set.tile_size = {input_.size(source_["tilewidth"], "tilewidth", 1),
                         input_.size(source_["tileheight"], "tileheight", 1)};
        set.margin = input_.size(source_["margin"], "margin", 0);
        set.spacing = input_.size(source_["spacing"], "spacing", 0);
        if (source_["imagewidth"] && source_["imageheight"]) return count_tiles(true);
        set.columns = input_.size(source_["columns"], "columns", 0);
        if (set.columns > 0 && source_["tilecount"]) count_ = tile_id(source_["tilecount"], input_);
    }

    void count_tiles(bool trust_file) {
        LevelTileset& set = data();
        const Vec2i size = size_of(source_, *set.image, trust_file);
        if (size.x == 0) return;
        set.columns = tiles_across(set, size.x, set.tile_size.x);
        count_ = std::int64_t{set.columns} * tiles_across(set, size.y, set.tile_size.y);
    }

    std::optional<LevelFrame> picture_of(std::uint32_t id) {
        if (const std::optional<std::size_t> sheet = data().image) {
            if (id >= count_.value_or(0)) count_tiles(false); // the sheet may have grown
            if (count_ && id >= *count_) return std::nullopt;
            return LevelFrame{id, *sheet, {0, 0, data().tile_size.x, data().tile_size.y}};
        }
        const Node tile = description(id);
        const std::optional<std::size_t> image = tiled_image(tile, plan_);
        if (!image) return std::nullopt;
        Vec2i size{input_.size(tile["width"], "width", 0), input_.size(tile["height"], "height", 0)};
        if (size.x == 0 || size.y == 0) size = size_of(tile, *image);
        if (size.x == 0 || size.y == 0)
            size = {input_.size(source_["tilewidth"], "tilewidth", 0),
                    input_.size(source_["tileheight"], "tileheight", 0)};
        return LevelFrame{id, *image, {input_.whole(tile["x"], "x"), input_.whole(tile["y"], "y"), size.x, size.y}};
    }

    // As Tiled draws a tile in a box: scaled, centred, and moved by the tileset's offset at that scale.
    TiledSprite sprite_in(const TiledTile& tile, std::uint32_t flips, Fine corner, Fine box,
                          std::optional<Vec2i> cell) {
        if (!is_within(box, limits::side * fine_pixel))
            input_.reject("its ", size_problem(nearest_pixel(box).x, nearest_pixel(box).y));
        if (!input_.ok()) return {};
        const Vec2i natural = plan_.tiles[tile.plan].size;
        const Point unit{greater(natural.x, 1), greater(natural.y, 1)};
        Fine size = box;
        if (source_["fillmode"].text() == "preserve-aspect-fit")
            size = {lesser(box.x, box.y * unit.x / unit.y), lesser(box.y, box.x * unit.y / unit.x)};
        const Point offset = nearest_pixel(fine_pair({source_["tileoffset"], {}}, "x", "y", input_));
        corner = corner + Fine{offset.x * size.x / unit.x, offset.y * size.y / unit.y};
        if ((flips & TileMap::flip_diagonal) != 0) {
            corner.y += box.y - box.x;
            std::swap(box.x, box.y);
            std::swap(size.x, size.y);
        }
        corner = corner + Fine{(box.x - size.x) / 2, (box.y - size.y) / 2};
        if (!is_within(corner, limits::world / 2 * fine_pixel)) input_.reject("its tile's offset is too large");
        if (!input_.ok()) return {};

        const Vec2i first = narrow(nearest_pixel(corner)), pixels = narrow(nearest_pixel(corner + size)) - first;
        const Rect solid = cell ? Rect{-first.x, -first.y, cell->x, cell->y} : Rect{0, 0, pixels.x, pixels.y};
        flips &= tile_flip_bits;
        const auto [entry, is_new] =
            sprites_.try_emplace({tile.id, flips, pixels.x, pixels.y, solid.x, solid.y, solid.w, solid.h});
        if (is_new) {
            entry->second =
                plan_.add_sprite({tile.picture.image, tile.picture.source, pixels, flips, 1, index_, tile.id},
                                 {tile.plan, solid, data().image ? std::optional(tile.picture.id) : std::nullopt});
        }
        return {entry->second, first};
    }

    Node source_;
    FilePath file_;
    LevelPlan& plan_;
    LevelInput& input_;
    std::size_t index_;
    std::optional<std::int64_t> count_; // of a sheet's tiles
    std::map<std::uint32_t, Node> described_;
    std::map<std::uint32_t, TiledTile> tiles_;
    std::map<std::array<std::int64_t, 8>, std::uint32_t> sprites_;
};

// Each file is read once.
class TiledFiles {
public:
    explicit TiledFiles(LevelPlan& plan) : plan_(plan) {}

    Node document(const FilePath& path) {
        const auto [entry, is_new] = documents_.try_emplace(path);
        if (is_new) entry->second = read_tiled_document(plan_.input, path);
        return entry->second;
    }

    // For an entry of a map's or a template's list of tilesets.
    TiledTileset& tileset(Node entry) {
        if (!entry["source"])
            return embedded_.try_emplace(entry.members(), entry, plan_.input.file, plan_).first->second;
        const FilePath path = plan_.input.beside(entry["source"].text());
        return external_.try_emplace(path, document(path), path, plan_).first->second;
    }

private:
    LevelPlan& plan_;
    std::map<FilePath, Json> documents_;
    std::map<FilePath, TiledTileset> external_;
    std::map<const Json::object_t*, TiledTileset> embedded_;
};

} // namespace pixhit::detail
