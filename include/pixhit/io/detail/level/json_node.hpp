#pragma once
// Reading parsed JSON without exceptions. What is missing or of another type reads as absent.

#include <pixhit/core/result.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <sstream>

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
        std::int64_t whole = 0;
        const std::string_view words = text();
        if (const auto [end, error] = std::from_chars(words.data(), words.data() + words.size(), whole);
            error == std::errc() && end == words.data() + words.size())
            return static_cast<double>(whole);
        std::istringstream in{std::string(words)};
        in.imbue(std::locale::classic());
        double real = 0;
        return in >> real && (in >> std::ws).eof() ? real : std::nan("");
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

// The parser tells only this kind of listener where it failed.
class JsonFault : public nlohmann::detail::json_sax_acceptor<Json> {
public:
    template <class Exception>
    bool parse_error(std::size_t at, const std::string& /*token*/, const Exception& /*exception*/) {
        offset = at;
        return false;
    }
    std::size_t offset = 0;
};

inline std::optional<Error> parse_json(std::string_view text, int deepest, Json& root) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\') ++i;
        if (c == '"') in_string = !in_string;
        if (!in_string) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        if (depth > deepest) return Error{line_of(text, i) + ": it is nested too deeply"};
    }
    root = Json::parse(text, nullptr, false);
    if (!root.is_discarded()) return std::nullopt;
    JsonFault fault;
    Json::sax_parse(text, &fault);
    return Error{line_of(text, fault.offset) +
                 (fault.offset >= text.size() ? ": the file is truncated" : ": this is not valid JSON")};
}

} // namespace pixhit::detail
