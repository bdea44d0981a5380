#pragma once
// The explanation of a level, and the warnings where its file is ambiguous.

#include <pixhit/io/detail/level/solidity.hpp>

namespace pixhit::detail {

enum class Doubt {
    unmarked_layers,
    slab,
    unmarked_objects,
    left_out,
    unchosen_material,
    several_grids,
    unknown_name,
    odd_layer,
    mention,
    near_material,
    platform_layer,
    platform_tile,
    solid_water,
    twin_markers,
    missing_art,
    far_object,
};

// The text before and after the names.
inline std::pair<const char*, const char*> wording_of(Doubt doubt) {
    switch (doubt) {
    case Doubt::unmarked_layers:
        return {"it marks nothing as collision, so the opaque pixels of all of the layers ",
                " are solid; name the solid ones in LevelOptions::layers"};
    case Doubt::slab:
        return {"it marks nothing as collision, and the layer ",
                " is one solid slab, which may be a floor seen from above; mark its walls, or name it in "
                "LevelOptions::layers"};
    case Doubt::unmarked_objects:
        return {"no layer is named for collision, so the shapes on the layers ",
                " are not solid; if they are walls, name them in LevelOptions::layers"};
    case Doubt::left_out:
        return {"only single objects or tiles with collision shapes are marked, so other tiles of the layers ",
                " are not solid; name the solid layers in LevelOptions::layers"};
    case Doubt::unchosen_material:
        return {"the layers ", " have water, ladders or other materials, but are left out; add them to "
                               "LevelOptions::layers, or name them in LevelOptions::ignored"};
    case Doubt::several_grids:
        return {"no layer is named for collision, so all of the IntGrid layers ",
                " are solid; name the solid ones in LevelOptions::layers"};
    case Doubt::unknown_name:
        return {"these are plain walls, though their names do not say so: ",
                "; name them in LevelOptions::materials or LevelOptions::ignored"};
    case Doubt::odd_layer:
        return {"the layers ",
                " have solid tiles, but may be scenery or loose things; if so, name them in LevelOptions::ignored"};
    case Doubt::mention:
        return {"the layers ",
                " only mention collision, which decides nothing; name them in LevelOptions::materials or "
                "LevelOptions::ignored"};
    case Doubt::near_material:
        return {"the names ", " are not the usual ones for water, a ladder or a one-way platform, and decide nothing; "
                              "name them in LevelOptions::materials or LevelOptions::ignored"};
    case Doubt::platform_layer:
        return {"the layers ", " may be ground or one-way platforms, and their names decide nothing; name them in "
                               "LevelOptions::materials or LevelOptions::ignored"};
    case Doubt::platform_tile:
        return {"the tiles marked ", " are one-way, but may be meant as ground; name them in LevelOptions::materials"};
    case Doubt::solid_water:
        return {"the things marked ",
                " are marked as colliding too, but block nobody; name them in LevelOptions::materials"};
    case Doubt::twin_markers:
        return {"the markers ",
                " are all plain walls, though a game may tell them apart, as one-way for instance; name "
                "them in LevelOptions::materials"};
    case Doubt::missing_art:
        return {"tile objects have rectangles for masks, since these pictures cannot be read: ",
                "; set LevelOptions::tile_shape to cells or shapes to do without pictures"};
    case Doubt::far_object:
        return {"solid objects of the layers ",
                " are too far from the map to fit in the terrain; move them, or name them in LevelOptions::ignored"};
    }
    return {"", ""};
}

class LevelReport {
public:
    explicit LevelReport(LevelPlan& plan) : plan_(plan) {}

    void doubt(Doubt kind, std::string_view name) { doubts_[kind].emplace(name.substr(0, 100)); }

    // `things` is a plural noun, and `form` says which part of them was taken.
    void note(std::size_t layer, std::string_view things, const Verdict& verdict, std::string_view form,
              std::int64_t count) {
        const std::string& name = plan_.level.layers[layer].name;
        const std::string outcome = !verdict.is_drawn() ? "left out"
                                    : verdict.material  ? in_quotes(verdict.material->name)
                                                        : "solid";
        const std::pair line{"layer " + in_quotes(name) + ": ",
                             join_text(" ", things, ": ", outcome, form, ", since ", reason_for(verdict))};
        const auto [entry, is_new] = counts_.try_emplace(line);
        if (is_new) lines_.emplace_back(entry);
        entry->second += count;

        if (verdict.rule == Rule::unmarked_file) doubt(Doubt::unmarked_layers, name);
        if (verdict.rule == Rule::int_grid) doubt(Doubt::several_grids, name);
        if (verdict.rule == Rule::not_chosen && verdict.material) doubt(Doubt::unchosen_material, name);
        marks_nothing_ |= verdict.rule == Rule::unmarked_file;
        marks_something_ |=
            verdict.rule == Rule::marked || verdict.rule == Rule::shape || verdict.rule == Rule::int_grid;
        if (verdict.rule < Rule::marked) return; // the options or a name have settled it
        if (!verdict.material && things != "objects" && ends_with_word(name, {"platform"}))
            doubt(Doubt::platform_layer, name);
        if (!plan_.layers[layer].marks.collides && mentions_collision(name)) doubt(Doubt::mention, name);
    }

    void finish() {
        Level& level = plan_.level;
        for (const auto& line : lines_)
            level.explanation += join_text(line->first.first, line->second, line->first.second, "\n");
        warn_if_uniform();
        if (doubts_[Doubt::unmarked_layers].size() == 1 && is_slab())
            doubts_[Doubt::slab] = doubts_[Doubt::unmarked_layers];
        for (const Doubt needs_two : {Doubt::unmarked_layers, Doubt::several_grids}) {
            if (doubts_[needs_two].size() < 2) doubts_.erase(needs_two);
        }
        if (doubts_.contains(Doubt::unmarked_layers)) doubts_.erase(Doubt::odd_layer);
        // Beside real marks, "collision triggers" is plain enough, but "collision slopes" is not.
        if (marks_something_) {
            std::erase_if(doubts_[Doubt::mention], [](const auto& name) {
                return names_effect_of_collision(name) && !ends_with_word(name, {"collision", "collider"});
            });
        }
        for (const auto& [kind, names] : doubts_) {
            if (!names.empty()) warn(wording_of(kind).first + listed(names) + wording_of(kind).second);
        }
    }

private:
    static std::string reason_for(const Verdict& verdict) {
        switch (verdict.rule) {
        case Rule::ignored: return "they are in LevelOptions::ignored";
        case Rule::not_chosen: return "the layer is not in LevelOptions::layers";
        case Rule::denied: return in_quotes(verdict.word) + " denies collision";
        case Rule::shapeless: return "they have no collision shapes, and LevelOptions::tile_shape is shapes";
        case Rule::material:
            return in_quotes(verdict.word) +
                   (verdict.material->is_option ? " is in LevelOptions::materials" : " is a usual name");
        case Rule::chosen: return "the layer is in LevelOptions::layers";
        case Rule::marked: return in_quotes(verdict.word) + " marks collision";
        case Rule::shape: return "they have collision shapes";
        case Rule::int_grid: return "they are IntGrid values, and no layer is named for collision";
        case Rule::unmarked_file: return "the file marks nothing as collision";
        case Rule::unmarked: break;
        }
        return "nothing marks them";
    }

    void warn(const std::string& text) { plan_.level.warnings.push_back(about_file(plan_.input.file, text).message); }

    // Many cells wide and high, with hardly a gap.
    bool is_slab() const {
        const Bitmask& solid = plan_.level.terrain.solid();
        const Rect used = solid.bounds();
        const Vec2i cell = plan_.level.layers.back().cell_size;
        return used.w >= 8 * cell.x && used.h >= 8 * cell.y && 5 * solid.count() >= std::int64_t{4} * used.w * used.h;
    }

    void warn_if_uniform() {
        const Terrain& terrain = plan_.level.terrain;
        const std::int64_t pixels = terrain.solid().count();
        const bool is_empty = pixels == 0 && !terrain.pixels_on(layers::terrain).any();
        if (!is_empty && pixels < std::int64_t{terrain.bounds().w} * terrain.bounds().h) return;
        const char* const source = !plan_.options.layers.empty() ? "the chosen layers"
                                   : marks_nothing_ ? "it marks nothing as collision, and its visible tile layers"
                                                    : "the parts that count as collision";
        warn(join_text(is_empty ? "the level is empty: " : "the level is all solid: ", source,
                       is_empty ? " have no solid pixel in it" : " cover every pixel",
                       "; name the solid layers in LevelOptions::layers; it has ", listed(plan_.marks.layers())));
        doubts_.erase(Doubt::unmarked_layers);
    }

    using Counts = std::map<std::pair<std::string, std::string>, std::int64_t>; // by the text round the number

    LevelPlan& plan_;
    Counts counts_;
    std::vector<Counts::iterator> lines_;
    std::map<Doubt, NameSet> doubts_;
    bool marks_nothing_ = false, marks_something_ = false;
};

} // namespace pixhit::detail
