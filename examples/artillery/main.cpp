// Worms on destructible terrain: grenades bounce and roll by World::bounce(), craters reach the texture by dirty
// rectangles, and ground that is cut loose falls and settles again.

#include "../common/app.hpp"
#include "../common/spawn.hpp"
#include "art.hpp"

namespace {

constexpr float gravity = 0.22F;
constexpr int water_depth = 44, blast_diameter = 64, fuse_frames = 120;

constexpr Layers grenade_layer = layers::user;

struct Worm {
    BodyId id;
    Vec2i home;
    Vec2f velocity{};
    MoveResult last{};
};

struct Grenade {
    BodyId id;
    Motion velocity;
    int fuse = fuse_frames;
};

// Ground in free fall.
struct Rubble {
    BodyId id;
    Image colors;
    Texture texture;
    float speed = 0;
};

class Artillery {
public:
    static constexpr const char* controls =
        "arrows: walk   Space: hop   pointer: aim, further is harder   click: throw   "
        "N: next worm   Tab: overlay   drop a PNG to play it; pure red is rock";

    explicit Artillery(App& app) : Artillery(app, draw_level(), "") {}
    Artillery(App& app, const std::string& path) : Artillery(app, load_level(path), path) {}

    void update(App& app) {
        if (app.pressed(SDLK_n)) turn_ = (turn_ + 1) % worms_.size();
        Worm& player = worms_[turn_];
        const Vec2i hand = hand_of(player);
        const Vec2i pointer = app.clicks.empty() ? app.mouse : app.clicks.back().position; // it may have moved on
        const Vec2f reach = to_float(pointer + app.camera - hand);
        if (!app.clicks.empty())
            grenades_.push_back({world_.add({.shape = grenade_shape_, .position = hand, .layer = grenade_layer}),
                                 reach * std::min(0.04F, 12 / std::max(length(reach), 1.0F))});
        if (const int way = app.axis(SDLK_LEFT, SDLK_RIGHT); player.last.on_floor && player.velocity.y >= 0) {
            player.velocity.x = static_cast<float>(way) * 1.1F;
            if (way != 0) world_.set_mirrored(player.id, way < 0);
            if (app.pressed(SDLK_SPACE)) player.velocity = {world_.mirrored(player.id) ? -1.8F : 1.8F, -4.6F};
        }

        app.timed([&] {
            std::erase_if(rubble_, [&](Rubble& piece) { return fall(piece); });
            for (Worm& worm : worms_) walk(app, worm);
            for (Grenade& grenade : grenades_) fly(app, grenade);
            std::erase_if(grenades_, [](const Grenade& grenade) { return grenade.fuse <= 0; });
            aim_end_ = hand + rounded(reach * (1200 / std::max(length(reach), 1.0F)));
            aim_ = world_.raycast(hand, aim_end_, {layers::terrain | layers::solid | layers::actor, player.id});
        });
        std::erase_if(flashes_, [](auto& flash) { return --flash.second == 0; });

        for (const Rect area : world_.terrain().dirty()) repaint(area);
        world_.terrain().clear_dirty();
        app.follow(hand, world_.terrain().bounds());
    }

    void draw(App& app) const {
        app.draw(sky_, app.camera);
        for (const Rubble& piece : rubble_) app.draw(piece.texture, world_.position(piece.id));
        for (std::size_t i = 0; i < worms_.size(); ++i) {
            const BodyId id = worms_[i].id;
            app.draw(worm_textures_[i % 2], world_.position(id) - world_.shape(id).pivot(), world_.mirrored(id));
        }
        for (const Grenade& grenade : grenades_)
            app.draw(grenade_texture_, world_.position(grenade.id) - grenade_shape_.pivot());
        app.draw(ground_texture_, {});

        const Canvas canvas = app.canvas();
        draw_line(canvas, hand_of(worms_[turn_]), aim_ ? aim_->position : aim_end_, {255, 60, 60, 170});
        if (aim_) draw_outline(canvas, grenade_shape_.at(aim_->pixel), {255, 60, 60});
        draw_mask(canvas, Bitmask::polygon({{-6, -30}, {6, -30}, {0, -21}}).at(hand_of(worms_[turn_])), {255, 226, 60});
        for (const auto& [centre, age] : flashes_) {
            for (const int ring : {0, 1, 2}) {
                const Color glow = mix({255, 110, 30, static_cast<std::uint8_t>(age * 12)},
                                       {255, 255, 210, static_cast<std::uint8_t>(age * 15)}, ring / 2.0);
                draw_mask(canvas, Bitmask::circle(blast_diameter + 24 - age - 20 * ring).centered().at(centre), glow);
            }
        }
        if (!app.overlay) return;
        draw_outline(canvas, world_.terrain().solid(), {255, 255, 255});
        world_.for_each_body([&](BodyId id) { draw_mask(canvas, world_.placed(id), color_of_id(id.index, 170)); });
        for (const Worm& worm : worms_)
            draw_normal(canvas, world_.position(worm.id), worm.last.floor_normal, {255, 220, 0}, 36);
        if (aim_) draw_hit(canvas, *aim_);
    }

    std::string status() const {
        const Vec2i feet = world_.position(worms_[turn_].id);
        const std::string target = !aim_                            ? "the sky"
                                   : aim_->target.body              ? "a body"
                                   : aim_->target.material == rock_ ? "rock"
                                                                    : "dirt";
        const Bitmask& shape = world_.shape(worms_[turn_].id);
        // Its head is its heavy end.
        const bool leans_left = 2 * centroid(shape).value().x < static_cast<float>(shape.width());
        return "worm " + std::to_string(turn_ + 1) + (leans_left ? " faces left at " : " faces right at ") +
               std::to_string(feet.x) + " " + std::to_string(feet.y) + ", aiming at " + target +
               (aim_ ? " " + std::to_string(aim_->pixel.x) + " " + std::to_string(aim_->pixel.y) : "") + "; " +
               std::to_string(bounces_) + " bounces, " + std::to_string(rubble_.size()) + " pieces falling";
    }

private:
    Artillery(App& app, const Image& level, const std::string& name)
        : world_(Terrain::from_image(level.view(), {{rock_key, materials::rock}})),
          water_(world_.terrain().add_material(materials::water)), colors_(level), shown_(level),
          sky_(app.texture(draw_sky(screen))), ground_texture_(app.texture(level)),
          grenade_texture_(app.texture(draw_grenade())), worm_textures_{app.texture(draw_worm({220, 40, 50})),
                                                                        app.texture(draw_worm({40, 90, 220}))} {
        for (const int percent : {22, 42, 70, 82}) {
            const Vec2i home = standing_place(
                worm_shape_, world_.terrain().solid(),
                {level.width * percent / 100, level.height * (percent == 70 ? 3 : 7) / 10}, water_line(), name);
            worms_.push_back({world_.add({.shape = worm_shape_, .position = home}), home});
            world_.set_mirrored(worms_.back().id, percent > 50);
        }
        flood();
        repaint(world_.terrain().bounds());
    }

    int water_line() const { return world_.terrain().bounds().h - water_depth; }
    Vec2i hand_of(const Worm& worm) const { return world_.position(worm.id) - Vec2i{0, 13}; }

    // Fills whatever air lies below the water line.
    void flood() {
        Terrain& terrain = world_.terrain();
        terrain.fill((~terrain.solid().cropped({0, water_line(), terrain.bounds().w, water_depth})), water_);
    }

    void walk(App& app, Worm& worm) {
        worm.velocity.y += gravity;
        worm.last = world_.move(worm.id, worm.velocity);
        if (worm.last.on_floor && worm.velocity.y > 0) worm.velocity = {};
        if (worm.last.remaining.raw_y() < 0) worm.velocity.y = 0;
        if (!worm.last.stuck && hand_of(worm).y < water_line() + water_depth &&
            !world_.first_at(hand_of(worm), {layers::water}))
            return;
        app.say(worm.last.stuck ? "a worm was buried" : "a worm drowned");
        world_.set_position(worm.id, {worm.home.x, -40});
        worm.velocity = {};
    }

    void fly(App& app, Grenade& grenade) {
        if (world_.first_at(world_.position(grenade.id), {layers::water}))
            grenade.velocity = grenade.velocity.to_vec2f() * 0.8F;
        const BounceResult flown = world_.bounce(grenade.id, grenade.velocity, {0, gravity});
        grenade.velocity = flown.velocity;
        bounces_ += length(flown.impact.to_vec2f()) > 1 ? 1 : 0;
        if (--grenade.fuse > 0) return;
        world_.remove(grenade.id);
        explode(app, flown.position);
    }

    void explode(App& app, Vec2i centre) {
        const Bitmask blast = Bitmask::circle(blast_diameter).centered();
        const TerrainCut cut = world_.terrain().cut(blast.at(centre), {.max_side = 200});
        app.say("a blast at " + std::to_string(centre.x) + " " + std::to_string(centre.y) + " took " +
                std::to_string(cut.edit.pixels) + " pixels and cut " + std::to_string(cut.pieces.size()) + " loose");
        draw_mask(canvas_of(colors_), blast.grown(4).at(centre), {50, 28, 24, 170}); // scorched rim
        repaint({centre.x - blast_diameter, centre.y - blast_diameter, 2 * blast_diameter, 2 * blast_diameter});
        for (const Patch& piece : cut.pieces) {
            const Image colors = paint(piece.mask.width(), piece.mask.height(), [&](int x, int y) {
                return piece.mask.get({x, y}) ? colors_.view().at(piece.position + Vec2i{x, y}) : transparent;
            });
            const BodyId id = world_.add({.shape = piece.mask,
                                          .position = piece.position,
                                          .kind = BodyKind::solid,
                                          .blocked_by = layers::terrain,
                                          .mover = {MoveMode::stop}});
            rubble_.push_back({id, colors, app.texture(colors)});
        }
        for (Worm& worm : worms_) {
            const Vec2f away = to_float(hand_of(worm) - centre);
            if (length(away) < blast_diameter) worm.velocity = away * (4 / std::max(length(away), 1.0F)) + Vec2f{0, -3};
        }
        flashes_.emplace_back(centre, 16);
        flood();
    }

    // Returns true once it has become terrain again, or has left the level.
    bool fall(Rubble& piece) {
        const MoveResult moved = world_.move(piece.id, {0, piece.speed += gravity});
        const Rect level = world_.terrain().bounds();
        if (moved.remaining == Motion{} && moved.position.y < level.h) return false;
        for (int i = 0; i < piece.colors.width * piece.colors.height; ++i) {
            const Vec2i p{i % piece.colors.width, i / piece.colors.width};
            if (world_.shape(piece.id).get(p) && level.contains(moved.position + p))
                put(colors_, moved.position + p, piece.colors.view().at(p));
        }
        world_.terrain().paint(world_.placed(piece.id), 0);
        return world_.remove(piece.id);
    }

    // Only this part of the texture is worked out again and uploaded.
    void repaint(Rect wanted) {
        const Rect area = shared_part(wanted, {0, 0, shown_.width, shown_.height});
        for (Vec2i p{area.x, area.y}; p.y < area.y + area.h; ++p.y) {
            for (p.x = area.x; p.x < area.x + area.w; ++p.x) {
                const std::optional<MaterialId> material = world_.terrain().material_at(p);
                put(shown_, p,
                    !material            ? transparent
                    : material == water_ ? water_color(p.y - water_line())
                    : material == rock_  ? rock_color(p)
                                         : colors_.view().at(p));
            }
        }
        if (!area.empty()) ground_texture_.upload(shown_, area);
    }

    World world_;
    MaterialId rock_ = 1, water_;
    Bitmask worm_shape_ = Bitmask::from_alpha(draw_worm({}).view()).with_pivot({9, 22}),
            grenade_shape_ = Bitmask::circle(9).centered();
    std::vector<Worm> worms_;
    std::vector<Grenade> grenades_;
    std::vector<Rubble> rubble_;
    std::vector<std::pair<Vec2i, int>> flashes_;
    std::size_t turn_ = 0;
    int bounces_ = 0;
    std::optional<WorldHit> aim_;
    Vec2i aim_end_;

    Image colors_, shown_; // what the dirt looks like, and what the texture holds
    Texture sky_, ground_texture_, grenade_texture_;
    std::array<Texture, 2> worm_textures_;
};

} // namespace

int main(int argc, char** argv) { return run_game<Artillery>("artillery", {argv + 1, argv + argc}); }
