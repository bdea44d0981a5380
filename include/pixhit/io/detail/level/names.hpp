#pragma once
// How names are compared, and listed in messages.

#include <set>
#include <string>
#include <string_view>

namespace pixhit::detail {

constexpr bool is_upper_case(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char lower_case(char c) { return is_upper_case(c) ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string plain_name(std::string_view name) {
    std::string plain;
    for (const char c : name) {
        if (c != ' ' && c != '-' && c != '_') plain += lower_case(c);
    }
    return plain;
}

// Short, and on one line.
inline std::string in_quotes(std::string_view name) {
    std::string text = "'";
    for (const char c : name.substr(0, 100)) text += c == '\n' || c == '\r' ? ' ' : c;
    return text + "'";
}

using NameSet = std::set<std::string>;

inline std::string listed(const NameSet& names) {
    std::string list;
    for (const std::string& name : names) {
        if (list.size() > 1500) return list + " and more";
        list += (list.empty() ? "" : ", ") + in_quotes(name);
    }
    return list.empty() ? "none" : list;
}

} // namespace pixhit::detail
