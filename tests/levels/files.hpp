#pragma once
// Level files held in memory, and generated maps.

#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <pixhit/io/ldtk.hpp>
#include <pixhit/io/tiled.hpp>

#include <stb_image_write.h>

using Files = std::map<std::string, std::string>;

template <class... Parts>
std::string text(const Parts&... parts) {
    return detail::join_parts({parts...});
}

// Clear pixels are transparent, or magenta if `keyed`.
inline std::string png_of(const Bitmask& mask, bool keyed = false) {
    std::vector<std::uint32_t> pixels;
    for (Vec2i p; p.y < mask.height(); ++p.y) {
        for (p.x = 0; p.x < mask.width(); ++p.x) pixels.push_back(mask.get(p) ? 0xFF204060U : keyed ? 0xFFFF00FFU : 0);
    }
    std::string file;
    stbi_write_png_to_func(
        [](void* out, void* bytes, int size) {
            static_cast<std::string*>(out)->append(static_cast<char*>(bytes), static_cast<std::size_t>(size));
        },
        &file, mask.width(), mask.height(), 4, pixels.data(), 0);
    return file;
}

inline Result<Level> load(const Files& files, const std::string& name, LevelOptions options = {}) {
    options.read_file = [&](const std::filesystem::path& path) -> Result<std::vector<std::byte>> {
        const auto found = files.find(path.generic_string());
        if (found == files.end()) return Error{"no such file"};
        const auto bytes = std::as_bytes(std::span(found->second));
        return std::vector(bytes.begin(), bytes.end());
    };
    return name.ends_with(".ldtk") ? load_ldtk(name, options) : load_tiled(name, options);
}

inline std::string replaced(std::string in, const std::string& from, const std::string& to) {
    REQUIRE(in.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = in.find(from, at)) != std::string::npos; at += to.size())
        in.replace(at, from.size(), to);
    return in;
}

inline std::string error_of(const Result<Level>& level) { return level ? "it loaded" : level.error().message; }

// Tile 1 is the right half of its cell, and tile 2 is all of it.
inline Files small_map(const std::string& layers, const std::string& tiles = "") {
    return {{"t.png", png_of(Bitmask::box(16, 8) ^ Bitmask::box(4, 8))},
            {"m.tmx", "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>\n"
                      "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'><image source='t.png'/>" +
                          tiles + "</tileset>\n" + layers + "</map>"}};
}

inline std::string tile_layer(const std::string& name, const std::string& cells) {
    return "<layer name='" + name + "' width='3' height='2'><data encoding='csv'>" + cells + "</data></layer>\n";
}

// One row of cells. By default tile 1 is full, 2 has a clear rim, 3 is clear, 4 is the left half and 5 is a slope.
inline Files strip_map(const std::string& layers, const std::string& tiles = "", int columns = 3,
                       const Bitmask& sheet = Bitmask::from_ascii({"####........##.....#", "####.##.....##....##",
                                                                   "####.##.....##...###", "####........##..####"})) {
    const int side = sheet.height();
    const std::string size = text(" tilewidth='", side, "' tileheight='", side, "'");
    return {{"t.png", png_of(sheet)},
            {"m.tmx", text("<map orientation='orthogonal' width='", columns, "' height='1'", size,
                           "><tileset firstgid='1' name='t'", size, "><image source='t.png' width='", sheet.width(),
                           "' height='", side, "'/>", tiles, "</tileset>", layers, "</map>")}};
}

inline std::string strip(const std::string& name, const std::string& cells, const std::string& inside = "") {
    return text("<layer name='", name, "' width='", 1 + std::ranges::count(cells, ','), "' height='1'>", inside,
                "<data encoding='csv'>", cells, "</data></layer>");
}

inline std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

// '#' is dirt, 'R' rock, '-' one-way, 'w' water, 'L' ladder and 'T' its top.
inline std::string row_of(const Terrain& terrain, int y) {
    std::string row;
    for (int x = terrain.bounds().x; x < terrain.bounds().x + terrain.bounds().w; ++x) {
        const std::optional<MaterialId> id = terrain.material_at({x, y});
        const Material is = terrain.material(id.value_or(0));
        row += !id                         ? '.'
               : is == materials::dirt     ? '#'
               : is == materials::rock     ? 'R'
               : is == materials::platform ? '-'
               : is == materials::water    ? 'w'
               : is == materials::ladder   ? 'L'
                                           : 'T';
    }
    return row;
}

inline std::string top_row(const Files& files, const LevelOptions& options = {}) {
    const Result<Level> level = load(files, files.contains("m.tmx") ? "m.tmx" : "p.ldtk", options);
    return level ? row_of(level->terrain, 0) : level.error().message;
}

inline std::string warnings_of(const Files& files, const LevelOptions& options = {}) {
    const Level level = load(files, files.contains("m.tmx") ? "m.tmx" : "p.ldtk", options).value();
    std::string all;
    for (const std::string& warning : level.warnings) all += warning + "\n";
    return all;
}

// Empty without the art.
inline std::filesystem::path real_levels() {
    const auto images = art_files("levels/tiled");
    return images.empty() ? std::filesystem::path() : images[0].parent_path().parent_path();
}
