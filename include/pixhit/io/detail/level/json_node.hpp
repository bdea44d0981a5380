#pragma once
// Reading parsed JSON without exceptions. What is missing or of another type reads as absent.

#include <pixhit/core/result.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace pixhit::detail {

using Json = nlohmann::json;

class Node {
public:
    Node() = default;
    Node(const Json& value) : value_(&value) {}

    explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
    Node operator[](const char* key) const {
        if (!value_ || !value_->is_object()) return {};
        const auto found = value_->find(key);
        return found != value_->end() ? Node(*found) : Node();
    }
    Node item(std::size_t index) const { return index < items().size() ? Node(items()[index]) : Node(); }
    Node otherwise(Node other) const { return *this ? *this : other; }

    std::span<const Json> items() const {
        const auto* list = value_ ? value_->get_ptr<const Json::array_t*>() : nullptr;
        return list ? std::span<const Json>(*list) : std::span<const Json>();
    }
    const Json::object_t* members() const { return value_ ? value_->get_ptr<const Json::object_t*>() : nullptr; }

    std::string_view text() const {
        const auto* words = value_ ? value_->get_ptr<const std::string*>() : nullptr;
        return words ? std::string_view(*words) : std::string_view();
    }
    // Any value as text.
    std::string printed() const {
        return !*this || value_->is_string() ? std::string(text())
                                             : value_->dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    // XML has only text, so that may hold a number too. Not a number if it does not.
    double number(double absent = 0) const {
        if (!*this) return absent;
        if (value_->is_number()) return value_->get<double>();
        if (value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
        const Json parsed = Json::parse(text(), nullptr, false); // unlike strtod, it ignores the locale
        return parsed.is_number() ? parsed.get<double>() : std::nan("");
    }
    bool flag(bool absent = false) const {
        return text() == "true" || (text() != "false" && number(absent ? 1 : 0) != 0);
    }

private:
    const Json* value_ = nullptr;
};

inline std::string line_of(std::string_view text, std::size_t offset) {
    text = text.substr(0, offset);
    return join_text("line ", 1 + std::count(text.begin(), text.end(), '\n'));
}

#if NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR < 12
using JsonBuilder = nlohmann::detail::json_sax_dom_parser<Json>;
#else
using JsonBuilder = nlohmann::detail::json_sax_dom_parser<Json, nlohmann::detail::string_input_adapter_type>;
#endif

// Hears of depth and of faults from the parser. The callback of Json::parse() would tell the depth too, but makes a
// list of objects take quadratic time.
class JsonListener : public JsonBuilder {
public:
    JsonListener(std::string_view text, int deepest, Json& result)
        : JsonBuilder(result, false), text_(text), depth_left_(deepest) {}

    bool start_object(std::size_t size) { return --depth_left_ >= 0 && JsonBuilder::start_object(size); }
    bool start_array(std::size_t size) { return --depth_left_ >= 0 && JsonBuilder::start_array(size); }
    bool end_object() {
        ++depth_left_;
        return JsonBuilder::end_object();
    }
    bool end_array() {
        ++depth_left_;
        return JsonBuilder::end_array();
    }
    bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const std::exception& fault) {
        const std::string_view message = fault.what(), cause = message.substr(message.find_first_of(":]") + 2);
        const std::string_view detail = cause.starts_with("parse error") ? cause.substr(cause.find(':') + 2) : cause;
        error.message = line_of(text_, bytes_read - 1) +
                        (bytes_read > text_.size() ? ": the file is truncated"
                                                   : join_text(": this is not valid JSON: ", detail.substr(0, 160)));
        return false;
    }

    Error error{"it is nested too deeply"}; // unless the parser reports another

private:
    std::string_view text_;
    int depth_left_;
};

inline std::optional<Error> parse_json(std::string_view text, int deepest, Json& root) {
    JsonListener listener(text, deepest, root);
    if (Json::sax_parse(text, &listener)) return std::nullopt;
    root = nullptr;
    return listener.error;
}

} // namespace pixhit::detail
