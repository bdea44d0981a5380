// Files that stb_image alone would get wrong.

#include "files.hpp"

namespace {

Result<Image> decoded(const std::string& file) { return decode_image(std::as_bytes(std::span(file))); }

std::string tga(char depth, char alpha_bits) {
    return std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 0, depth, alpha_bits} +
           std::string(128 * static_cast<std::size_t>(depth), 'x');
}

} // namespace

TEST_CASE("a TGA is refused wherever it is cut, and if its alpha would be lost") {
    const std::string whole = tga(32, 8);
    CHECK(decoded(whole).has_value());
    for (std::size_t size = 18; size < whole.size(); size += 37) CHECK(!decoded(whole.substr(0, size)));
    CHECK_THAT(decoded(tga(16, 1)).error().message, mentions("one bit of alpha"));
}

TEST_CASE("Apple's PNGs and run-length BMPs are refused with the cause") {
    const std::string chunk("CgBI\x50\0\x20\2", 8);
    std::string png = png_of(Bitmask::box(1, 1)), checksum;
    for (const int shift : {24, 16, 8, 0})
        checksum += static_cast<char>(detail::crc32(std::as_bytes(std::span(chunk))) >> shift);
    CHECK_THAT(decoded(png.insert(8, std::string{0, 0, 0, 4} + chunk + checksum)).error().message, mentions("CgBI"));

    std::string bmp = "BM" + std::string(60, 0);
    for (const auto& [offset, value] : {std::pair{10, 58}, {14, 40}, {18, 1}, {22, 1}, {26, 1}, {28, 8}, {30, 1}})
        bmp[static_cast<std::size_t>(offset)] = static_cast<char>(value);
    CHECK_THAT(decoded(bmp).error().message, mentions("RLE"));
}

TEST_CASE("a game that flips images still gets the top row first, and keeps its setting") {
    const Bitmask mask = Bitmask::from_ascii({"#.", "..", ".#"});
    stbi_set_flip_vertically_on_load(1);
    const Image image = decoded(png_of(mask)).value();
    CHECK(detail::stb_flips_rows());
    stbi_set_flip_vertically_on_load(0);
    CHECK(Bitmask::from_alpha(image.view()) == mask);
}

TEST_CASE("a JPEG may have any amount of metadata") {
    const std::array<std::uint8_t, 3> pixel{};
    stbi_write_jpg("notes.jpg", 1, 1, 3, pixel.data(), 90);
    std::string file = (std::ostringstream() << std::ifstream("notes.jpg", std::ios::binary).rdbuf()).str(), notes;
    for (int i = 0; i < 70; ++i) notes += "\xFF\xE2\xFF\xFF" + std::string(65533, 'x');
    std::ofstream("notes.jpg", std::ios::binary) << file.insert(2, notes);
    CHECK(load_mask("notes.jpg")->count() == 1);
}

TEST_CASE("odd real files load, or say why not", "[.odd_images]") {
    if (art_files("odd").empty()) FAIL("PIXHIT_ART has no odd/");
    const auto folder = art_files("odd")[0].parent_path();
    CHECK_THAT(load_mask(folder / "cgbi.png").error().message, mentions("Apple"));
    CHECK(load_mask(folder / "trimmed.gif")->count() == 100);
    CHECK_THAT(load_mask(folder / "a1555.tga").error().message, mentions("alpha"));
    CHECK_THAT(load_mask(folder / "cut32.tga").error().message, mentions("truncated"));
    CHECK_THAT(load_mask(folder / "rle.bmp").error().message, mentions("RLE"));
}

TEST_CASE("frames are counted as each editor does") {
    CHECK(slice_sheet(Bitmask(47, 32), {16, 16}).size() == 6);
    CHECK(slice_sheet(Bitmask(47, 32), {.frame_width = 16, .frame_height = 16, .partial = PartialFrames::dropped})
              .size() == 4);
    CHECK(slice_sheet(Bitmask(256, 256), {.frame_width = 24, .frame_height = 24, .partial = PartialFrames::dropped})
              .size() == 100);
    CHECK(
        slice_sheet(Bitmask(33, 32), {.frame_width = 16, .frame_height = 16, .partial = PartialFrames::kept}).size() ==
        6);
}
