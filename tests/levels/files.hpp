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

// Empty without the art.
inline std::filesystem::path real_levels() {
    const auto images = art_files("levels/tiled");
    return images.empty() ? std::filesystem::path() : images[0].parent_path().parent_path();
}
