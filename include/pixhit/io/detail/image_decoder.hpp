#pragma once
// Feeds files to stb_image, and checks what it would let through.

#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/disk.hpp>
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
#include <memory>
#include <span>
#include <string>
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

// Pixels as stb_image allocated them.
struct Decoded {
    int width = 0, height = 0, channels = 0;
    std::unique_ptr<stbi_uc, void (*)(void*)> pixels{nullptr, stbi_image_free};
};

inline std::string_view stb_failure() {
    const char* const reason = stbi_failure_reason();
    return reason ? reason : "it is corrupt";
}

struct DeclaredImage {
    std::int64_t width = 0, height = 0;
    int channels = 0, bytes_per_channel = 1;
};

// Refuses all that the header shows to be unreadable or too large.
inline Result<DeclaredImage> declared_image(std::span<const std::byte> bytes, std::int64_t max_pixels) {
    if (bytes.empty()) return Error{"the file is empty"};
    if (const auto refusal = unsupported_variant(bytes)) return *refusal;
    max_pixels = lesser(max_pixels, most_decoded_pixels);
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(lesser<std::size_t>(bytes.size(), INT_MAX));
    Decoded header;
    if (stbi_info_from_memory(data, size, &header.width, &header.height, &header.channels) == 0) {
        // Only a load says what is wrong with a header.
        header.pixels.reset(stbi_load_from_memory(data, size, &header.width, &header.height, &header.channels, 1));
        if (stb_failure().find("large") != std::string_view::npos)
            return Error{join_text("the image's size is above the limit of ", max_pixels, " pixels")};
        return Error{join_text("not an image that can be read (", stb_failure(),
                               "); use PNG, uncompressed BMP, TGA, GIF or JPEG")};
    }
    const DeclaredImage image{header.width, magnitude<std::int64_t>(header.height), header.channels,
                              stbi_is_16_bit_from_memory(data, size) != 0 ? 2 : 1};
    if (!size_is_valid(image.width, image.height))
        return Error{"the image's " + size_problem(image.width, image.height)};
    if (image.width * image.height <= max_pixels) return image;
    return Error{join_text("the image's size ", image.width, "x", image.height, " is above the limit of ", max_pixels,
                           " pixels")};
}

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
    for (Vec2i p; frame && p.y < image.height; ++p.y) {
        for (p.x = 0; p.x < image.width; ++p.x) {
            if (!frame->contains(p)) pixel(p.x, p.y)[3] = 0;
        }
    }
}

enum class Channels { rgba, fewest_with_alpha };

inline Result<Decoded> decode(std::span<const std::byte> bytes, std::int64_t max_pixels, Channels wanted) {
    if (const auto damage = has_png_signature(bytes) ? png_damage(bytes) : std::nullopt) return *damage;
    const auto declared = declared_image(bytes, max_pixels);
    if (!declared) return declared.error();
    constexpr std::int64_t most_pixels_in_a_byte = std::int64_t{8} * 1032; // one bit each, at deflate's best ratio
    if (std::cmp_greater(declared->width * declared->height / most_pixels_in_a_byte, bytes.size())) {
        return Error{join_text("the file is truncated: ", bytes.size(), " bytes cannot hold a ", declared->width, "x",
                               declared->height, " image")};
    }

    const int channels = wanted == Channels::fewest_with_alpha && declared->channels <= 2 ? 2 : 4;
    if (declared->width * declared->height * declared->bytes_per_channel * channels + declared->height > INT_MAX)
        return Error{"the image is too large: it would take over 2 GiB to decode; save it with 8 bits a channel"};

    Decoded image;
    ImageFeed feed{bytes};
    const stbi_io_callbacks callbacks{ImageFeed::read, ImageFeed::skip, ImageFeed::at_end};
    image.pixels.reset(
        stbi_load_from_callbacks(&callbacks, &feed, &image.width, &image.height, &image.channels, channels));
    if (feed.ran_dry) return Error{join_text("the file is truncated: it stops after ", bytes.size(), " bytes")};
    if (!image.pixels) return Error{join_text("the image cannot be decoded: ", stb_failure())};
    image.channels = channels;
    correct(image, bytes);
    return image;
}

// The header is judged first, so that a huge file of something else is never read whole.
inline Result<std::vector<std::byte>> read_image_file(const std::filesystem::path& path, std::int64_t max_pixels) {
    constexpr std::int64_t head = 1 << 22;
    Result<std::vector<std::byte>> bytes = read_from_disk(path, INT_MAX, head);
    if (bytes && std::ssize(*bytes) == head) {
        const bool is_jpeg = starts_with(*bytes, "\xFF\xD8\xFF"); // its header may follow any amount of metadata
        const auto declared = declared_image(*bytes, max_pixels);
        bytes = declared || is_jpeg ? read_from_disk(path, INT_MAX) : declared.error();
    }
    if (!bytes) return about_file(path, bytes.error().message);
    return bytes;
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
