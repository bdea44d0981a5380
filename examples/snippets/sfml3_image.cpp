// A mask from an SFML 3 image.
#include <pixhit/pixhit.hpp>

#include <SFML/Graphics/Image.hpp>

#include <cstdio>

pixhit::Bitmask mask_from_image(const sf::Image& image) {
    const sf::Vector2i size(image.getSize());
    return pixhit::Bitmask::from_alpha({image.getPixelsPtr(), size.x, size.y});
}

int main() {
    sf::Image sprite({30, 20}, sf::Color::Transparent);
    for (unsigned x = 0; x < 7; ++x) sprite.setPixel({x, 3}, sf::Color::Red);
    std::printf("%d solid pixels\n", static_cast<int>(mask_from_image(sprite).count()));
}
