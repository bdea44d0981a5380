// A ninja on freely drawn terrain. World::move() does all the collision; the game only decides on velocities.
// Rewinding is a snapshot a frame.

#include "../common/app.hpp"
#include "../common/spawn.hpp"
#include "art.hpp"
#include "level_file.hpp"

#include <deque>

namespace {

constexpr float gravity = 0.42F, run_speed = 3.2F, jump_speed = 8.6F, wall_slide_speed = 1.8F;
constexpr std::size_t rewind_frames = 600;

// All of the game that changes and is not in the world.
struct Progress {
    int frame = 0, stars = 0, crushes = 0;
    Vec2f velocity{};
    int facing = 1;
    int down = 1; // -1 while gravity is flipped
    float crate_speed = 0;
    Motion ball_velocity{};
    int grace = 0;    // frames for which a jump still works after leaving the floor
    int kick_off = 0; // frames for which a wall jump or a flick overrides the keys
    MoveResult last{};
};

// A solid that goes to and fro.
struct Shuttle {
    BodyId id;
    Vec2f there, back; // velocities
    int frames_there = 0, frames_back = 0;
};

Playground own_level() {
    Playground level = playground_of(draw_level());
    level.start = {70, 470};
    return level;
}

class Platformer {
public:
    static constexpr const char* controls =
        "arrows: run, drop   Space: jump   G: flip gravity   B: ball   drag: flick   "
        "hold R: rewind   C: cross mask   Tab: overlay   drop a level to play it";

    explicit Platformer(App& app) : Platformer(app, own_level(), "") {
        const MaterialId planks = world_.terrain().add_material(materials::platform);
        for (const Rect plank : {Rect{50, 400, 80, 7}, {70, 330, 80, 7}, {700, 250, 70, 7}}) {
            world_.terrain().fill(Bitmask::box(plank.w, plank.h).at({plank.x, plank.y}), planks);

            scenery_.emplace_back(app.texture(draw_plank(plank.w)), Vec2i{plank.x, plank.y});
        }
        shuttles_.push_back(
            {add_prop(app, draw_raft(), {230, 325}, BodyKind::solid), {1.1F, -0.3F}, {-1.1F, 0.3F}, 200, 200});
        shuttles_.push_back({add_prop(app, draw_crusher(), {490, 300}, BodyKind::solid), {0, 5.5F}, {0, -1}, 20, 110});
        for (const Vec2i p : {Vec2i{280, 380}, {640, 447}, {165, 190}, {585, 140}, {820, 140}, {890, 300}})
            add_prop(app, draw_star(), p, BodyKind::sensor);
        crate_ = add_prop(app, draw_crate(), {200, 196}, BodyKind::solid);
        world_.set_pushable(crate_, true);
        world_.set_blocked_by(crate_, layers::terrain | layers::solid);
        mill_ = world_.add({.shape = mill_masks_[0], .position = {390, 215}, .kind = BodyKind::solid});
    }

    Platformer(App& app, const std::string& path) : Platformer(app, open_level(app, path), path) {
        const Rect level = world_.terrain().bounds();
        for (int i = 0; i < 8; ++i) {
            const Vec2i ledge =
                standing_place(shape_, world_.terrain().solid(), {level.w * (2 * i + 1) / 16, level.h / 2}, level.h);
            add_prop(app, draw_star(), ledge - Vec2i{10, 50}, BodyKind::sensor);
        }
    }

    void update(App& app) {
        if (app.pressed(SDLK_c)) swap_mover(app);
        rewinding_ = app.held(SDLK_r);
        if (rewinding_ && !history_.empty()) {
            world_.restore(history_.back().first);
            now_ = history_.back().second;
            history_.pop_back();
        } else if (!rewinding_) {
            if (history_.size() == rewind_frames) history_.pop_front();
            history_.emplace_back(world_.snapshot(), now_);
            steer(app);
            app.timed([&] { advance(app); });
        }
        app.follow(world_.position(ninja_), world_.terrain().bounds());
    }

    void draw(App& app) const {
        app.draw(sky_, app.camera);
        if (tiles_) tiles_->draw(app, now_.frame);
        for (const auto& [texture, corner] : scenery_) app.draw(texture, corner);
        world_.for_each_body([&](BodyId id) {
            if (id != ninja_ && id != mill_)
                app.draw(props_[static_cast<std::size_t>(world_.user_data(id))], world_.position(id));
        });
        const Vec2i feet = world_.position(ninja_);
        const int pose = !now_.last.on_floor ? 2 : std::abs(now_.velocity.x) > 0.5F ? now_.frame / 4 % 3 : 0;
        app.draw(poses_[static_cast<std::size_t>(pose)], feet - Vec2i{12, 26}, now_.facing < 0, now_.down < 0);

        const Canvas canvas = app.canvas();
        if (mill_) draw_mask(canvas, world_.placed(mill_), {232, 178, 108});
        if (mill_) draw_outline(canvas, world_.placed(mill_), {20, 18, 30});
        if (drag_) draw_line(canvas, feet - Vec2i{0, 13}, feet - Vec2i{0, 13} + app.mouse - *drag_, {255, 255, 255});
        if (use_cross_) draw_contact(canvas, cross_, feet - cross_feet, cross_contact_);
        if (rewinding_) draw_text(canvas, feet - Vec2i{18, 42}, "rewind", {140, 220, 255});
        if (!app.overlay) return;
        draw_outline(canvas, world_.terrain().solid(), {120, 255, 160});
        const Bitmask one_way =
            world_.terrain().pixels_on(layers::terrain) ^ world_.terrain().pixels_on(layers::terrain, false);
        draw_outline(canvas, one_way, {80, 220, 255});
        draw_mask(canvas, one_way.at({0, -3}), {80, 220, 255, 90});
        world_.for_each_body([&](BodyId id) {
            draw_outline(canvas, world_.placed(id), id == ninja_ ? Color{255, 255, 255} : color_of_id(id.index));
        });
        if (now_.last.on_floor || now_.last.on_steep)
            draw_normal(canvas, feet - Vec2i{0, now_.down < 0 ? 26 : 0}, now_.last.floor_normal, {255, 220, 0}, 40);
        if (now_.last.on_wall)
            draw_normal(canvas, feet + Vec2i{7 * wall_side(), -13}, now_.last.wall_normal, {255, 90, 200}, 40);
    }

    std::string status() const {
        const Vec2i feet = world_.position(ninja_);
        const char* const footing = use_cross_             ? "cross mask"
                                    : now_.last.floor_body ? "riding"
                                    : now_.last.on_floor   ? "on the floor"
                                    : now_.last.on_wall    ? "on a wall"
                                                           : "in the air";
        return "stars " + std::to_string(now_.stars) + ", crushed " + std::to_string(now_.crushes) + ", at " +
               std::to_string(feet.x) + " " + std::to_string(feet.y) + ", " + footing;
    }

private:
    static constexpr Vec2i cross_feet{16, 32};

    Platformer(App& app, const Playground& level, const std::string& name)
        : world_(level.terrain), sky_(app.texture(draw_sky(screen))), tiles_(level.tiles) {
        const Rect bounds = level.terrain.bounds();
        start_ = level.start
                     ? *level.start
                     : standing_place(shape_, level.terrain.solid(), {bounds.w / 2, bounds.h / 3}, bounds.h, name);
        ninja_ = world_.add(
            {.shape = shape_, .position = start_, .mover = {.corner_correction = 4, .constant_speed = true}});
        ball_ = add_prop(app, shaded(Bitmask::circle(9), {255, 150, 150}, {200, 40, 60}), {0, -1000}, BodyKind::actor);
        if (!tiles_) scenery_.emplace_back(app.texture(level.picture), Vec2i{});
        for (const int stride : {1, 3, 5}) poses_.push_back(app.texture(draw_ninja(stride)));
    }

    // The picture is the collision shape.
    BodyId add_prop(App& app, const Image& image, Vec2i corner, BodyKind kind) {
        props_.push_back(app.texture(image));
        return world_.add({.shape = Bitmask::from_alpha(image.view()),
                           .position = corner,
                           .kind = kind,
                           .user_data = props_.size() - 1});
    }

    // Velocities are kept as the ninja feels them, with y toward its feet.
    Vec2f flipped(Vec2f v) const { return {v.x, v.y * static_cast<float>(now_.down)}; }
    int wall_side() const { return now_.last.wall_side * now_.down; }

    void set_gravity(int down) {
        MoverSettings settings = world_.mover(ninja_);
        settings.up = {0, -down};
        world_.set_mover(ninja_, settings);
        now_.down = down;
        now_.velocity.y = 0;
    }

    void throw_ball() {
        world_.set_position(ball_, world_.position(ninja_) - Vec2i{4, 18});
        now_.ball_velocity = {now_.facing * 5, -5};
    }

    void steer(const App& app) {
        if (app.pressed(SDLK_g) && !use_cross_) set_gravity(-now_.down);
        if (app.pressed(SDLK_b)) throw_ball();
        Vec2f& velocity = now_.velocity;
        const MoveResult& last = now_.last;
        const int way = app.axis(SDLK_LEFT, SDLK_RIGHT);
        now_.kick_off = last.on_floor ? 0 : std::max(0, now_.kick_off - 1);
        now_.grace = last.on_floor ? 6 : now_.grace - 1;
        if (now_.kick_off == 0)
            velocity.x += (static_cast<float>(way) * run_speed - velocity.x) * (last.on_floor ? 0.3F : 0.1F);
        velocity.y = std::min(velocity.y + gravity,
                              last.on_wall && !last.on_steep && way == wall_side() ? wall_slide_speed : 12.0F);
        if (app.pressed(SDLK_SPACE) && now_.grace > 0) {
            velocity = Vec2f{velocity.x, -jump_speed} + flipped(last.floor_motion.to_vec2f());
            now_.grace = 0;
        } else if (app.pressed(SDLK_SPACE) && last.on_wall) {
            velocity = {static_cast<float>(-wall_side()) * 4.2F, -jump_speed * 0.9F};
            now_.kick_off = 12;
        }
        if (!app.clicks.empty()) drag_ = app.clicks.back().position;
        if (drag_ && !app.releases.empty()) {
            velocity = flipped(to_float(app.releases.back().position - *std::exchange(drag_, std::nullopt))) * 0.1F;
            now_.kick_off = 45;
        }
        if (std::abs(velocity.x) > 0.3F) now_.facing = velocity.x > 0 ? 1 : -1;
    }

    bool in_level(Vec2i p) const {
        const Rect level = world_.terrain().bounds();
        return p.y > level.y - 200 && p.y < level.y + level.h + 200;
    }

    void move_toys() {
        const auto angle = [](int frame) { return static_cast<float>(frame % 900) * 0.4F; };
        if (mill_) world_.turn(mill_, mill_masks_, angle(now_.frame), angle(now_.frame) + angle(1));
        if (crate_ && world_.move(crate_, {0, now_.crate_speed += gravity}).on_floor) now_.crate_speed = 0;
        if (in_level(world_.position(ball_)))
            now_.ball_velocity =
                world_.bounce(ball_, now_.ball_velocity, {0, gravity}, {.restitution_percent = 70}).velocity;
    }

    void advance(App& app) {
        for (const Shuttle& shuttle : shuttles_) { // solids first, so that the ninja's flags are for where they end up
            const bool going = now_.frame % (shuttle.frames_there + shuttle.frames_back) < shuttle.frames_there;
            const MoveResult shuttled = world_.move(shuttle.id, going ? shuttle.there : shuttle.back);
            const auto is_ninja = [&](const Crush& crush) { return crush.body == ninja_; }; // and not the ball
            if (std::none_of(shuttled.crushed.begin(), shuttled.crushed.end(), is_ninja)) continue;
            ++now_.crushes;
            app.say("crushed");
            respawn();
        }
        move_toys();
        now_.last = use_cross_ ? move_by_cross()
                               : world_.move(ninja_, flipped(now_.velocity), {.drop_through = app.held(SDLK_DOWN)});
        const MoveResult& moved = now_.last;
        if ((moved.on_floor && now_.velocity.y > 0) || (moved.on_ceiling && moved.remaining.raw_y() * now_.down < 0))
            now_.velocity.y = 0;
        if (moved.remaining.raw_x() != 0) now_.velocity.x = 0;
        if (moved.stuck || !in_level(moved.position)) respawn();

        for (const BodyPair pair : world_.overlapping_pairs()) { // the ninja was added first, so it is always `a`
            if (pair.a == ninja_ && world_.kind(pair.b) == BodyKind::sensor && world_.remove(pair.b)) ++now_.stars;
        }
        ++now_.frame;
    }

    // The classic way: move, see which arms are in the terrain, and push back out. It knows only the terrain, and only
    // for moves shorter than an arm.
    MoveResult move_by_cross() {
        const Vec2i step =
            rounded({std::clamp(now_.velocity.x, -7.0F, 7.0F), std::clamp(now_.velocity.y, -7.0F, 7.0F)});
        MoveResult result;
        result.position = world_.position(ninja_);
        const Vec2i wanted = result.position + Vec2i{step.x, step.y == 0 && now_.velocity.y > 0 ? 1 : step.y};
        const CrossContact& contact = cross_contact_ = cross_.contact(wanted - cross_feet, world_.terrain().solid());
        if (contact.push) world_.set_position(ninja_, result.position = wanted + *contact.push);
        result.on_floor = contact.bottom > 0;
        result.on_ceiling = contact.top > 0;
        result.wall_side = (contact.right > 0 ? 1 : 0) - (contact.left > 0 ? 1 : 0);
        result.on_wall = result.wall_side != 0;
        result.remaining = {0, result.on_ceiling ? step.y : 0};
        return result;
    }

    void swap_mover(App& app) {
        if (!use_cross_ && !cross_.contact(world_.position(ninja_) - cross_feet, world_.terrain().solid()).push)
            return app.say("the cross does not fit here");
        use_cross_ = !use_cross_;
        set_gravity(1);
    }

    void respawn() {
        world_.set_position(ninja_, start_);
        set_gravity(1);
        now_.velocity = {};
    }

    World world_;
    Bitmask shape_ = Bitmask::line({0, -19}, {0, -7}, 14); // a capsule, with its pivot under its feet
    CrossMask cross_;
    CrossContact cross_contact_;

    RotationSet mill_masks_{Bitmask::box(130, 8).centered() | Bitmask::box(8, 130).centered(), 360};
    BodyId ninja_, ball_, crate_, mill_;
    Vec2i start_;
    std::vector<Shuttle> shuttles_;
    Progress now_;
    std::deque<std::pair<Snapshot, Progress>> history_;
    bool use_cross_ = false, rewinding_ = false;
    std::optional<Vec2i> drag_;

    Texture sky_;
    std::optional<LevelView> tiles_;
    std::vector<std::pair<Texture, Vec2i>> scenery_;
    std::vector<Texture> props_, poses_;
};

} // namespace

int main(int argc, char** argv) { return run_game<Platformer>("platformer", {argv + 1, argv + argc}); }
