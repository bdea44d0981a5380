// Thousands of turning, swept bullets against ships, with pixel-exact hits, found in either of two ways. A World takes
// any shapes, and its bullets do not report each other, so they cost the same however thickly they fly. With only a few
// kinds of shape, a ClearanceMap for each pair of them is several times quicker still.

#include "../common/app.hpp"
#include "art.hpp"

namespace {

constexpr Layers ship_layer = layers::user, bullet_layer = layers::user << 1;
constexpr Vec2f gun{480, 285};
constexpr std::size_t count_step = 5000, most_bullets = 200'000;
constexpr std::array<Color, 3> stream_colors{Color{255, 96, 170}, {90, 210, 255}, {255, 200, 80}};

struct Bullet {
    Vec2f position{}, velocity{};
    Vec2i from{}, to{}; // its flight in this frame
    float angle = 0;
    int wait = 0; // frames until it is fired
    BodyId id{};
};

struct Ship {
    BodyId id;
    Texture texture;
    std::vector<ClearanceMap> clear_of{}; // where each angle of a bullet misses it, from its position
    Vec2i from{}, to{};
    int hits = 0;
};

class Bullets {
public:
    static constexpr const char* controls = "pointer: fly the green ship   Up, Down: 5000 more or fewer bullets   hold "
                                            "F: ten times the speed   M: maps or world   Tab: overlay";

    explicit Bullets(App& app) : space_(app.texture(draw_space(screen))) {
        for (int i = 0; i < 5; ++i) {
            const Image image = i == 0 ? draw_ship(48, {190, 255, 200}, {20, 150, 110})
                                       : draw_ship(50 + 14 * i, {225, 228, 245}, {84, 90, 150});
            const BodyId id = world_.add({.shape = Bitmask::from_alpha(image.view()).centered(),
                                          .position = course(i),
                                          .kind = BodyKind::sensor,
                                          .layer = ship_layer,
                                          .reports = bullet_layer,
                                          .swept = true});
            Ship& ship = ships_.emplace_back(Ship{id, app.texture(image)});
            ship.to = course(i);
            for (int angle = 0; angle < turning_.size(); ++angle)
                ship.clear_of.emplace_back(turning_[angle], world_.shape(id));
        }
        resize(20'000);
    }

    void update(App& app) {
        if (app.pressed(SDLK_UP)) resize(std::min(bullets_.size() + count_step, most_bullets));
        if (app.pressed(SDLK_DOWN)) resize(bullets_.size() - std::min(bullets_.size(), count_step));
        if (app.pressed(SDLK_m)) uses_maps_ = !uses_maps_;
        ++frame_;
        std::erase_if(sparks_, [](auto& spark) { return --spark.second == 0; });
        app.timed([&] {
            for (int i = 0; Ship & ship : ships_) {
                ship.from = std::exchange(ship.to, i == 0 && app.mouse != Vec2i{} ? app.mouse : course(i));
                ++i;
            }
            const float pace = app.held(SDLK_f) ? 10 : 1;
            for (std::size_t i = 0; i < bullets_.size(); ++i) fly(bullets_[i], static_cast<int>(i), pace);
            uses_maps_ ? hit_by_maps() : hit_by_world();
        });
    }

    void draw(App& app) const {
        app.draw(space_, {});
        const Canvas canvas = app.canvas();
        for (std::size_t i = 0; i < bullets_.size(); ++i) {
            if (bullets_[i].wait == 0)
                draw_mask(canvas, placed(bullets_[i]),
                          mix(stream_colors[i % 3], {40, 30, 90}, static_cast<double>(i % 7) / 9));
        }
        for (const Ship& ship : ships_) {
            app.draw(ship.texture, ship.to - world_.shape(ship.id).pivot());
            if (app.overlay) draw_mask(canvas, placed(ship), color_of_id(ship.id.index, 200));
            if (app.overlay) draw_text(canvas, ship.to + Vec2i{-12, 0}, std::to_string(ship.hits));
        }
        for (const auto& [pixel, age] : sparks_)
            draw_mask(canvas, spark_.at(pixel), {255, 255, 220, static_cast<std::uint8_t>(50 * age)});
    }

    std::string status() const {
        int hits = 0;
        for (const Ship& ship : ships_) hits += ship.hits;
        return std::to_string(bullets_.size()) + " bullets, " + std::to_string(hits) + " hits, " +
               std::to_string(ships_[0].hits) + " of them on you, by " + (uses_maps_ ? "maps" : "world");
    }

private:
    Vec2i course(int ship) const {
        const Vec2f way = heading(static_cast<float>(72 * ship) + time() * 0.3F);
        return rounded(gun + Vec2f{way.x * 400, way.y * 200});
    }
    float time() const { return static_cast<float>(frame_); }

    Placed placed(const Bullet& bullet) const { return turning_.nearest(bullet.angle).at(bullet.to); }
    Placed placed(const Ship& ship) const { return world_.shape(ship.id).at(ship.to); }

    void resize(std::size_t count) {
        for (; bullets_.size() > count; bullets_.pop_back()) world_.remove(bullets_.back().id);
        while (bullets_.size() < count) {
            const BodyId id = world_.add(
                {.kind = BodyKind::sensor, .reports = layers::none, .swept = true, .user_data = bullets_.size()});
            bullets_.push_back({.wait = 1 + static_cast<int>(bullets_.size() * 7 % 311), .id = id});
        }
    }

    void fly(Bullet& bullet, int number, float pace) {
        if (bullet.wait > 0) {
            if (--bullet.wait > 0) return;
            // Three colours of spiral, with five arms each.
            bullet.angle =
                static_cast<float>(number % 15 * 24) + time() * 0.6F + static_cast<float>(number % 11) * 0.7F;
            bullet.velocity = heading(bullet.angle) * (1.2F + static_cast<float>(number % 13) * 0.008F);
            bullet.to = rounded(bullet.position = gun);
        }
        bullet.position = bullet.position + bullet.velocity * pace;
        bullet.from = std::exchange(bullet.to, rounded(bullet.position));
        bullet.angle += 6;
        if (!Rect{-8, -8, screen.x + 16, screen.y + 16}.contains(bullet.to)) bullet.wait = 1 + number % 17;
    }

    // Seen from the ship, a bullet has hit if its slide is cut short.
    void hit_by_maps() {
        for (Bullet& bullet : bullets_) {
            if (bullet.wait > 0) continue;
            const auto angle = static_cast<std::size_t>(turning_.index_of(bullet.angle));
            for (Ship& ship : ships_) {
                const ClearanceMap& map = ship.clear_of[angle];
                const Vec2i from = bullet.from - ship.from, to = bullet.to - ship.to;
                const Rect area = map.area();
                const bool passes_by = std::max(from.x, to.x) < area.x || std::min(from.x, to.x) >= area.x + area.w ||
                                       std::max(from.y, to.y) < area.y || std::min(from.y, to.y) >= area.y + area.h;
                if (!passes_by && (!map.fits(from) || map.slide(from, to - from) != to)) strike(ship, bullet);
            }
        }
    }

    void hit_by_world() {
        // Without reset_sweep(), a bullet's jump back to the gun would count as flight, and hit ships on the way.
        const auto sweep_body = [&](BodyId id, Vec2i from, Vec2i to) {
            if (world_.position(id) != from) {
                world_.set_position(id, from);
                world_.reset_sweep(id);
            }
            world_.set_position(id, to);
        };
        for (const Ship& ship : ships_) sweep_body(ship.id, ship.from, ship.to);
        for (const Bullet& bullet : bullets_) {
            const Layers layer = bullet.wait > 0 ? layers::none : bullet_layer;
            if (world_.layer(bullet.id) != layer) world_.set_layer(bullet.id, layer);
            if (bullet.wait > 0) continue;
            world_.set_shape(bullet.id, turning_.nearest(bullet.angle));
            sweep_body(bullet.id, bullet.from, bullet.to);
        }
        for (const BodyPair pair : world_.overlapping_pairs()) // ships were added first, so a ship is always `a`
            strike(ships_[pair.a.index], bullets_[static_cast<std::size_t>(world_.user_data(pair.b))]);
    }

    void strike(Ship& ship, Bullet& bullet) {
        ++ship.hits;
        // A fast bullet may have gone right through, and then no pixel is shared any more.
        if (const auto pixel = overlap_point(placed(ship), placed(bullet))) sparks_.emplace_back(*pixel, 5);
        // A ship that sits on the gun would otherwise bunch all the bullets into one volley.
        const bool point_blank = length(bullet.position - gun) < 60;
        bullet.wait = 1 + static_cast<int>(bullet.id.index % (point_blank ? 311 : 17));
    }

    World world_;
    RotationSet turning_{Bitmask::ellipse(6, 2).centered(), 32};
    Bitmask spark_ = Bitmask::circle(5).centered();
    std::vector<Bullet> bullets_;
    std::vector<Ship> ships_;
    std::vector<std::pair<Vec2i, int>> sparks_;
    Texture space_;
    int frame_ = 0;
    bool uses_maps_ = true;
};

} // namespace

int main(int argc, char** argv) { return run_game<Bullets>("bullets", {argv + 1, argv + argc}); }
