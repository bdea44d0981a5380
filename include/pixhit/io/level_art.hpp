#pragma once
/// \file
/// What a Level gives to draw it with. Positions are in the terrain's coordinates.

#include <pixhit/core/geometry.hpp>
#include <pixhit/mask/image_view.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pixhit {

/// Values as text: "true", "12", "0.5". Lists and classes are JSON: `[1,2]`, `{"key":3}`.
using LevelProperties = std::map<std::string, std::string>;

/// A picture that a level refers to. It need not exist, or be of a kind that load_image() reads.
struct LevelImage {
    std::filesystem::path path;        ///< Ready to open. Empty if it is embedded, or is LDtk's own icons.
    std::vector<std::byte> embedded{}; ///< The bytes of its file, if the level holds them; see decode_image().
    std::optional<Color> color_key{};  ///< The colour that stands for transparent.
};

/// One frame of an animated tile.
struct LevelFrame {
    std::uint32_t id = 0;  ///< The tile shown, in the same tileset.
    std::size_t image = 0; ///< An index into Level::images.
    Rect source{};         ///< Its pixels in that image.
    int milliseconds = 0;  ///< How long it is shown.
};

/// What a tileset says of one tile.
struct LevelTileInfo {
    std::string class_name{};            ///< Tiled's class or type.
    LevelProperties properties{};        ///< For LDtk, each tag as "true", and its custom data as "data".
    std::vector<LevelFrame> animation{}; ///< Empty for a still tile.
};

/// A sheet of tiles, or a collection of pictures.
struct LevelTileset {
    std::string name;                   ///< As in the editor.
    std::optional<std::size_t> image{}; ///< The sheet, as an index into Level::images; empty for a collection.
    Vec2i tile_size{};                  ///< In pixels.
    int margin = 0;                     ///< Pixels round the sheet.
    int spacing = 0;                    ///< Pixels between tiles.
    int columns = 0;                    ///< Tiles in a row of the sheet; 0 if that is unknown.
    std::map<std::uint32_t, LevelTileInfo> tiles{}; ///< Those that the level uses, by ID.
};

/// A tile as it is shown: take `source` from the image, flip it, and stretch it to `size`.
struct LevelSprite {
    std::size_t image = 0;   ///< An index into Level::images.
    Rect source{};           ///< Its pixels in that image. For an animated tile, those of its first frame.
    Vec2i size{};            ///< On screen, once it is flipped.
    std::uint32_t flips = 0; ///< TileMap::flip_diagonal, which swaps the axes first; then flip_x and flip_y.
    float opacity = 1;       ///< To multiply by its layer's.
    std::optional<std::size_t> tileset{}; ///< An index into Level::tilesets; empty for an LDtk level's background.
    std::uint32_t id = 0;                 ///< Its ID in that tileset, from 0.
};

/// A tile in a layer.
struct LayerTile {
    Vec2i position;           ///< Of its top-left pixel, with every offset applied.
    std::uint32_t sprite = 0; ///< An index into Level::sprites.
};

/// A layer of tiles, objects or IntGrid values, or one picture. It includes the effects of the groups round it.
struct LevelLayer {
    std::string name;                   ///< As in the editor.
    std::size_t room = 0;               ///< An index into Level::rooms.
    bool visible = true;                ///< Whether the editor shows it.
    float opacity = 1;                  ///< From 0 to 1.
    Color tint{255, 255, 255, 255};     ///< To multiply its colours by.
    Vec2f parallax{1, 1};               ///< How fast it scrolls, where the terrain does at 1.
    Vec2i origin{};                     ///< The top-left corner of its picture, or of its cell (0, 0).
    Vec2i cell_size{};                  ///< In pixels.
    LevelProperties properties{};       ///< Its own, and those of its groups.
    std::vector<LayerTile> tiles{};     ///< In the order in which to draw them.
    std::optional<std::size_t> image{}; ///< The picture of an image layer, as an index into Level::images.
    bool repeats_x = false;             ///< The picture repeats to the left and right.
    bool repeats_y = false;             ///< The picture repeats up and down.
    std::vector<int> values{};          ///< An IntGrid's cells, row by row; 0 is empty.
    int columns = 0;                    ///< Cells in a row of `values`.
};

} // namespace pixhit
