#pragma once
// The files of one load, and the first thing that was wrong with them. After a fault, readers get harmless values, so
// they need test for it only before work that is large.

#include <pixhit/io/detail/disk.hpp>
#include <pixhit/io/detail/level/json_node.hpp>
#include <pixhit/io/level.hpp>

#include <charconv>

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
        std::replace_if(
            error_->message.begin(), error_->message.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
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

    bool spend_bytes(std::size_t count) {
        if (std::cmp_greater(bytes_ += count, limits::level_data))
            reject("its tiles, objects and properties take more than the limit of ", limits::level_data, " bytes");
        return ok();
    }
    // Templates and tiles hand theirs on, so a small file can ask for many copies.
    bool spend_bytes(std::size_t count, const LevelProperties& properties) {
        for (const auto& [name, value] : properties) count += 3 * sizeof(std::string) + name.size() + value.size();
        return spend_bytes(count);
    }

    FilePath beside(std::string_view relative) const {
        std::string name(relative);
        std::replace(name.begin(), name.end(), '\\', '/');
#ifdef __cpp_char8_t
        return (file.parent_path() / std::u8string(name.begin(), name.end())).lexically_normal();
#else
        return (file.parent_path() / std::filesystem::u8path(name)).lexically_normal();
#endif
    }

    Result<std::vector<std::byte>> try_to_read(const FilePath& path) const {
        if (!options_.read_file) return read_from_disk(path, limits::level_bytes);
        Result<std::vector<std::byte>> bytes = options_.read_file(path);
        if (bytes && std::ssize(*bytes) > limits::level_bytes) return file_too_large(limits::level_bytes);
        return bytes;
    }
    // A fault is laid to the file that names `path`.
    std::vector<std::byte> read(const FilePath& path) {
        if (!ok()) return {};
        Result<std::vector<std::byte>> bytes = try_to_read(path);
        if (bytes && bytes->empty()) bytes = Error{"the file is empty"};
        if (bytes) return std::move(*bytes);
        reject(path == file ? bytes.error().message : about_file(path, bytes.error().message).message);
        return {};
    }

private:
    const LevelOptions& options_;
    std::optional<Error> error_;
    std::int64_t cells_ = 0, pixels_ = 0;
    std::uint64_t bytes_ = 0;
};

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Integer>
std::optional<Integer> integer_in(std::string_view text, int base = 10) {
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// From RRGGBB or AARRGGBB, with or without a '#'.
inline std::optional<Color> color_in(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    const std::optional<std::uint32_t> bits = integer_in<std::uint32_t>(text, 16);
    if (!bits || (text.size() != 6 && text.size() != 8)) return std::nullopt;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(*bits >> shift); };
    return Color{byte(16), byte(8), byte(0), text.size() == 8 ? byte(24) : std::uint8_t{255}};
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
