#pragma once
// A 5x7 font of capitals. Each letter is seven rows, and each row is one base-32 digit with the left pixel highest.

#include <pixhit/pixhit.hpp>

#include <cctype>
#include <string_view>

inline constexpr int letter_width = 6, line_height = 11;

inline void draw_text(const pixhit::Canvas& canvas, pixhit::Vec2i corner, std::string_view text,
                      pixhit::Color color = {255, 255, 255}) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-+/()#'_=;?";
    constexpr std::string_view rows =
        "ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e 72222ic hikokih ggggggv "
        "hrllhhh hpljhhh ehhhhhe uhhuggg ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllrh hha4ahh "
        "hha4444 v1248gv ehjlphe 4c4444e eh1248v u11e11u 26aiv22 vgu11he 68guhhe v124888 ehhehhe ehhf12c "
        "00000cc 0000c48 0cc0cc0 000e000 044v440 11248gg 2488842 8422248 aavavaa 4480000 000000v 00v0v00 "
        "0cc0c48 eh12404";
    static const std::vector<pixhit::Bitmask> glyphs = [&] {
        std::vector<pixhit::Bitmask> all(letters.size(), pixhit::Bitmask(5, 7));
        for (std::size_t i = 0; i < letters.size() * 35; ++i) {
            const char digit = rows[i / 35 * 8 + i % 35 / 5];
            all[i / 35].set({static_cast<int>(i % 5), static_cast<int>(i % 35 / 5)},
                            ((digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 5 & 16) != 0);
        }
        return all;
    }();
    pixhit::Vec2i pen = corner;
    for (const char c : text) {
        if (const std::size_t i = letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(c))));
            i != letters.npos) {
            draw_mask(canvas, glyphs[i].at(pen + pixhit::Vec2i{1, 1}), {10, 10, 20});
            draw_mask(canvas, glyphs[i].at(pen), color);
        }
        pen = c == '\n' ? pixhit::Vec2i{corner.x, pen.y + line_height} : pen + pixhit::Vec2i{letter_width, 0};
    }
}
