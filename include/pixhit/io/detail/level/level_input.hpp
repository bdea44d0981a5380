#pragma once
// The files of one load, and the first thing that was wrong with them. After a fault, readers get harmless values, so
// they need test for it only before work that is large.

#include <pixhit/io/detail/level/json_node.hpp>
#include <pixhit/io/level.hpp>
#include <pixhit/io/stb_image.hpp>

namespace pixhit::detail {

using FilePath = std::filesystem::path;

class LevelInput {
public:
    LevelInput(FilePath path, const LevelOptions& options) : file(std::move(path)), options_(options) {}

    FilePath file;     // the one being read
    std::string place; // where in it

    // Reads another file for as long as it lives.
    class Visit {
    public:
        Visit(LevelInput& input, const FilePath& path)
            : input_(input), file_(std::exchange(input.file, path)), place_(std::exchange(input.place, {})) {}
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() {
            input_.file = std::move(file_);
            input_.place = std::move(place_);
        }

    private:
        LevelInput& input_;
        FilePath file_;
        std::string place_;
    };

    bool ok() const { return !error_; }
    const Error& error() const { return *error_; }
    template <class... Parts>
    void reject(const Parts&... cause) {
        if (error_) return;
        error_ = about_file(file, (place.empty() ? "" : place + ": ") + join_parts({cause...}));
        std::ranges::replace_if(
            error_->message, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    }

    double real(Node value, const char* name, double absent = 0) {
        const double number = value.number(absent);
        if (std::abs(number) <= limits::level_reach) return number;
        reject(name, " is ", value.printed().substr(0, 40), ", which is not a number within the limit of ",
               limits::level_reach);
        return absent;
    }
    int whole(Node value, const char* name, int absent = 0) { return rounded(real(value, name, absent)); }
    int size(Node value, const char* name, int least) {
        const int number = whole(value, name);
        if (number >= least && number <= limits::side) return number;
        reject(name, " is ", number, "; it must be from ", least, " to ", limits::side);
        return least;
    }
    static int rounded(double value) { return static_cast<int>(std::floor(value + 0.5)); }

    // These count against a limit for the whole load, and return false once anything is wrong.
    bool spend_cells(std::int64_t count) {
        if ((cells_ += count) > limits::level_cells)
            reject("the layers have more cells than the limit of ", limits::level_cells);
        return ok();
    }
    bool spend_pixels(std::int64_t width, std::int64_t height) {
        if (!size_is_valid(width, height)) reject("its ", size_problem(width, height));
        if (ok() && (pixels_ += (width + 64) * (height + 32)) > 2 * limits::pixels)
            reject("the tiles and objects have more pixels than the limit of ", 2 * limits::pixels);
        return ok();
    }

    FilePath beside(std::string_view relative) const {
        std::string name(relative);
        std::ranges::replace(name, '\\', '/');
#ifdef __cpp_char8_t
        return (file.parent_path() / std::u8string(name.begin(), name.end())).lexically_normal();
#else
        return (file.parent_path() / std::filesystem::u8path(name)).lexically_normal();
#endif
    }

    // A fault is laid to the file that names `path`.
    std::vector<std::byte> read(const FilePath& path) {
        if (!ok()) return {};
        Result<std::vector<std::byte>> bytes = options_.read_file ? options_.read_file(path) : read_from_disk(path);
        if (bytes && std::ssize(*bytes) <= limits::level_bytes) return std::move(*bytes);
        const std::string cause = bytes ? too_large().message : bytes.error().message;
        reject(path == file ? cause : about_file(path, cause).message);
        return {};
    }

    // A colour key is written as hexadecimal RGB.
    Bitmask image(std::string_view relative, std::string_view key = {}) {
        const FilePath path = beside(relative);
        const auto [entry, is_new] = images_.try_emplace({path, std::string(key)});
        if (!is_new) return entry->second;
        const Result<Image> picture = decode_image(read(path));
        if (!picture) reject(about_file(path, picture.error().message).message);
        if (!picture || !spend_pixels(picture->width, picture->height)) return {};
        entry->second = Bitmask::from_alpha(picture->view());
        if (key.size() < 6) return entry->second;
        unsigned rgb = 0;
        std::from_chars(key.data() + key.size() - 6, key.data() + key.size(), rgb, 16);
        const Color color{static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                          static_cast<std::uint8_t>(rgb)};
        return entry->second = entry->second & Bitmask::from_color_key(picture->view(), color);
    }

private:
    static Error too_large() { return {join_text("the file is above the limit of ", limits::level_bytes, " bytes")}; }

    static Result<std::vector<std::byte>> read_from_disk(const FilePath& path) {
        std::error_code problem;
        const std::uintmax_t size = std::filesystem::file_size(path, problem);
        if (problem) return Error{"cannot open the file: " + problem.message()};
        if (std::cmp_greater(size, limits::level_bytes)) return too_large();
        std::vector<std::byte> bytes(static_cast<std::size_t>(size));
        if (!std::ifstream(path, std::ios::binary)
                 .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
            return Error{"reading the file failed"};
        return bytes;
    }

    const LevelOptions& options_;
    std::optional<Error> error_;
    std::map<std::pair<FilePath, std::string>, Bitmask> images_;
    std::int64_t cells_ = 0, pixels_ = 0;
};

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Each group is two levels of JSON, and a few more lie round them.
inline constexpr int deepest_json = 2 * limits::level_nesting + 16;

// Even running out of memory, or a game's reader that throws, is an error.
template <class Loader>
Result<Level> load_with(const FilePath& path, const LevelOptions& options) {
#if PIXHIT_EXCEPTIONS
    try {
        return Loader(path, options).run();
    } catch (const std::exception& error) {
        return about_file(path, error.what());
    }
#else
    return Loader(path, options).run();
#endif
}

} // namespace pixhit::detail
