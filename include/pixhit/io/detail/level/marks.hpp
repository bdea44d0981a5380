#pragma once
// What the names and properties of one thing, and the options, say about it.

#include <pixhit/io/detail/level/level_input.hpp>
#include <pixhit/io/detail/level/vocabulary.hpp>

namespace pixhit::detail {

struct NamedMaterial {
    std::string name; // one ID is given to each
    Material material;
    std::string word;          // the file's own
    bool is_option = false;    // and not a usual name
    bool is_tentative = false; // it makes nothing solid, but applies to what is solid anyway
};

struct Marks {
    std::optional<bool> collides;
    std::string collision_word; // the name that said so; empty for a bare collision shape
    std::optional<NamedMaterial> material;
    bool is_chosen = false, is_ignored = false; // by the options
    std::string unknown_name;                   // its class or value, if that has no meaning
    std::string near_material;   // its layer's name or its tile's class, if that is close to a usual name
    bool is_solid_water = false; // one and the same thing is marked as both
    bool is_nameless = false;    // an IntGrid value with only a number

    // The nearer one decides.
    Marks within(const Marks& outer) const {
        Marks both = *this;
        if (!collides) {
            both.collides = outer.collides;
            both.collision_word = outer.collision_word;
        }
        if (!material || (material->is_tentative && outer.material)) both.material = outer.material;
        if (unknown_name.empty()) both.unknown_name = outer.unknown_name;
        if (near_material.empty()) both.near_material = outer.near_material;
        both.is_solid_water |= outer.is_solid_water;
        both.is_chosen |= outer.is_chosen;
        both.is_ignored |= outer.is_ignored;
        return both;
    }
};

// A `part` is a collision shape or an IntGrid value.
enum class Subject { layer, tile, part, object };

struct Naming {
    std::vector<std::string_view> classes{}; // with a layer's name, tags and groups; the most telling first
    std::string_view label{};                // an object's or a shape's own name, which may be anything
};

// Remembers every name that it is shown, to check the options against.
class MarkReader {
public:
    explicit MarkReader(const LevelOptions& options) : options_(options) {
        for (const auto& [name, material] : options.materials)
            add_option(name, NamedMaterial{name, material, name, true});
        for (const std::string& name : options.ignored) add_option(name, std::nullopt);
    }

    Marks of(Subject subject, const Naming& naming, const LevelProperties& properties = {}) {
        Marks marks;
        for (const auto& [name, value] : properties) read_property(marks, subject, name, value);
        // Many games give one-way tiles solid=false.
        if (marks.collides == false && marks.material && marks.material->material.one_way) marks.collides.reset();
        for (const std::string_view name : naming.classes) {
            const bool is_known = read_name(marks, subject, name, false);
            const bool is_kind = name == naming.classes[0] && (subject == Subject::part || subject == Subject::object);
            if (!is_known && is_kind && !marks.collides) note_unknown(marks, name);
            if (!is_known && (subject == Subject::layer || subject == Subject::tile) && names_kind_of_material(name))
                marks.near_material = name.substr(0, 100);
        }
        read_name(marks, subject, naming.label, true);
        marks.is_solid_water = marks.collides == true && marks.material && marks.material->material == materials::water;
        return marks;
    }

    Marks of_layer(std::string_view name, std::string_view class_name = {}, const LevelProperties& properties = {},
                   const Marks& group = {}) {
        Marks marks = of(Subject::layer, {{name, class_name}}, properties).within(group);
        const bool is_named =
            std::any_of(options_.layers.begin(), options_.layers.end(),
                        [&](const std::string& chosen) { return plain_name(chosen) == plain_name(name); });
        marks.is_chosen |= is_named;
        if (is_named && marks.collides == false) marks.collides.reset();
        layers_.emplace(name);
        return marks;
    }

    void note_tileset(std::string_view name, std::int64_t count) {
        if (count > 0) tileset_ranges_.insert(join_text(name, ":0-", count - 1));
        for (Option& option : by_id_) option.is_matched |= option.key == plain_name(name) && option.first < count;
    }
    // Adds what the options say of a tile's ID.
    Marks with_id(Marks marks, std::string_view tileset, std::uint32_t id) const {
        for (const Option& option : by_id_) {
            if (id >= option.first && id <= option.last && option.key == plain_name(tileset))
                apply(option, marks, true);
        }
        return marks;
    }

    const NameSet& layers() const { return layers_; }

    void require_options_matched(LevelInput& input) const {
        for (const std::string& chosen : options_.layers) {
            if (std::none_of(layers_.begin(), layers_.end(),
                             [&](const auto& name) { return plain_name(name) == plain_name(chosen); }))
                input.reject("there is no layer called '", chosen, "'; it has ", listed(layers_));
        }
        for (const Option& option : by_name_) {
            const auto is_its_range = [&](const Option& range) {
                return range.is_matched && range.name == option.name;
            };
            if (option.is_matched || std::any_of(by_id_.begin(), by_id_.end(), is_its_range)) continue;
            input.reject("nothing is called '", option.name,
                         "', which is in LevelOptions::", option.material ? "materials" : "ignored", "; it has ",
                         listed(names_), tileset_ranges_.empty() ? "" : ", and the tiles " + listed(tileset_ranges_));
        }
    }

private:
    struct Option {
        std::string name, key;
        std::optional<NamedMaterial> material; // empty to ignore
        std::uint32_t first = 0, last = 0;
        bool is_matched = false;
    };

    void add_option(const std::string& name, const std::optional<NamedMaterial>& material) {
        by_name_.push_back({name, plain_name(name), material});
        const std::size_t colon = name.rfind(':');
        if (colon == std::string::npos) return;
        const std::string_view range = std::string_view(name).substr(colon + 1);
        const auto first = integer_in<std::uint32_t>(range.substr(0, range.find('-'))),
                   last = integer_in<std::uint32_t>(range.substr(range.find('-') + 1));
        if (first && last && *first <= *last)
            by_id_.push_back({name, plain_name(name.substr(0, colon)), material, *first, *last});
    }

    static void apply(const Option& option, Marks& marks, bool overrules) {
        if (!option.material) marks.is_ignored = true;
        if (option.material && (overrules || !marks.material || !marks.material->is_option))
            marks.material = option.material;
    }

    bool read_options(Marks& marks, std::string_view name, bool holds) {
        if (by_name_.empty() || name.empty()) return false;
        names_.emplace(name);
        const std::string key = plain_name(name);
        bool is_found = false;
        for (Option& option : by_name_) {
            if (option.key != key) continue;
            is_found = option.is_matched = true;
            if (holds) apply(option, marks, false);
        }
        return is_found;
    }

    static void read_material(Marks& marks, Subject subject, Meaning meaning, std::string_view word,
                              bool is_tentative) {
        if (marks.material && !marks.material->is_tentative) return;
        const auto give = [&](const char* name, Material material) {
            marks.material = NamedMaterial{name, material, std::string(word.substr(0, 100)), false, is_tentative};
        };
        if (meaning == Meaning::water) give("water", materials::water);
        if (meaning == Meaning::ladder) give("ladder", materials::ladder);
        if (meaning == Meaning::one_way) give("one way", materials::platform);
        // A layer of "platforms" is as often plain ground, and such an object is as often one that moves.
        if (meaning != Meaning::platform || subject == Subject::layer) return;
        is_tentative |= subject != Subject::tile;
        give("one way", materials::platform);
    }

    static void set_collides(Marks& marks, bool collides, std::string_view word) {
        marks.collides = collides;
        marks.collision_word = word.substr(0, 100);
    }

    static void note_unknown(Marks& marks, std::string_view name) {
        if (!names_plain_ground(name)) marks.unknown_name = name.substr(0, 100);
    }

    // False if it means nothing.
    bool read_name(Marks& marks, Subject subject, std::string_view name, bool is_tentative) {
        if (name.empty()) return true;
        const bool is_option = read_options(marks, name, true);
        const Meaning meaning = meaning_of_name(name);
        if (!marks.collides && meaning == Meaning::denial && !is_option) set_collides(marks, false, name);
        if (!marks.collides && meaning == Meaning::collision && !is_tentative) set_collides(marks, true, name);
        read_material(marks, subject, meaning, name, is_tentative);
        return is_option || meaning != Meaning::nothing;
    }

    // In Tiled, a property with no value is a flag.
    static std::optional<bool> truth_of(std::string_view value) {
        const std::string word = value == "-1" ? "neither" : plain_name(value.substr(0, 16));
        if (word.empty() || word == "true" || word == "yes" || word == "1") return true;
        if (word == "false" || word == "no" || word == "none" || word == "0") return false;
        return std::nullopt;
    }

    void read_property(Marks& marks, Subject subject, std::string_view name, std::string_view value) {
        const std::string key = property_key(name);
        const Meaning meaning = exact_meaning(key);
        const std::optional<bool> holds = truth_of(value);
        if (!holds) {
            if (meaning != Meaning::collision && !is_one_of(key, {"collisiontype", "type", "kind", "material"})) return;
            const bool is_known =
                read_name(marks, subject, value, subject == Subject::object && meaning != Meaning::collision);
            // Such as collision=slope. On an object it is more often the shape of a body.
            if (is_known || meaning != Meaning::collision || subject == Subject::object || marks.collides) return;
            set_collides(marks, true, name);
            return note_unknown(marks, value);
        }
        read_options(marks, name, *holds);
        const bool is_inverse = key == "passable" || key == "walkable";
        if (marks.collides != false && (meaning == Meaning::collision || is_inverse))
            set_collides(marks, *holds != is_inverse, name);
        // A "trigger" may also be the number or the name of one.
        if (*holds && meaning == Meaning::denial && (is_denial(key) || plain_name(value) == "true"))
            set_collides(marks, false, name);
        if (*holds) read_material(marks, subject, meaning, name, false);
    }

    const LevelOptions& options_;
    std::vector<Option> by_name_, by_id_;
    NameSet layers_, names_, tileset_ranges_;
};

} // namespace pixhit::detail
