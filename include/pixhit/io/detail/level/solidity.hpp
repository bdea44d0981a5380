#pragma once
// What the names in a level file say about collision.

#include <pixhit/io/detail/level/level_input.hpp>
#include <pixhit/world/terrain/terrain_builder.hpp>

#include <set>

namespace pixhit::detail {

using Properties = std::map<std::string, std::string>;

inline std::string plain_name(std::string_view name) {
    std::string plain;
    for (const char c : name) {
        if (c != ' ' && c != '-' && c != '_') plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return plain;
}

// What is known of a layer, a tile or an object.
struct CollisionMarks {
    std::optional<bool> collides;     // as the file says
    std::optional<Material> material; // by its name
    bool is_chosen = false;           // in LevelOptions::layers

    // The nearer one decides.
    CollisionMarks within(const CollisionMarks& outer) const {
        return {collides ? collides : outer.collides, material ? material : outer.material,
                is_chosen || outer.is_chosen};
    }
};

class Solidity {
public:
    explicit Solidity(const LevelOptions& options) : options_(options) {
        for (const auto& [name, material] : options.materials) materials_[plain_name(name)] = material;
    }

    bool file_marks_collision = false;

    CollisionMarks of(std::initializer_list<std::string_view> names, const Properties& properties = {}) const {
        CollisionMarks marks;
        for (const std::string_view name : names) note(marks, plain_name(name), true);
        for (const auto& [name, value] : properties) {
            if (value == "true" || value == "false") note(marks, plain_name(name), value == "true");
        }
        return marks;
    }
    CollisionMarks of_layer(std::string_view name, std::string_view class_name = {},
                            const Properties& properties = {}) {
        CollisionMarks marks = of({name, class_name}, properties);
        marks.is_chosen = std::ranges::any_of(
            options_.layers, [&](const std::string& chosen) { return plain_name(chosen) == plain_name(name); });
        layers_.emplace(name);
        return marks;
    }

    // Empty if it is not solid. `by_default` is whether it counts in a file that marks nothing.
    std::optional<Material> material_of(const CollisionMarks& marks, bool by_default) const {
        const bool is_solid = !options_.layers.empty()
                                  ? marks.is_chosen && marks.collides != false
                                  : marks.material || marks.collides.value_or(by_default && !file_marks_collision);
        return is_solid ? std::optional(marks.material.value_or(materials::dirt)) : std::nullopt;
    }

    void require_chosen_layers(LevelInput& input) const {
        for (const std::string& chosen : options_.layers) {
            if (std::ranges::none_of(layers_,
                                     [&](const std::string& name) { return plain_name(name) == plain_name(chosen); }))
                input.reject("there is no layer called '", chosen, "'", layer_list());
        }
    }

    Result<Level> finish(LevelInput& input, TerrainBuilder& builder, std::vector<LevelObject> objects) const {
        const Result<Terrain> terrain = builder.finish();
        input.place.clear();
        if (!terrain) input.reject(terrain.error().message);
        if (!input.ok()) return input.error();
        Level level{*terrain, std::move(objects), {}};
        const std::int64_t pixels = terrain->solid().count();
        if (pixels > 0 && pixels < std::int64_t{terrain->bounds().w} * terrain->bounds().h) return level;
        const char* const source = !options_.layers.empty() ? "the chosen layers"
                                   : file_marks_collision
                                       ? "the parts that it marks as collision"
                                       : "it marks nothing as collision, and its visible tile layers";
        level.warnings.push_back(
            about_file(input.file, join_text(pixels == 0 ? "the level is empty: " : "the level is all solid: ", source,
                                             pixels == 0 ? " have no opaque pixel in it" : " cover every pixel",
                                             "; name the solid layers in LevelOptions::layers", layer_list()))
                .message);
        return level;
    }

private:
    void note(CollisionMarks& marks, const std::string& name, bool holds) const {
        const bool is_negated =
            name.starts_with("no") && (name.substr(2).starts_with("colli") || name.substr(2).starts_with("ncolli"));
        if (name.find("collision") != std::string::npos || name.find("collid") != std::string::npos ||
            name == "solid" || name == "solids")
            marks.collides = holds != is_negated;
        if (const auto found = materials_.find(name); holds && found != materials_.end())
            marks.material = found->second;
    }

    std::string layer_list() const {
        std::string list;
        for (const std::string& name : layers_) list += (list.empty() ? "; it has '" : ", '") + name + "'";
        return list.substr(0, 500);
    }

    const LevelOptions& options_;
    std::map<std::string, Material> materials_;
    std::set<std::string> layers_;
};

} // namespace pixhit::detail
