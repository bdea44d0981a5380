// Loading a large Tiled map.

#include "harness.hpp"
#include "scenes.hpp"

#ifdef PIXHIT_TILED
#include <pixhit/io/tiled.hpp>

namespace bench {
namespace {

// A little over half of its cells hold one of 16 tiles.
std::string tiled_map(int columns, int rows) {
    Random random(1);
    const Bitmask ground = random.terrain(columns, rows);
    std::string cells;
    for (int i = 0; i < columns * rows; ++i)
        cells +=
            std::to_string(ground.get({i % columns, i / columns}) || random.one_in(4) ? random.between(1, 16) : 0) +
            ",";
    const std::string size = detail::join_text(" width='", columns, "' height='", rows, "'");
    return "<map orientation='orthogonal' tilewidth='16' tileheight='16'" + size +
           "><tileset firstgid='1' tilewidth='16' tileheight='16'><image source='t.tga'/></tileset><layer" + size +
           "><data encoding='csv'>" + cells + "</data></layer></map>";
}

Batch loading(const std::string& map) {
    return [map] {
        const std::string tga =
            std::string{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 0, 8, 0} + std::string(4096, 'x');
        const auto read = [&](const std::filesystem::path& path) -> Result<std::vector<std::byte>> {
            const auto bytes = std::as_bytes(std::span(path == "t.tga" ? tga : map));
            return std::vector(bytes.begin(), bytes.end());
        };
        return load_tiled("map.tmx", {.read_file = read})->objects.size();
    };
}

Batch parsing_and_writing(const std::string& map) {
    return [map] {
        pugi::xml_document document;
        document.load_string(map.c_str());
        const std::string_view text = document.child("map").child("layer").child_value("data");
        std::vector<std::uint32_t> ids;
        for (const char *next = text.data(), *end = next + text.size(); next < end;)
            next = std::from_chars(next, end, ids.emplace_back()).ptr + 1;
        return ids.size() + static_cast<std::size_t>(Bitmask::box(16000, 16000).width());
    };
}

} // namespace

void add_level_rows() {
    rows().push_back({"level-load", "Loading a 1,000x1,000 Tiled map, a cell", "parsing it and writing one mask", [] {
                          const std::string map = tiled_map(1000, 1000);
                          return std::vector<Case>{{"csv", 1e6, loading(map), parsing_and_writing(map), false}};
                      }});
    rows().push_back({"level-growth", "Loading a 1,000x1,000 map, a cell", "itself, ten maps of 316x316", [] {
                          return std::vector<Case>{
                              {"csv", 1e6, loading(tiled_map(1000, 1000)),
                               over(std::vector<int>(10), [small = loading(tiled_map(316, 316))](
                                                              int) { return static_cast<std::int64_t>(small()); }),
                               false}};
                      }});
}

} // namespace bench
#else
void bench::add_level_rows() {}
#endif
