#pragma once
// Masks drawn in text.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/result.hpp>
#include <pixhit/mask/detail/bits.hpp>

#include <span>
#include <string_view>

namespace pixhit::detail {

// Blank lines at either end are dropped, so that a raw string literal can start and end on lines of its own.
inline List<std::string_view> ascii_lines(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    List<std::string_view> lines;
    while (!text.empty() && std::ssize(lines) <= 2 * std::ptrdiff_t{limits::side}) {
        const std::size_t end = lesser(text.find_first_of("\r\n"), text.size());
        const std::string_view line = text.substr(0, end);
        lines.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
        text.remove_prefix(lesser(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (lines.size() == 1 && lines[0].empty()) lines.clear();
    }
    while (text.empty() && !lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

inline Result<Bits> pack_ascii(std::span<const std::string_view> rows) {
    constexpr std::string_view solid = "#Xx*1", clear = ". 0";
    std::int64_t width = 0;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        width = greater<std::int64_t>(width, std::ssize(rows[y]));
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const char c = rows[y][x];
            if (solid.find(c) != solid.npos || clear.find(c) != clear.npos) continue;
            return Error{join_text("row ", y, ", column ", x, " holds ",
                                   c > ' ' && c <= '~' ? std::string{'\'', c, '\''} : join_text("byte ", c & 0xFF),
                                   "; use # X x * 1 for set pixels and . 0 or a space for clear ones")};
        }
    }
    if (!size_is_valid(width, std::ssize(rows))) return Error{size_problem(width, std::ssize(rows))};
    return Bits::from_words("Bitmask::from_ascii", width, std::ssize(rows), [&](int x, int y) {
        const std::string_view row = rows[static_cast<std::size_t>(y)];
        Word word = 0, bit = 1;
        for (const char c : row.substr(lesser(static_cast<std::size_t>(x), row.size()), 32)) {
            word |= solid.find(c) != solid.npos ? bit : 0;
            bit <<= 1;
        }
        return word;
    });
}

} // namespace pixhit::detail
