#pragma once
/// \file
/// What load_tiled() and load_ldtk() take and give.

#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/level/names.hpp>
#include <pixhit/io/level_art.hpp>
#include <pixhit/world/terrain.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace pixhit {

/// Level files past these are refused, before any large allocation.
namespace limits {
inline constexpr std::int64_t level_bytes = 1 << 28; ///< Bytes in one file.
inline constexpr std::int64_t level_cells = 1 << 26; ///< Cells in all layers, however they are compressed.
inline constexpr std::int64_t level_data = 1 << 29;  ///< Bytes of tiles, objects and properties returned.
inline constexpr std::int64_t level_overdraw = std::int64_t{1} << 36; ///< Solid pixels drawn, counting each overlap.
inline constexpr int level_rooms = 4096;                              ///< Levels or maps in one world.
inline constexpr int level_nesting = 64;                              ///< Groups within groups.
inline constexpr int level_reach = 1 << 23;                           ///< Any position, offset or size in a level file.
} // namespace limits

/// Gives the bytes of a file, from an archive or wherever the game keeps it.
using FileReader = std::function<Result<std::vector<std::byte>>(const std::filesystem::path&)>;

/// Which part of a solid tile is solid.
enum class TileShape {
    automatic, ///< Its collision shapes, or else its opaque pixels. Markers, water and ladders are filled out.
    cells,     ///< Its whole cell. No tile's picture is opened.
    pixels,    ///< Its opaque pixels, exactly.
    shapes,    ///< Its collision shapes, or else nothing. No tile's picture is opened.
};

/// What of a level file becomes terrain. Names are compared without regard to ASCII case, spaces, `-` and `_`. One that
/// matches nothing is an error, which lists the names there are.
struct LevelOptions {
    /// If any are named, only these layers or groups become terrain, visible or not. Each keeps its material.
    std::vector<std::string> layers{};
    /// Whatever has one of these names is made of that material: a layer, an object, a class, a tag, a true property,
    /// an IntGrid value's name, number or group, or tiles by their ID in a tileset, as "cave:7" or "cave:26-51".
    /// Each name gets its own ID, from 1 up in this map's order.
    std::map<std::string, Material> materials{};
    /// The name of an LDtk level, by default the first; or of a map in a Tiled world, by default all of them.
    std::string level{};
    /// Loads every room at one depth of the world that holds `level`, each at its place in that world.
    bool whole_world = false;
    /// Reads the level and all that it refers to. By default, from disk.
    FileReader read_file{};
    /// Whatever has one of these names is left out of the terrain. They are names as in `materials`.
    std::vector<std::string> ignored{};
    /// Which part of a solid tile is solid.
    TileShape tile_shape = TileShape::automatic;
    /// Which floor of an LDtk world to load. By default that of `level`, or else 0, or else the first level's.
    std::optional<int> depth{};
};

/// An LDtk level or a Tiled map.
struct LevelRoom {
    std::string name; ///< Its identifier, or its file's name without folder and extension.
    Rect bounds;      ///< In the terrain's coordinates. LDtk shows nothing of a level outside this.
    int depth = 0;    ///< Its floor in an LDtk world.
    /// The rooms that touch it, if only at a corner, or that lie over or under it on the next floor; loaded or not.
    std::vector<std::string> neighbours{};
    LevelProperties properties{};      ///< Its properties or fields.
    std::optional<Color> background{}; ///< The colour behind its layers.
};

/// Where a property or field that names an object leads.
struct LevelReference {
    std::string id;                      ///< The LevelObject::id of the target.
    std::string room;                    ///< The name of the target's room.
    std::optional<std::size_t> object{}; ///< An index into Level::objects; empty if the target was not loaded.
    Vec2i position{};                    ///< The target's, if it was loaded.
};

/// A Tiled object or an LDtk entity.
struct LevelObject {
    std::string name;       ///< For an entity, its identifier.
    std::string class_name; ///< Its class or type, or else its tile's. For an entity, its identifier.
    std::string layer;      ///< The name of its layer.
    Vec2i position;         ///< As the editor shows it, with its layer's and its room's offsets, rounded.
    Bitmask mask;           ///< Turned and scaled, and with its pivot set so that `mask.at(position)` is where it lies.
    LevelProperties properties;  ///< Its own, and those of its template and its tile.
    std::vector<Vec2i> points;   ///< The corners of a polygon or polyline, from `position` and before it is turned.
    std::string id{};            ///< Tiled's number, which is unique in its room, or LDtk's IID.
    std::size_t room = 0;        ///< An index into Level::rooms.
    std::size_t layer_index = 0; ///< An index into Level::layers.
    Rect area{};                 ///< Its rectangle, or its sprite's, in the terrain's coordinates before it is turned.
    float rotation = 0;          ///< In degrees, clockwise about `position`.
    bool visible = true;         ///< Whether the editor shows it, if it shows its layer.
    std::optional<std::uint32_t> sprite{}; ///< An index into Level::sprites, if it is shown as a tile.
    std::vector<Vec2i> path{};             ///< The same as `points`, but turned, and in the terrain's coordinates.
    /// For each LDtk field of points, the centres of their cells in the terrain's coordinates.
    std::map<std::string, std::vector<Vec2i>> point_fields{};
    /// For each property or field that names objects, those objects.
    std::map<std::string, std::vector<LevelReference>> references{};
    bool closed = false;             ///< It is a polygon, so `path` leads back to its start.
    std::string text{};              ///< What a Tiled text object says.
    std::vector<std::string> tags{}; ///< Those of an LDtk entity.
};

/// A loaded level.
struct Level {
    Terrain terrain;                   ///< In the editor's pixel coordinates.
    std::vector<LevelObject> objects;  ///< Of every layer, from the bottom one up.
    std::vector<std::string> warnings; ///< Where the file is ambiguous. Show these to whoever made the level.
    std::string explanation{};         ///< Lines that say what became terrain, of which material, and by which rule.
    /// The names in LevelOptions::materials; and "water", "ladder", "ladder top" and "one way", with the file's own
    /// words for them, if the level has any.
    std::map<std::string, MaterialId> materials{};
    std::vector<LevelRoom> rooms{};       ///< Those that were loaded; at least one.
    std::vector<LevelLayer> layers{};     ///< Room by room, from the bottom one up.
    std::vector<LevelSprite> sprites{};   ///< Each way in which a tile is shown.
    std::vector<LevelTileset> tilesets{}; ///< Each once, however many rooms use it.
    std::vector<LevelImage> images{};     ///< The pictures that the rest refers to.

    /// Looks a name up in `materials`, without regard to ASCII case, spaces, `-` and `_`.
    std::optional<MaterialId> material(std::string_view name) const {
        for (const auto& [known, id] : materials) {
            if (detail::plain_name(known) == detail::plain_name(name)) return id;
        }
        return std::nullopt;
    }
    /// The index of the first room that holds a pixel.
    std::optional<std::size_t> room_at(Vec2i pixel) const {
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            if (rooms[i].bounds.contains(pixel)) return i;
        }
        return std::nullopt;
    }
};

} // namespace pixhit
