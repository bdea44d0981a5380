#pragma once
/// \file
/// Opt-in loading of LDtk projects. It needs nlohmann-json, and `-lstb`.

#include <pixhit/io/detail/level/ldtk_loader.hpp>
#include <pixhit/io/level.hpp>

namespace pixhit {

/// Loads one level of a project, or one floor of a world. With no options, what the project marks as collision is
/// solid; if it marks no layer, the IntGrid layers are; and failing both, the opaque pixels of the visible tile layers.
/// An error is one line with the file, the place and the cause.
inline Result<Level> load_ldtk(const std::filesystem::path& path, const LevelOptions& options = {}) {
    return detail::load_with<detail::LdtkLoader>(path, options);
}

} // namespace pixhit
