#include "harness.hpp"
#include "scenes.hpp"
#include "support/pygame.hpp"

#include <memory>

namespace bench {
namespace {

// The loop that from_alpha() replaces.
std::uint64_t set_each_pixel(const Image& image) {
    Bitmask mask(image.width, image.height);
    const std::uint8_t* alpha = &image.pixels[3];
    for (Vec2i p; p.y < image.height; ++p.y) {
        for (p.x = 0; p.x < image.width; ++p.x, alpha += 4) {
            if (*alpha > 127) mask.set(p);
        }
    }
    return static_cast<std::uint64_t>(mask.count());
}

// The least that a per-pixel loop can do: it fills a bare row-major array, not a mask.
std::uint64_t pack_each_pixel(const Image& image) {
    std::vector<std::uint32_t> bits(image.pixels.size() / 128 + 1);
    for (std::size_t i = 0; i < image.pixels.size() / 4; ++i) {
        if (image.pixels[4 * i + 3] > 127) bits[i / 32] |= 1U << i % 32;
    }
    std::uint64_t count = 0;
    for (const std::uint32_t word : bits) count += static_cast<std::uint64_t>(detail::count_bits(word));
    return count;
}

template <auto Peer>
std::vector<Case> from_alpha_cases() {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const int width = level.mask.width(), height = level.mask.height();
        const auto image =
            std::make_shared<Image>(art_image("terrains", level.name).value_or(Image{width, height, {}}));
        if (image->pixels.empty()) {
            image->pixels.resize(std::size_t{4} * static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
            draw_mask({image->pixels.data(), width, height}, level.mask, {});
        }
        cases.push_back({level.name, 1,
                         [image] { return static_cast<std::uint64_t>(Bitmask::from_alpha(image->view()).count()); },
                         [image] { return Peer(*image); }});
    }
    return cases;
}

// Neither side skips work by what the level holds, so it may fill up or wear away as the batches repeat.
template <bool Draw>
std::vector<Case> edit_cases() {
    std::vector<Case> cases;
    for (const Art& sprite : sprites()) {
        const Bitmask& terrain = terrain_for(cases.size()).mask;
        const std::vector<Vec2i> positions = random_positions(positions_inside(sprite.mask, terrain), 10'000);
        cases.push_back({sprite.name,
                         static_cast<double>(positions.size()),
                         over(positions,
                              [brush = sprite.mask, level = terrain](Vec2i p) mutable {
                                  Draw ? level.draw(brush.at(p)) : level.erase(brush.at(p));
                                  return static_cast<int>(level.get(p));
                              }),
                         {}});
#ifdef PIXHIT_PEER_PYGAME
        cases.back().peer = over(positions, [brush = to_pygame(sprite.mask), level = to_pygame(terrain)](Vec2i p) {
            (Draw ? bitmask_draw : bitmask_erase)(level.get(), brush.get(), p.x, p.y);
            return static_cast<int>(bitmask_getbit(level.get(), p.x, p.y));
        });
#endif
    }
    return cases;
}

std::vector<Case> components_cases() {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        cases.push_back({level.name, 1, [mask = level.mask] { return std::uint64_t{components(mask).size()}; }, {}});
#ifdef PIXHIT_PEER_PYGAME
        const std::string name = "level" + std::to_string(cases.size());
        send_to_python(name, level.mask);
        cases.back().peer = [name] {
            return static_cast<std::uint64_t>(python_number("len(" + name + ".connected_components())"));
        };
#endif
    }
    return cases;
}

} // namespace

void add_art_rows() {
    rows().push_back(
        {"from-alpha", "`from_alpha`, whole level", "a per-pixel loop over `set`", from_alpha_cases<set_each_pixel>});
    rows().push_back({"from-alpha-bare", "`from_alpha`, whole level", "a per-pixel loop into a bare bit array",
                      from_alpha_cases<pack_each_pixel>});
    rows().push_back({"draw", "`draw`, sprite on terrain", "pygame", edit_cases<true>});
    rows().push_back({"erase", "`erase`, sprite on terrain", "pygame", edit_cases<false>});
    rows().push_back({"components", "`components`, whole level", "pygame's `connected_components`, through Python",
                      components_cases});
}

} // namespace bench
