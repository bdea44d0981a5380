#pragma once
// A level as either editor's reader leaves it: all its plain data, and the marks from which its terrain is made.

#include <pixhit/io/detail/level/marks.hpp>
#include <pixhit/io/detail/level/pictures.hpp>
#include <pixhit/world/terrain/terrain_builder.hpp>

namespace pixhit::detail {

struct CollisionShape {
    Bitmask mask; // with its pivot at the tile's top-left corner
    Marks marks;
};

struct TilePlan {
    Marks marks;
    Vec2i size;
    std::vector<CollisionShape> shapes{};
};

struct SpritePlan {
    std::size_t tile = 0;
    Rect cell;                               // from the sprite's top-left corner
    std::optional<std::uint32_t> sheet_id{}; // if its source follows from the width of its sheet
};

struct ObjectPlan {
    Marks marks;
    bool has_area = true;
    bool is_its_tile = false; // so its mask is yet to be made
};

struct LayerPlan {
    Marks marks;
    std::string place;
    bool is_int_grid = false;
    std::map<int, Marks> values{};
    std::size_t first_object = 0, end_object = 0;
};

// A room of the world, loaded or not.
struct RoomPlace {
    std::string name;
    Box bounds;
    int depth = 0;
};

struct LevelPlan {
    LevelPlan(const FilePath& path, const LevelOptions& given)
        : options(given), input(path, given), marks(given), pictures(input, level.images) {}

    const LevelOptions& options;
    LevelInput input;
    MarkReader marks;
    Level level;
    Pictures pictures;

    std::vector<TilePlan> tiles;
    std::vector<SpritePlan> sprites; // these three run beside the level's own lists
    std::vector<ObjectPlan> objects;
    std::vector<LayerPlan> layers;
    Box bounds;
    bool is_ldtk = false;
    bool defines_solid_tiles = false; // which an LDtk project may do for other levels than these
    std::vector<bool> is_unbounded;   // for each room

    void include(const Box& area) {
        bounds = bounds | area;
        if (const auto refusal = TerrainBuilder::refusal(bounds)) input.reject(refusal->message);
    }

    std::uint32_t add_sprite(const LevelSprite& sprite, const SpritePlan& plan) {
        input.spend_bytes(sizeof(sprite) + sizeof(plan));
        level.sprites.push_back(sprite);
        sprites.push_back(plan);
        return static_cast<std::uint32_t>(sprites.size() - 1);
    }

    void add_room(LevelRoom room, bool grows_to_fit = false) {
        input.spend_bytes(room.name.size(), room.properties);
        level.rooms.push_back(std::move(room));
        is_unbounded.push_back(grows_to_fit);
    }

    // To the last room. The reference lives until the next layer is added.
    LevelLayer& add_layer(LevelLayer layer, LayerPlan plan) {
        input.spend_bytes(sizeof(layer) + sizeof(plan) + layer.name.size() + plan.place.size(), layer.properties);
        layer.room = level.rooms.size() - 1;
        plan.first_object = plan.end_object = objects.size();
        layers.push_back(std::move(plan));
        return level.layers.emplace_back(std::move(layer));
    }

    // To the last layer.
    void add_object(LevelObject object, ObjectPlan plan) {
        object.layer = level.layers.back().name;
        object.layer_index = level.layers.size() - 1;
        object.room = level.rooms.size() - 1;
        std::size_t bytes = sizeof(object) + sizeof(plan) + object.name.size() + object.class_name.size() +
                            object.layer.size() + object.text.size() + 2 * sizeof(Vec2i) * object.points.size();
        for (const std::string& tag : object.tags) bytes += sizeof(std::string) + tag.size();
        for (const auto& [name, targets] : object.references) {
            for (const LevelReference& target : targets) bytes += sizeof(target) + target.room.size();
        }
        input.spend_bytes(bytes, object.properties);
        level.objects.push_back(std::move(object));
        objects.push_back(std::move(plan));
        layers.back().end_object = objects.size();
    }

    bool allows_rooms(std::size_t count) {
        if (std::cmp_greater(count, limits::level_rooms))
            input.reject("the world has more rooms than the limit of ", limits::level_rooms);
        return input.ok();
    }

    // The one that the options name, or else the first.
    std::optional<std::size_t> find_room(std::span<const RoomPlace> world) {
        NameSet names;
        for (std::size_t i = 0; i < world.size(); ++i) {
            if (options.level.empty() || plain_name(world[i].name) == plain_name(options.level)) return i;
            names.insert(world[i].name);
        }
        input.reject("there is no level",
                     options.level.empty() ? "" : " called '" + options.level + "'; it has " + listed(names));
        return std::nullopt;
    }

    // For the last room, which is `world[index]`.
    void find_neighbours(std::span<const RoomPlace> world, std::size_t index) {
        for (const RoomPlace& other : world) {
            const std::int64_t gap = gap_between(world[index].bounds, other.bounds);
            const int floors = magnitude(world[index].depth - other.depth);
            const bool is_next = floors == 0 ? gap <= 0 : floors == 1 && gap < 0;
            if (is_next && &other != &world[index] && input.spend_bytes(sizeof(std::string) + other.name.size()))
                level.rooms.back().neighbours.push_back(other.name);
        }
    }
};

inline int tiles_across(const LevelTileset& set, int pixels, int tile_side) {
    return greater(0, pixels - set.margin + set.spacing) / (tile_side + set.spacing);
}

// Empty if the sheet's width is unknown, or no sheet could hold the tile.
inline Rect sheet_cell(const LevelTileset& set, std::uint32_t id) {
    if (set.columns == 0) return {};
    const std::int64_t index = id;
    const Point corner{set.margin + index % set.columns * (set.tile_size.x + set.spacing),
                       set.margin + index / set.columns * (set.tile_size.y + set.spacing)};
    return is_within(corner, limits::side) ? narrow(box_at(corner, set.tile_size.x, set.tile_size.y)) : Rect{};
}

} // namespace pixhit::detail
