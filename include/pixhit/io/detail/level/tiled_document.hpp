#pragma once
// Reads a Tiled map, world, tileset or template. XML is put into the shape of Tiled's JSON, so that one reader serves
// both.

#include <pixhit/io/detail/level/level_input.hpp>

#include <pugixml.hpp>

#include <sstream>

namespace pixhit::detail {

inline Json tiled_points(std::string_view text) {
    Json points = Json::array();
    std::istringstream words{std::string(text)};
    for (std::string pair; words >> pair;)
        points.push_back({{"x", pair.substr(0, pair.find(','))}, {"y", pair.substr(pair.find(',') + 1)}});
    return points;
}

inline Json tiled_cells(pugi::xml_node data) {
    if (!data.child("tile")) return data.child_value();
    Json ids = Json::array();
    for (const pugi::xml_node tile : data.children("tile")) ids.push_back(tile.attribute("gid").as_string("0"));
    return ids;
}

inline bool may_nest(int depth, LevelInput& input) {
    if (depth > limits::level_nesting + 8) input.reject("it is nested too deeply");
    return input.ok();
}

// Of a property, a member of a class, or an item of a list.
inline Json tiled_value(pugi::xml_node property, int depth, LevelInput& input) {
    if (!may_nest(depth, input)) return {};
    const std::string_view type = property.attribute("type").value();
    if (type == "list") {
        Json items = Json::array();
        for (const pugi::xml_node item : property.children("item"))
            items.push_back({{"type", item.attribute("type").value()}, {"value", tiled_value(item, depth + 1, input)}});
        return items;
    }
    if (type == "class") {
        Json members = Json::object();
        for (const pugi::xml_node member : property.child("properties").children("property"))
            members[member.attribute("name").value()] = tiled_value(member, depth + 1, input);
        return members;
    }
    const std::string_view text = property.attribute("value").as_string(property.child_value());
    if (type == "int" || type == "float" || type == "bool" || type == "object") {
        if (Json parsed = Json::parse(text, nullptr, false); parsed.is_number() || parsed.is_boolean()) return parsed;
    }
    return text;
}

inline Json tiled_json(pugi::xml_node element, int depth, LevelInput& input) {
    Json out = Json::object();
    if (!may_nest(depth, input)) return out;
    for (const pugi::xml_attribute attribute : element.attributes()) out[attribute.name()] = attribute.value();
    const std::string_view parent = element.name();
    const auto append = [&](const char* list, Json item) {
        if (!out[list].is_array()) out[list] = Json::array();
        out[list].push_back(std::move(item));
    };
    for (const pugi::xml_node child : element.children()) {
        const std::string name = child.name();
        if (name == "image") {
            out["image"] = child.attribute("source").value();
            out["transparentcolor"] = child.attribute("trans").value();
            if (child.child("data")) out["imagedata"] = child.child_value("data");
            if (child.attribute("width")) out["imagewidth"] = child.attribute("width").value();
            if (child.attribute("height")) out["imageheight"] = child.attribute("height").value();
        } else if (name == "properties") {
            for (const pugi::xml_node property : child.children("property"))
                append("properties", {{"name", property.attribute("name").value()},
                                      {"type", property.attribute("type").value()},
                                      {"value", tiled_value(property, depth + 1, input)}});
        } else if (name == "polygon" || name == "polyline") {
            out[name] = tiled_points(child.attribute("points").value());
        } else if (name == "ellipse" || name == "capsule" || name == "point") {
            out[name] = true;
        } else if (name == "text") {
            out[name] = Json::object({{"text", child.child_value()}});
        } else if (name == "animation") {
            for (const pugi::xml_node frame : child.children("frame"))
                append("animation", tiled_json(frame, depth + 1, input));
        } else if (name == "data") {
            out["encoding"] = child.attribute("encoding").value();
            out["compression"] = child.attribute("compression").value();
            out["data"] = tiled_cells(child);
            for (const pugi::xml_node chunk : child.children("chunk")) {
                append("chunks", tiled_json(chunk, depth + 1, input));
                out["chunks"].back()["data"] = tiled_cells(chunk);
            }
        } else if (name == "tileoffset" || parent == "template" || (parent == "tile" && name == "objectgroup")) {
            out[name] = tiled_json(child, depth + 1, input);
        } else if (name == "tileset" || name == "object" || (name == "tile" && parent == "tileset")) {
            append((name + "s").c_str(), tiled_json(child, depth + 1, input));
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            append("layers", tiled_json(child, depth + 1, input));
            out["layers"].back()["type"] = name == "layer" ? "tilelayer" : name;
        }
    }
    return out;
}

// The form is told from the contents, whatever the file is called.
inline Json read_tiled_document(LevelInput& input, const FilePath& path) {
    const std::vector<std::byte> bytes = input.read(path);
    const std::string_view text = as_text(bytes);
    const LevelInput::Visit visit(input, path);
    Json root;
    if (text.find('{') < text.find('<')) {
        if (const std::optional<Error> fault = parse_json(text, deepest_json, root)) input.reject(fault->message);
        return root;
    }
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed)
        input.reject(line_of(text, static_cast<std::size_t>(parsed.offset)),
                     ": the XML is truncated or malformed: ", parsed.description());
    return tiled_json(document.document_element(), 0, input);
}

// Tiled wraps each item of a list with its type.
inline Json unwrapped(Json value) {
    if (!value.is_structured()) return value;
    for (Json& part : value)
        part = unwrapped(std::move(value.is_array() && Node(part)["value"] ? part["value"] : part));
    return value;
}

// Before Tiled 1.2, properties were an object.
inline LevelProperties tiled_properties(Node list, LevelProperties inherited = {}) {
    for (const Json& property : list.items()) {
        const Json value = Node(property)["value"] ? unwrapped(property["value"]) : Json();
        inherited[std::string(Node(property)["name"].text())] = Node(value).printed();
    }
    if (const Json::object_t* members = list.members()) {
        for (const auto& [name, value] : *members) inherited[name] = Node(value).printed();
    }
    return inherited;
}

// Tiled 1.9 alone calls it a class.
inline Node tiled_class(Node thing) { return thing["type"].text().empty() ? thing["class"] : thing["type"]; }

} // namespace pixhit::detail
