#pragma once
/// \file
/// What load_tiled() and load_ldtk() take and give.

#include <pixhit/core/result.hpp>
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
inline constexpr std::int64_t level_cells = 1
                                            << 26; ///< Cells in all the layers of a level, however they are compressed.
inline constexpr int level_nesting = 64;           ///< Groups within groups.
inline constexpr int level_reach = 1 << 23;        ///< Any position, offset or size in a level file.
} // namespace limits

/// Gives the bytes of a file, from an archive or wherever the game keeps it.
using FileReader = std::function<Result<std::vector<std::byte>>(const std::filesystem::path&)>;

/// What of a level file becomes terrain. Names are compared without regard to ASCII case, spaces, `-` and `_`.
struct LevelOptions {
    /// If any are named, exactly these layers or groups are solid, visible or not. An unknown name is an error.
    std::vector<std::string> layers{};
    /// Whatever has one of these names is solid, and made of that material: a layer, a class, a true property, or an
    /// IntGrid value's name or number.
    std::map<std::string, Material> materials{};
    /// The identifier of an LDtk level. By default, the first.
    std::string level{};
    /// Loads every level of the LDtk world that holds `level`, each at its place in that world.
    bool whole_world = false;
    /// Reads the level and all that it refers to. By default, from disk.
    FileReader read_file{};
};

/// A Tiled object or an LDtk entity.
struct LevelObject {
    std::string name;       ///< For an entity, its identifier.
    std::string class_name; ///< Its class or type, or else its tile's. For an entity, its identifier.
    std::string layer;      ///< The name of its layer.
    Vec2i position;         ///< As the editor shows it, with its layer's offset, rounded.
    Bitmask mask;           ///< Turned and scaled, and with its pivot set so that `mask.at(position)` is where it lies.
    std::map<std::string, std::string> properties; ///< As text: "true", "12", "0.5". Lists are JSON.
    std::vector<Vec2i> points; ///< The corners of a polygon or polyline, from `position` and before it is turned.
};

/// A loaded level.
struct Level {
    Terrain terrain;                   ///< In the editor's pixel coordinates.
    std::vector<LevelObject> objects;  ///< Of every layer, from the bottom one up.
    std::vector<std::string> warnings; ///< Show these to whoever made the level.
};

} // namespace pixhit
