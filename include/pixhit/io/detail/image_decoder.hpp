#pragma once
// Feeds files to stb_image, and checks what it would let through.

#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/image_quirks.hpp>
#include <pixhit/io/detail/png_check.hpp>
#include <pixhit/mask/bitmask.hpp>

#ifndef STBI_INCLUDE_STB_IMAGE_H
#if __has_include(<stb_image.h>)
#include <stb_image.h>
#else
#include <stb/stb_image.h>
#endif
#endif

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace pixhit::detail {

inline constexpr std::int64_t most_decoded_pixels = std::int64_t{1} << 28;

// stb_image pads most truncated formats with zeros. Feeding it through callbacks shows when it runs dry.
struct ImageFeed {
    std::span<const std::byte> rest;
    const char* buffer = nullptr; // stb's own, which its first read fills. It may fill that short.
    bool ran_dry = false;

    static int read(void* self, char* into, int wanted) {
        auto& feed = *static_cast<ImageFeed*>(self);
        const std::size_t given = lesser(feed.rest.size(), static_cast<std::size_t>(wanted));
        if (!feed.buffer) feed.buffer = into;
        if (given < static_cast<std::size_t>(wanted) && (given == 0 || into != feed.buffer)) feed.ran_dry = true;
        if (given > 0) std::memcpy(into, feed.rest.data(), given);
        feed.rest = feed.rest.subspan(given);
        return static_cast<int>(given);
    }
    static void skip(void* self, int count) {
        auto& feed = *static_cast<ImageFeed*>(self);
        feed.rest = feed.rest.subspan(lesser(feed.rest.size(), static_cast<std::size_t>(greater(count, 0))));
    }
    static int at_end(void* self) { return static_cast<ImageFeed*>(self)->rest.empty() ? 1 : 0; }
};

inline Result<DeclaredImage> declared_image(std::span<const std::byte> bytes) {
    if (bytes.empty()) return Error{"the file is empty"};
    if (has_png_signature(bytes)) {
        if (const auto header = png_header(bytes)) return *header;
        return png_damage(bytes).value_or(Error{"the file is corrupt: the PNG has no header"});
    }
    if (const auto refusal = unsupported_variant(bytes)) return *refusal;
    int width = 0, height = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(lesser<std::size_t>(bytes.size(), INT_MAX)), &width, &height,
                              nullptr) == 0) {
        return Error{"not an image that can be read; use PNG, BMP, TGA, GIF or JPEG"};
    }
    return DeclaredImage{width, magnitude<std::int64_t>(height)};
}

inline std::optional<Error> size_refusal(const DeclaredImage& image, std::int64_t max_pixels) {
    if (!size_is_valid(image.width, image.height))
        return Error{"the image's " + size_problem(image.width, image.height)};
    max_pixels = lesser(max_pixels, most_decoded_pixels);
    if (image.width * image.height <= max_pixels) return std::nullopt;
    return Error{join_text("the image's size ", image.width, "x", image.height, " is above the limit of ", max_pixels,
                           " pixels")};
}

inline Error about_file(const std::filesystem::path& path, const std::string& cause) {
    const auto name = path.u8string();
    return {std::string(name.begin(), name.end()) + ": " + cause};
}

// Pixels as stb_image allocated them.
struct Decoded {
    int width = 0, height = 0, channels = 0;
    std::unique_ptr<stbi_uc, void (*)(void*)> pixels{nullptr, stbi_image_free};
};

// stbi_set_flip_vertically_on_load() has no getter, so a picture of two rows shows whether the game has called it.
inline bool stb_flips_rows() {
    constexpr std::array<stbi_uc, 20> tga{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 8, 32, 0, 255};
    Decoded probe;
    probe.pixels.reset(stbi_load_from_memory(tga.data(), tga.size(), &probe.width, &probe.height, &probe.channels, 1));
    return probe.pixels && *probe.pixels != 0;
}

// Puts right what stb_image decodes otherwise than the file means.
inline void correct(Decoded& image, std::span<const std::byte> bytes) {
    const auto pixel = [&](int x, int y) {
        return image.pixels.get() + (std::ptrdiff_t{y} * image.width + x) * image.channels;
    };
    if (stb_flips_rows()) {
        for (int y = 0; y < image.height / 2; ++y)
            std::swap_ranges(pixel(0, y), pixel(0, y + 1), pixel(0, image.height - 1 - y));
    }
    const std::optional<Rect> frame = first_gif_frame(bytes);
    const bool is_bgra = is_apple_png(bytes) && image.channels == 4;
    for (Vec2i p; (frame || is_bgra) && p.y < image.height; ++p.y) {
        for (p.x = 0; p.x < image.width; ++p.x) {
            if (is_bgra) std::swap(pixel(p.x, p.y)[0], pixel(p.x, p.y)[2]);
            if (frame && !frame->contains(p)) pixel(p.x, p.y)[3] = 0;
        }
    }
}

inline Result<Decoded> decode(std::span<const std::byte> bytes, std::int64_t max_pixels, int channels) {
    const auto declared = declared_image(bytes);
    if (!declared) return declared.error();
    if (const auto refusal = size_refusal(*declared, max_pixels)) return *refusal;
    if (const auto damage = has_png_signature(bytes) ? png_damage(bytes) : std::nullopt) return *damage;
    constexpr std::int64_t best_deflate_ratio = 1032;
    if (std::cmp_greater(declared->width * declared->height * declared->bits_per_pixel / 8 / best_deflate_ratio,
                         bytes.size())) {
        return Error{join_text("the file is truncated: ", bytes.size(), " bytes cannot hold a ", declared->width, "x",
                               declared->height, " image")};
    }

    const std::int64_t bits = greater(declared->bits_per_pixel, declared->bits_per_channel * channels);
    if (declared->width * declared->height * bits / 8 + declared->height > INT_MAX)
        return Error{"the image is too large: it would take over 2 GiB to decode; save it with 8 bits a channel"};

    Decoded image;
    const std::vector<std::byte> padded = is_apple_png(bytes) ? padded_apple_png(bytes) : std::vector<std::byte>();
    ImageFeed feed{padded.empty() ? bytes : padded};
    const stbi_io_callbacks callbacks{ImageFeed::read, ImageFeed::skip, ImageFeed::at_end};
    image.pixels.reset(
        stbi_load_from_callbacks(&callbacks, &feed, &image.width, &image.height, &image.channels, channels));
    if (feed.ran_dry) return Error{join_text("the file is truncated: it stops after ", bytes.size(), " bytes")};
    if (!image.pixels) {
        const char* const reason = stbi_failure_reason();
        return Error{join_text("the image cannot be decoded: ", reason ? reason : "it is corrupt")};
    }
    image.channels = channels;
    correct(image, bytes);
    return image;
}

inline Result<std::vector<std::byte>> read_image_file(const std::filesystem::path& path, std::int64_t max_pixels) {
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(path, problem);
    if (problem) return about_file(path, "cannot open the file: " + problem.message());
    if (size > INT_MAX) return about_file(path, "the file is above the limit of 2 GiB for an image");
    std::ifstream file(path, std::ios::binary);
    if (!file) return about_file(path, "cannot open the file: " + std::generic_category().message(errno));

    std::vector<std::byte> bytes;
    const auto read_up_to = [&](std::uintmax_t end) {
        const std::size_t start = bytes.size();
        bytes.resize(static_cast<std::size_t>(lesser(end, size)));
        return file
            .read(reinterpret_cast<char*>(bytes.data() + start), static_cast<std::streamsize>(bytes.size() - start))
            .good();
    };
    // The header is judged first, so that a huge file of something else is never read whole.
    // A JPEG's header may come after any amount of metadata.
    if (read_up_to(std::uintmax_t{1} << 22) && !starts_with(bytes, "\xFF\xD8\xFF")) {
        const auto declared = declared_image(bytes);
        const auto refusal = declared ? size_refusal(*declared, max_pixels) : declared.error();
        if (refusal) return about_file(path, refusal->message);
    }
    if (!read_up_to(size)) return about_file(path, "reading the file failed");
    return bytes;
}

// As few as keep the alpha.
inline int channels_for_mask(std::span<const std::byte> bytes) {
    constexpr std::size_t colour_type = 25;
    constexpr int has_colour = 2;
    const bool is_grey_png = has_png_signature(bytes) && !is_apple_png(bytes) && bytes.size() > colour_type &&
                             (std::to_integer<int>(bytes[colour_type]) & has_colour) == 0;
    return is_grey_png ? 2 : 4;
}

inline Bitmask mask_from(const Decoded& image, std::uint8_t threshold) {
    const std::uint8_t* const pixels = image.pixels.get();
    if (image.channels == 4) return Bitmask::from_alpha({pixels, image.width, image.height}, threshold);

    // Grey and alpha. The view of the first bytes gives only the size.
    return Bitmask::from_predicate({pixels, image.width, image.height, 0, PixelFormat::grey},
                                   [&](Color /*color*/, Vec2i p) {
                                       return pixels[2 * (std::ptrdiff_t{p.y} * image.width + p.x) + 1] > threshold;
                                   });
}

} // namespace pixhit::detail
