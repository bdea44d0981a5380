#pragma once
// Loads an LDtk project: chooses its world, its floor and its levels.

#include <pixhit/io/detail/level/assembly.hpp>
#include <pixhit/io/detail/level/ldtk_level.hpp>

namespace pixhit::detail {

class LdtkLoader {
public:
    LdtkLoader(const FilePath& path, const LevelOptions& options)
        : plan_(path, options), input_(plan_.input), options_(options) {}

    Result<Level> run() {
        plan_.is_ldtk = true;
        const Json document = parsed(FilePath(input_.file));
        const Node project = document;
        if (project["layerInstances"])
            input_.reject("this is one level of a project; load the .ldtk file, with LevelOptions::level set to ",
                          in_quotes(project["identifier"].text()));
        if (project["orientation"]) input_.reject("this is a Tiled map; load it with load_tiled()");
        if (!project["defs"]) input_.reject("this is not an LDtk project: it has no definitions");
        list_levels(project);
        for (const Node world : project["worlds"].items()) list_levels(world);
        input_.place.clear();
        if (const std::optional<std::size_t> chosen = choose_level()) {
            LdtkLevelReader reader(plan_, project["defs"], names_);
            read_rooms(*chosen, reader);
        }
        return Assembly::run(plan_);
    }

private:
    // A level, and which entries its world spans.
    struct Entry {
        Node source;
        std::size_t first = 0, end = 0;
    };

    Json parsed(const FilePath& path) {
        const std::vector<std::byte> bytes = input_.read(path);
        const LevelInput::Visit visit(input_, path);
        Json root;
        if (const auto fault = parse_json(as_text(bytes), deepest_json, root)) input_.reject(fault->message);
        return root;
    }

    // Linear layouts store no positions; their levels follow each other.
    void list_levels(Node world) {
        const std::string_view layout = world["worldLayout"].text();
        const std::size_t first = entries_.size(), count = world["levels"].items().size();
        if (!plan_.allows_rooms(count)) return;
        Box last;
        for (const Node level : world["levels"].items()) {
            const std::string name = level["identifier"].printed();
            input_.place = "level " + in_quotes(name);
            const Point corner = layout == "LinearHorizontal" ? Point{last.right, 0}
                                 : layout == "LinearVertical" ? Point{0, last.bottom}
                                                              : Point{input_.whole(level["worldX"], "worldX"),
                                                                      input_.whole(level["worldY"], "worldY")};
            last = box_at(corner, input_.whole(level["pxWid"], "pxWid"), input_.whole(level["pxHei"], "pxHei"));
            places_.push_back({name, last, input_.whole(level["worldDepth"], "worldDepth")});
            entries_.push_back({level, first, first + count});
            names_[level["iid"].printed()] = name;
        }
    }

    // The named level; or else the first at the depth that is wanted.
    std::optional<std::size_t> choose_level() {
        const std::optional<std::size_t> named = plan_.find_room(places_);
        if (!named || !input_.ok()) return std::nullopt;
        const bool is_named = !options_.level.empty();
        const bool seeks_depth = options_.depth ? options_.whole_world || !is_named : options_.whole_world && !is_named;
        if (!seeks_depth) return named;
        NameSet depths;
        for (std::size_t i = entries_[*named].first; i < entries_[*named].end; ++i) {
            if (places_[i].depth == options_.depth.value_or(0)) return i;
            depths.insert(std::to_string(places_[i].depth));
        }
        if (!options_.depth) return named;
        input_.reject("there is no level at depth ", *options_.depth, "; it has ", listed(depths));
        return std::nullopt;
    }

    void read_rooms(std::size_t chosen, LdtkLevelReader& reader) {
        const std::size_t first = entries_[chosen].first;
        const auto world = std::span(places_).subspan(first, entries_[chosen].end - first);
        NameSet elsewhere;
        for (std::size_t i = 0; i < world.size() && input_.ok(); ++i) {
            const bool is_on_floor = world[i].depth == places_[chosen].depth;
            if (options_.whole_world && !is_on_floor) elsewhere.insert(std::to_string(world[i].depth));
            if (options_.whole_world ? !is_on_floor : first + i != chosen) continue;
            input_.place = "level " + in_quotes(world[i].name);
            const Node level = entries_[first + i].source;
            input_.size(level["pxWid"], "pxWid", 0);
            input_.size(level["pxHei"], "pxHei", 0);
            const bool is_apart = !level["layerInstances"] && level["externalRelPath"];
            const Json own_file = is_apart ? parsed(input_.beside(level["externalRelPath"].text())) : Json();
            reader.read(is_apart ? Node(own_file) : level, world[i],
                        options_.whole_world ? world[i].bounds.corner() : Point{});
            plan_.find_neighbours(world, i);
        }
        if (!elsewhere.empty())
            plan_.level.explanation =
                join_text("depth ", places_[chosen].depth, " is loaded; LevelOptions::depth may also be ",
                          listed(elsewhere), "\n");
    }

    LevelPlan plan_;
    LevelInput& input_;
    const LevelOptions& options_;
    std::vector<RoomPlace> places_;            // of every world
    std::vector<Entry> entries_;               // beside those
    std::map<std::string, std::string> names_; // by IID
};

} // namespace pixhit::detail
