#pragma once
// The tile IDs of a layer, in each of the encodings that Tiled writes.

#include <pixhit/io/detail/level/level_input.hpp>

#include <zlib.h>
#include <zstd.h>

namespace pixhit::detail {

inline bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

inline std::vector<unsigned char> from_base64(std::string_view text, LevelInput& input) {
    std::vector<unsigned char> bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned held = 0, count = 0;
    for (const char c : text) {
        if (is_blank(c) || c == '=') continue;
        const int digit = c >= 'A' && c <= 'Z'   ? c - 'A'
                          : c >= 'a' && c <= 'z' ? c - 'a' + 26
                          : c >= '0' && c <= '9' ? c - '0' + 52
                          : c == '+'             ? 62
                          : c == '/'             ? 63
                                                 : -1;
        if (digit < 0) {
            input.reject("its data is not base64");
            break;
        }
        held = held << 6 | static_cast<unsigned>(digit);
        if ((count += 6) >= 8) bytes.push_back(static_cast<unsigned char>(held >> (count -= 8)));
    }
    return bytes;
}

// False unless it fills `cells` exactly.
inline bool unpack(std::vector<unsigned char> packed, std::string_view method, std::span<std::uint32_t> cells) {
    if (method == "zstd")
        return ZSTD_decompress(cells.data(), cells.size_bytes(), packed.data(), packed.size()) == cells.size_bytes();
    if (method.empty()) {
        if (packed.size() == cells.size_bytes()) std::memcpy(cells.data(), packed.data(), packed.size());
        return packed.size() == cells.size_bytes();
    }
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(cells.data());
    stream.avail_out = static_cast<uInt>(cells.size_bytes());
    if (inflateInit2_(&stream, zlib_or_gzip, ZLIB_VERSION, sizeof(stream)) != Z_OK) return false;
    const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

inline std::uint32_t tile_id(Node value, LevelInput& input) {
    if (const auto written = integer_in<std::uint32_t>(value.text())) return *written;
    const double id = value.number();
    if (id >= 0 && id <= UINT32_MAX) return static_cast<std::uint32_t>(id);
    input.reject("'", value.printed().substr(0, 40), "' is not a tile ID");
    return 0;
}

// Exactly `count` of them, unless the input is then at fault.
inline std::vector<std::uint32_t> read_cells(Node layer, Node data, std::size_t count, LevelInput& input) {
    std::vector<std::uint32_t> cells;
    if (count == 0) return cells;
    const std::string_view text = data.text(), method = layer["compression"].text();
    if (layer["encoding"].text() == "base64") {
        if (!method.empty() && method != "zlib" && method != "gzip" && method != "zstd")
            input.reject("the compression '", method, "' is unknown");
        cells.resize(count);
        if (!unpack(from_base64(text, input), method, cells))
            input.reject("its data is truncated or corrupt: it should hold ", count, " cells");
        return cells;
    }
    cells.reserve(lesser(count, data.items().size() + text.size()));
    for (const Node id : data.items()) cells.push_back(tile_id(id, input));
    for (const char *next = text.data(), *end = next + text.size(); next != end && input.ok();) {
        if (is_blank(*next) || *next == ',') {
            ++next;
        } else if (const auto parsed = std::from_chars(next, end, cells.emplace_back()); parsed.ec == std::errc()) {
            next = parsed.ptr;
        } else {
            input.reject("cell ", cells.size(), " of its data is not a tile ID");
        }
    }
    if (cells.size() != count)
        input.reject("its data is truncated or too long: it holds ", cells.size(), " cells of ", count);
    return cells;
}

} // namespace pixhit::detail
