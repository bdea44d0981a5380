#pragma once
// Loads a Tiled map, or the maps of a world.

#include <pixhit/io/detail/level/assembly.hpp>
#include <pixhit/io/detail/level/tiled_map.hpp>
#include <pixhit/io/detail/level/tiled_world.hpp>

namespace pixhit::detail {

class TiledLoader {
public:
    TiledLoader(const FilePath& path, const LevelOptions& options) : plan_(path, options), files_(plan_) {}

    Result<Level> run() {
        const FilePath path = plan_.input.file;
        const Node root = files_.document(path);
        const bool is_world = root["maps"] || root["patterns"];
        if (plan_.options.depth.value_or(0) != 0) plan_.input.reject("Tiled's maps are all at depth 0");
        if (is_world) {
            read_world(maps_of_world(root, plan_));
        } else {
            plan_.find_room(std::vector<RoomPlace>{{utf8_of(path.stem()), {}}});
            TiledMapReader(plan_, files_, root, {}).read();
        }
        return Assembly::run(plan_);
    }

private:
    void read_world(const std::vector<WorldMap>& maps) {
        std::vector<RoomPlace> places;
        for (const WorldMap& map : maps) places.push_back({utf8_of(map.path.stem()), widen(map.area)});
        const std::optional<std::size_t> chosen = plan_.find_room(places);
        const bool is_whole = plan_.options.whole_world || plan_.options.level.empty();
        // A world need not note the sizes of its maps.
        for (std::size_t i = 0; i < maps.size() && plan_.input.ok(); ++i) {
            if (!places[i].bounds.empty()) continue;
            const Node map = files_.document(maps[i].path);
            const auto side = [&](const char* cells, const char* cell) {
                return std::int64_t{plan_.input.whole(map[cells], cells)} * plan_.input.whole(map[cell], cell);
            };
            places[i].bounds =
                box_at(places[i].bounds.corner(), side("width", "tilewidth"), side("height", "tileheight"));
        }
        for (std::size_t i = 0; i < maps.size() && plan_.input.ok(); ++i) {
            if (!is_whole && i != chosen) continue;
            const Node map = files_.document(maps[i].path);
            const LevelInput::Visit visit(plan_.input, maps[i].path);
            TiledMapReader(plan_, files_, map, is_whole ? Vec2i{maps[i].area.x, maps[i].area.y} : Vec2i{}).read();
            plan_.find_neighbours(places, i);
        }
    }

    LevelPlan plan_;
    TiledFiles files_;
};

} // namespace pixhit::detail
