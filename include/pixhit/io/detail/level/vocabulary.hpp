#pragma once
// The usual names in level files, and what they mean. docs/levels.md lists them.

#include <pixhit/io/detail/level/names.hpp>

#include <algorithm>
#include <initializer_list>
#include <vector>

namespace pixhit::detail {

enum class Meaning { nothing, collision, denial, water, ladder, one_way, platform };

// Also in the plural.
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> list) {
    return std::any_of(list.begin(), list.end(), [&](std::string_view entry) {
        return word.starts_with(entry) && (word.size() == entry.size() || word.substr(entry.size()) == "s");
    });
}

// In lower case. Digits and punctuation part words, and so does a capital after a small letter.
inline std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    bool is_in_word = false;
    char last = 0;
    for (const char c : name.substr(0, 200)) {
        const bool is_letter = (lower_case(c) >= 'a' && lower_case(c) <= 'z') || static_cast<unsigned char>(c) > 127;
        if (is_letter && (!is_in_word || (is_upper_case(c) && !is_upper_case(last)))) words.emplace_back();
        if (is_letter) words.back() += lower_case(c);
        is_in_word = is_letter;
        last = c;
    }
    return words;
}

inline std::string letters_of(std::string_view name) {
    std::string letters;
    for (const std::string& word : words_of(name)) letters += word;
    return letters;
}

inline bool is_collision_word(std::string_view word) {
    return is_one_of(word, {"collision", "collide", "collider", "collidable", "collideable", "colliding", "solid",
                            "blocked", "blocking", "impassable", "hascollision", "cancollide"});
}

inline bool is_denial(std::string_view letters) {
    for (const std::string_view negation : {"no", "non", "not", "without", "ignore", "disable"}) {
        if (letters.starts_with(negation) && is_collision_word(letters.substr(negation.size()))) return true;
    }
    return false;
}

inline Meaning exact_meaning(std::string_view letters) {
    if (is_collision_word(letters)) return Meaning::collision;
    if (is_denial(letters) || is_one_of(letters, {"collisionoff", "collisiondisabled", "sensor", "trigger"}))
        return Meaning::denial;
    if (is_one_of(letters, {"water", "liquid"})) return Meaning::water;
    if (is_one_of(letters, {"ladder", "climbable"})) return Meaning::ladder;
    if (is_one_of(letters, {"oneway", "onewayplatform", "onewaycollision", "jumpthrough", "jumpthru", "dropthrough",
                            "passthrough", "semisolid", "toponly"}))
        return Meaning::one_way;
    return is_one_of(letters, {"platform"}) ? Meaning::platform : Meaning::nothing;
}

// Takes a word that adds nothing off either end. False if there is none.
inline bool drop_filler(std::string_view& letters) {
    for (const std::string_view filler :
         {"layer",  "tiles", "tile",   "objects", "object", "shapes", "shape", "boxes",     "box",
          "lines",  "line",  "areas",  "area",    "blocks", "map",    "mask",  "grid",      "main",
          "static", "world", "ground", "terrain", "floor",  "walls",  "wall",  "platforms", "platform"}) {
        if (letters.ends_with(filler)) {
            letters.remove_suffix(filler.size());
            return true;
        }
        if (letters.starts_with(filler)) {
            letters.remove_prefix(filler.size());
            return true;
        }
    }
    return false;
}

inline Meaning meaning_without_fillers(std::string_view letters) {
    while (exact_meaning(letters) == Meaning::nothing && drop_filler(letters)) {
    }
    return exact_meaning(letters);
}

// Of a layer, a class, a tag or a value.
inline Meaning meaning_of_name(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (is_denial(words[i]) || (i > 0 && is_denial(words[i - 1] + words[i]))) return Meaning::denial;
    }
    if (const Meaning whole = meaning_without_fillers(letters_of(name)); whole != Meaning::nothing) return whole;
    // "Ladder collision" is a ladder, but "water collision" is as often a wall round a lake.
    std::string rest;
    for (const std::string& word : words) {
        if (!is_one_of(word, {"collision", "collider"})) rest += word;
    }
    const Meaning kind = meaning_without_fillers(rest);
    return kind == Meaning::ladder || kind == Meaning::one_way ? kind : Meaning::nothing;
}

// Without an engine's prefix or a leading "is": "nez:isOneWay" gives "oneway".
inline std::string property_key(std::string_view name) {
    const std::string letters = letters_of(name.substr(name.rfind(':') + 1));
    return letters.starts_with("is") ? letters.substr(2) : letters;
}

// The rest only choose whether to warn.

inline bool names_plain_ground(std::string_view name) {
    const std::string letters = letters_of(name);
    std::string_view rest = letters;
    while (drop_filler(rest)) {
    }
    return rest.empty() || is_collision_word(rest) ||
           is_one_of(rest, {"dirt", "earth", "stone", "rock", "brick", "metal", "block", "slope", "ceiling", "int"});
}

inline bool has_word(std::string_view name, std::initializer_list<std::string_view> list) {
    const auto words = words_of(name);
    return std::any_of(words.begin(), words.end(), [&](const std::string& word) { return is_one_of(word, list); });
}

inline bool names_scenery(std::string_view name) {
    return has_word(name, {"background", "bg", "back", "decor", "deco", "decoration", "detail", "sky", "shadow"});
}

inline bool names_overlay(std::string_view name) {
    return has_word(name, {"foreground", "fg", "front", "above", "over", "overlay"});
}

inline bool names_walls(std::string_view name) {
    return has_word(name, {"wall", "ground", "floor", "terrain", "obstacle"});
}

inline bool mentions_collision(std::string_view name) { return letters_of(name).find("colli") != std::string::npos; }

inline bool names_effect_of_collision(std::string_view name) {
    return has_word(name, {"trigger", "sensor", "event", "sound", "effect", "note", "debug"});
}

// Such as "deep water" and "ladder_top", but not "water bottle".
inline bool names_kind_of_material(std::string_view name) {
    std::vector<std::string> words = words_of(name);
    while (!words.empty() && is_one_of(words.back(), {"top", "middle", "mid", "bottom", "end", "left", "right", "up",
                                                      "down", "surface", "deep", "shallow", "tile", "layer", "zone"}))
        words.pop_back();
    std::string ending;
    for (; !words.empty(); words.pop_back()) {
        const Meaning meaning = exact_meaning(ending.insert(0, words.back()));
        if (meaning == Meaning::water || meaning == Meaning::ladder || meaning == Meaning::one_way)
            return !names_scenery(name);
    }
    return false;
}

inline bool ends_with_word(std::string_view name, std::initializer_list<std::string_view> list) {
    const std::vector<std::string> words = words_of(name);
    return !words.empty() && is_one_of(words.back(), list);
}

} // namespace pixhit::detail
