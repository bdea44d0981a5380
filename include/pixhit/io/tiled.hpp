#pragma once
/// \file
/// Opt-in loading of Tiled maps. It needs nlohmann-json, and `-lpugixml -lz -lzstd -lstb`.

#include <pixhit/io/detail/level/tiled_loader.hpp>
#include <pixhit/io/level.hpp>

namespace pixhit {

/// Loads an orthogonal map in TMX or JSON, or a world of them. With no options, what the file marks as collision is
/// solid; if it marks nothing, the opaque pixels of its visible tile layers are. An error is one line with the file,
/// the place and the cause.
inline Result<Level> load_tiled(const std::filesystem::path& path, const LevelOptions& options = {}) {
    return detail::load_with<detail::TiledLoader>(path, options);
}

} // namespace pixhit
