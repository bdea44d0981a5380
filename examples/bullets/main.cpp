// Thousands of turning, swept bullets against ships, with pixel-exact hits. Bullets do not report each other, so they
// cost the same however thickly they fly.

#include "../common/app.hpp"
#include "art.hpp"

namespace {

constexpr Layers ship_layer = layers::user, bullet_layer = layers::user << 1;
constexpr Vec2f gun{480, 285};
constexpr std::size_t count_step = 5000, most_bullets = 200'000;
constexpr std::array<Color, 3> stream_colors{Color{255, 96, 170}, {90, 210, 255}, {255, 200, 80}};

struct Bullet {
    BodyId id;
    Vec2f position{}, velocity{};
    float angle = 0;
    int wait = 0; // frames until it is fired
};

struct Ship {
    BodyId id;
    Texture texture;
    int hits = 0;
};

class Bullets {
public:
    static constexpr const char* controls = "pointer: fly the green ship   Up, Down: 5000 more or fewer bullets   hold "
                                            "F: ten times the speed   Tab: overlay";

    explicit Bullets(App& app) : space_(app.texture(draw_space(screen))) {
        for (int i = 0; i < 5; ++i) {
            const Image image = i == 0 ? draw_ship(48, {190, 255, 200}, {20, 150, 110})
                                       : draw_ship(50 + 14 * i, {225, 228, 245}, {84, 90, 150});
            const BodyId id = world_.add({.shape = Bitmask::from_alpha(image.view()).centered(),
                                          .position = course(i),
                                          .kind = BodyKind::sensor,
                                          .layer = ship_layer,
                                          .reports = bullet_layer});
            ships_.push_back({id, app.texture(image)});
        }
        resize(20'000);
    }

    void update(App& app) {
        if (app.pressed(SDLK_UP)) resize(std::min(bullets_.size() + count_step, most_bullets));
        if (app.pressed(SDLK_DOWN)) resize(bullets_.size() - std::min(bullets_.size(), count_step));
        ++frame_;
        std::erase_if(sparks_, [](auto& spark) { return --spark.second == 0; });
        app.timed([&] {
            for (int i = 0; const Ship& ship : ships_) {
                world_.set_position(ship.id, i == 0 && app.mouse != Vec2i{} ? app.mouse : course(i));
                ++i;
            }
            const float pace = app.held(SDLK_f) ? 10 : 1;
            for (Bullet& bullet : bullets_) fly(bullet, pace);
            for (const BodyPair pair : world_.overlapping_pairs()) { // ships were added first, so a ship is always `a`
                Bullet& bullet = bullets_[static_cast<std::size_t>(world_.user_data(pair.b))];
                ++ships_[pair.a.index].hits;
                // A fast bullet may have gone right through, and then no pixel is shared any more.
                if (const auto pixel = overlap_point(world_.placed(pair.a), world_.placed(pair.b)))
                    sparks_.emplace_back(*pixel, 5);
                // A ship that sits on the gun would otherwise bunch all the bullets into one volley.
                const bool point_blank = length(bullet.position - gun) < 60;
                reload(bullet, 1 + static_cast<int>(pair.b.index % (point_blank ? 311 : 17)));
            }
        });
    }

    void draw(App& app) const {
        app.draw(space_, {});
        const Canvas canvas = app.canvas();
        for (std::size_t i = 0; i < bullets_.size(); ++i) {
            if (bullets_[i].wait == 0)
                draw_mask(canvas, world_.placed(bullets_[i].id),
                          mix(stream_colors[i % 3], {40, 30, 90}, static_cast<double>(i % 7) / 9));
        }
        for (const Ship& ship : ships_) {
            app.draw(ship.texture, world_.position(ship.id) - world_.shape(ship.id).pivot());
            if (app.overlay) draw_mask(canvas, world_.placed(ship.id), color_of_id(ship.id.index, 200));
            if (app.overlay) draw_text(canvas, world_.position(ship.id) + Vec2i{-12, 0}, std::to_string(ship.hits));
        }
        for (const auto& [pixel, age] : sparks_)
            draw_mask(canvas, spark_.at(pixel), {255, 255, 220, static_cast<std::uint8_t>(50 * age)});
    }

    std::string status() const {
        int hits = 0;
        for (const Ship& ship : ships_) hits += ship.hits;
        return std::to_string(bullets_.size()) + " bullets, " + std::to_string(hits) + " hits, " +
               std::to_string(ships_[0].hits) + " of them on you";
    }

private:
    Vec2i course(int ship) const {
        const Vec2f way = heading(static_cast<float>(72 * ship) + time() * 0.3F);
        return rounded(gun + Vec2f{way.x * 400, way.y * 200});
    }
    float time() const { return static_cast<float>(frame_); }

    void resize(std::size_t count) {
        for (; bullets_.size() > count; bullets_.pop_back()) world_.remove(bullets_.back().id);
        while (bullets_.size() < count) {
            const BodyId id = world_.add({.shape = turning_[0],
                                          .kind = BodyKind::sensor,
                                          .reports = layers::none,
                                          .swept = true,
                                          .user_data = bullets_.size()});
            reload(bullets_.emplace_back(Bullet{id}), 1 + static_cast<int>(bullets_.size() * 7 % 311));
        }
    }

    // Back to the gun. Without reset_sweep() that jump would count as flight, and hit ships on the way.
    void reload(Bullet& bullet, int wait) {
        bullet.position = gun;
        world_.set_layer(bullet.id, layers::none); // until it is fired
        bullet.wait = wait;
        world_.set_position(bullet.id, rounded(bullet.position));
        world_.reset_sweep(bullet.id);
    }

    void fly(Bullet& bullet, float pace) {
        const auto number = static_cast<int>(world_.user_data(bullet.id));
        if (bullet.wait > 0) {
            if (--bullet.wait > 0) return;
            world_.set_layer(bullet.id, bullet_layer);
            // Three colours of spiral, with five arms each.
            bullet.angle =
                static_cast<float>(number % 15 * 24) + time() * 0.6F + static_cast<float>(number % 11) * 0.7F;
            bullet.velocity = heading(bullet.angle) * (1.2F + static_cast<float>(number % 13) * 0.008F);
        }
        bullet.position = bullet.position + bullet.velocity * pace;
        world_.set_position(bullet.id, rounded(bullet.position));
        world_.set_shape(bullet.id, turning_.nearest(bullet.angle += 6));
        if (!Rect{-8, -8, screen.x + 16, screen.y + 16}.contains(world_.position(bullet.id)))
            reload(bullet, 1 + number % 17);
    }

    World world_;
    RotationSet turning_{Bitmask::ellipse(6, 2).centered(), 32};
    Bitmask spark_ = Bitmask::circle(5).centered();
    std::vector<Bullet> bullets_;
    std::vector<Ship> ships_;
    std::vector<std::pair<Vec2i, int>> sparks_;
    Texture space_;
    int frame_ = 0;
};

} // namespace

int main(int argc, char** argv) { return run_game<Bullets>("bullets", {argv + 1, argv + argc}); }
