// Gives the Tiled and LDtk loaders any text. Every file that it refers to is that text again, or a small picture.

#include <pixhit/io/ldtk.hpp>
#include <pixhit/io/tiled.hpp>

#include <cstdlib>

// A game follows these without checking.
static bool indexes_hold(const pixhit::Level& level) {
    bool hold = !level.rooms.empty();
    for (const pixhit::LevelSprite& sprite : level.sprites)
        hold &= sprite.image < level.images.size() && (!sprite.tileset || *sprite.tileset < level.tilesets.size());
    for (const pixhit::LevelLayer& layer : level.layers) {
        hold &= layer.room < level.rooms.size() && (!layer.image || *layer.image < level.images.size());
        for (const pixhit::LayerTile& tile : layer.tiles) hold &= tile.sprite < level.sprites.size();
    }
    for (const pixhit::LevelObject& object : level.objects)
        hold &= object.layer_index < level.layers.size() && (!object.sprite || *object.sprite < level.sprites.size());
    return hold;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace pixhit;
    LevelOptions options{.whole_world = size % 2 == 0};
    options.tile_shape = static_cast<TileShape>(size / 2 % 4);
    if (size % 5 == 0) options.materials = {{"t:1-2", materials::ladder}};
    options.read_file = [&](const std::filesystem::path& path) -> Result<std::vector<std::byte>> {
        const std::string tga =
            std::string{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 0, 8, 0} + std::string(256, 'x');
        const auto bytes =
            path.extension() == ".png" ? std::as_bytes(std::span(tga)) : std::as_bytes(std::span(data, size));
        return std::vector(bytes.begin(), bytes.end());
    };
    for (const Result<Level>& level : {load_tiled("level", options), load_ldtk("level", options)}) {
        if (!level && (level.error().message.empty() || level.error().message.find('\n') != std::string::npos))
            std::abort();
        if (level && !indexes_hold(*level)) std::abort();
    }
    return 0;
}
