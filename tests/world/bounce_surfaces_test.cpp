#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

// A ball in a world that is turned and mirrored. All that goes in and comes out is as if it were upright.
class Court {
public:
    Court(int quarter_turns, int way, bool up_follows)
        : quarter_turns_(quarter_turns), way_(way), up_follows_(up_follows) {}

    BodyId add_solid(const Bitmask& shape, Vec2i position, bool one_way = false) {
        return world.add({.shape = out(shape), .position = out(position), .kind = BodyKind::solid, .one_way = one_way});
    }
    void add_ground(Rect area, bool as_body) {
        if (as_body)
            add_solid(Bitmask::box(area.w, area.h), {area.x, area.y});
        else
            world.terrain().fill(out(Bitmask::box(area.w, area.h)).at(out(Vec2i{area.x, area.y})));
    }
    // By the middle of its feet.
    void add_ball(const Bitmask& shape, Vec2i feet, Motion velocity = {}) {
        ball = world.add({.shape = out(standing(shape)),
                          .position = out(feet),
                          .mover = {.up = up_follows_ ? out(Vec2i{0, -1}) : Vec2i{0, -1}}});
        last.velocity = velocity;
    }

    const BounceResult& bounce(const BounceSettings& settings = {}, Motion gravity = {0, 0.25}) {
        last = world.bounce(ball, out(last.velocity), out(gravity), settings);
        last.position = in(last.position);
        last.velocity = in(last.velocity);
        last.impact = in(last.impact);
        return last;
    }
    void move(BodyId id, Motion motion) { world.move(id, out(motion)); }
    void turn(BodyId id, const RotationSet& masks, float from, float to) {
        world.turn(id, masks, from * static_cast<float>(way_), to * static_cast<float>(way_));
    }
    Vec2i position(BodyId id) const { return in(world.position(id)); }

    Bitmask out(const Bitmask& mask) const {
        const Vec2i a = out(Vec2i{} - mask.pivot()), b = out(Vec2i{mask.width() - 1, mask.height() - 1} - mask.pivot());
        const Vec2i corner{std::min(a.x, b.x), std::min(a.y, b.y)};
        Bitmask result(std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1);
        for (Vec2i p; p.y < mask.height(); ++p.y) {
            for (p.x = 0; p.x < mask.width(); ++p.x) result.set(out(p - mask.pivot()) - corner, mask.get(p));
        }
        return result.with_pivot(Vec2i{} - corner);
    }

    World world{Terrain(Bitmask(512, 512), {-256, -256})};
    BodyId ball;
    BounceResult last;

private:
    static Vec2i raw(Motion m) { return {static_cast<int>(m.raw_x()), static_cast<int>(m.raw_y())}; }
    static Motion from_raw(Vec2i v) { return Motion::from_raw(v.x, v.y); }
    Motion out(Motion m) const { return from_raw(out(raw(m))); }
    Motion in(Motion m) const { return from_raw(in(raw(m))); }
    Vec2i out(Vec2i v) const {
        v.x *= way_;
        for (int i = 0; i < quarter_turns_; ++i) v = {-v.y, v.x};
        return v;
    }
    Vec2i in(Vec2i v) const {
        for (int i = 0; i < quarter_turns_; ++i) v = {v.y, -v.x};
        return {v.x * way_, v.y};
    }

    int quarter_turns_, way_;
    bool up_follows_;
};

enum class Up { against_gravity, left_alone };

// Each of the eight ways round, with a round, a square and a lopsided ball.
template <class Play>
void on_every_court(Up up, Play play) {
    const Bitmask lopsided = Bitmask::from_ascii({"##.....", "####...", "######.", "#######", ".#####."});
    for (int form = 0; form < 8; ++form) {
        for (const Bitmask& shape : {Bitmask::circle(form % 3 * 5 + 4), Bitmask::box(6, 8), lopsided}) {
            CAPTURE(up, form, shape);
            play(Court(form / 2, form % 2 == 0 ? 1 : -1, up == Up::against_gravity), shape);
        }
    }
}

} // namespace

TEST_CASE("a ball that a wall stops in the air is not at rest") {
    for (const Up up : {Up::against_gravity, Up::left_alone}) {
        on_every_court(up, [](Court court, const Bitmask& shape) {
            court.add_ground({shape.width() - shape.width() / 2 + 1, -40, 4, 60}, shape.height() == 8);
            court.add_ground({-60, 20, 80, 4}, false);
            court.add_ball(shape, {0, 0}, {1, -0.5});
            for (int frame = 0; frame < 200 && !court.last.at_rest; ++frame) court.bounce();
            CHECK((court.last.at_rest && court.last.position.y == 20));
        });
    }
}

TEST_CASE("a grenade rests on a lift, and rides it wherever it goes") {
    for (const Motion speed :
         {Motion{0, 1}, Motion{0, -1}, Motion{1, 0}, Motion{0, 0.3}, Motion{-0.7, -2.6}, Motion{1.5, 3}}) {
        on_every_court(Up::against_gravity, [&](Court court, const Bitmask& shape) {
            const BodyId lift = court.add_solid(Bitmask::box(120, 2), {-60, 0}, shape.height() == 8);
            court.add_ball(shape, {0, -10});
            CAPTURE(speed);
            for (int frame = 0; frame < 120 && !court.last.at_rest; ++frame) {
                court.move(lift, speed);
                court.bounce();
            }
            REQUIRE(court.last.at_rest);
            const Vec2i seat = court.last.position - court.position(lift);
            CHECK(seat.y == 0);
            for (int frame = 0; frame < 24; ++frame) {
                court.move(lift, speed * (frame < 8 ? 1 : frame < 16 ? -2 : 0));
                const BounceResult& now = court.bounce();
                REQUIRE((now.at_rest && !now.hit && now.position - court.position(lift) == seat));
            }
        });
    }
}

TEST_CASE("a grenade comes to rest on a lift that is always speeding up or slowing down") {
    for (const Motion top_speed : {Motion{0, 1}, Motion{0, -3}, Motion{1, 0}, Motion{-3, 2}}) {
        on_every_court(Up::against_gravity, [&](Court court, const Bitmask& shape) {
            const BodyId lift = court.add_solid(Bitmask::box(400, 2), {-200, 0});
            court.add_ball(shape, {0, -10});
            for (int frame = 0; frame < 200; ++frame) {
                court.move(lift, top_speed * (std::abs(frame % 160 - 80) - 40) / 40);
                const BounceResult& now = court.bounce();
                CAPTURE(top_speed, frame, now.velocity);
                if (frame >= 160) REQUIRE((now.at_rest && now.position.y == court.position(lift).y));
            }
        });
    }
}

TEST_CASE("grenades that block each other rest in a stack on a lift") {
    for (const Motion speed : {Motion{0, 1}, Motion{0, 2.5}, Motion{0, -1}, Motion{0.5, 1}}) {
        World world;
        const BodyId lift = add_solid(world, {-100, 40, 200, 4});
        std::vector<BodyId> stack;
        for (int i = 0; i < 3; ++i) {
            stack.push_back(world.add({.shape = Bitmask::box(60 - 20 * i, 6),
                                       .position = {10 * i, 30 - 10 * i},
                                       .blocked_by = layers::solid | layers::actor}));
        }
        std::vector<BounceResult> now(stack.size());
        for (int frame = 0; frame < 300; ++frame) {
            world.move(lift, speed);
            for (std::size_t i = 0; i < stack.size(); ++i) {
                now[i] = world.bounce(stack[i], now[i].velocity, {0, 0.25});
                CAPTURE(speed, frame, i, now[i].velocity);
                if (frame >= 280) REQUIRE(now[i].at_rest);
            }
        }
        CHECK(now.back().position.y == world.position(lift).y - 18);
    }
}

TEST_CASE("a grenade follows a lift that does not carry it, because its up is another") {
    for (const Motion speed : {Motion{0, 1}, Motion{0, -2}, Motion{1, 0}}) {
        on_every_court(Up::left_alone, [&](Court court, const Bitmask& shape) {
            const BodyId lift = court.add_solid(Bitmask::box(120, 2), {-60, 0});
            court.add_ball(shape, {0, -10});
            Vec2i seat;
            for (int frame = 0; frame < 90; ++frame) {
                court.move(lift, speed);
                const BounceResult& now = court.bounce();
                if (frame == 80) seat = now.position - court.position(lift);
                CAPTURE(speed, frame, now.velocity);
                if (frame >= 80) REQUIRE((now.at_rest && seat.y == 0 && now.position - court.position(lift) == seat));
            }
        });
    }
}

TEST_CASE("a ball bounces as high on a moving lift as on a still one") {
    on_every_court(Up::against_gravity, [](const Court& empty, const Bitmask& shape) {
        for (const Motion speed : {Motion{0, 2}, Motion{0, -2}, Motion{3, 0}}) {
            Court court = empty;
            const BodyId lift = court.add_solid(Bitmask::box(40, 2), {-20, 0});
            court.add_ball(shape, {0, -80}, speed);
            int height = 0;
            for (int frame = 0; frame < 45; ++frame) {
                court.move(lift, speed);
                const int y = court.bounce().position.y;
                if (frame > 28) height = std::max(height, court.position(lift).y - y);
            }
            CAPTURE(speed, height);
            CHECK(std::abs(height - 20) <= 3);
        }
    });
}

TEST_CASE("a bat launches a ball") {
    for (const double speed : {2.0, 5.0, 12.5}) {
        for (const bool is_on_ground : {false, true}) {
            on_every_court(speed == 5 ? Up::left_alone : Up::against_gravity, [&](Court court, const Bitmask& shape) {
                if (is_on_ground) court.add_ground({-60, 0, 200, 2}, false);
                const BodyId bat = court.add_solid(Bitmask::box(4, 40), {-31, -25});
                court.add_ball(shape, {0, 0});
                const BounceSettings settings{.friction_percent = 0};
                const Motion gravity{0, is_on_ground ? 0.25 : 0};
                CAPTURE(speed, is_on_ground);
                for (int frame = 0; frame < 20 && !court.last.hit; ++frame) {
                    court.move(bat, {speed, 0});
                    court.bounce(settings, gravity);
                }
                REQUIRE(court.last.hit.value_or(Target{}).body == bat);
                CHECK(court.last.impact == Motion{-speed, 0});
                CHECK(court.last.velocity.to_vec2f().x == static_cast<float>(speed * 1.5));
                // The bat follows through, and adds nothing.
                const int start = court.last.position.x;
                for (int frame = 0; frame < 4; ++frame) {
                    court.move(bat, {speed, 0});
                    REQUIRE(!court.bounce(settings, gravity).hit);
                }
                CHECK(std::abs(court.last.position.x - start - 4 * speed * 1.5) <= 1);
            });
        }
    }
}

TEST_CASE("a bat from below launches a falling ball") {
    for (int gap = 20; gap < 26; ++gap) {
        on_every_court(Up::against_gravity, [&](Court court, const Bitmask& shape) {
            const BodyId bat = court.add_solid(Bitmask::box(40, 4), {-20, gap});
            court.add_ball(shape, {0, 0});
            for (int frame = 0; frame < 8 && !court.last.hit; ++frame) {
                court.move(bat, {0, -5});
                court.bounce();
            }
            CAPTURE(gap, court.last.velocity);
            CHECK((court.last.hit.value_or(Target{}).body == bat && court.last.velocity.to_vec2f().y < -7.5F));
        });
    }
}

TEST_CASE("a bat that has stopped is a wall") {
    World world;
    const BodyId bat = add_solid(world, {0, 0, 4, 40}), ball = world.add({Bitmask::circle(9), {30, 15}});
    world.move(bat, {5, 0});
    Motion velocity{-4, 0};
    for (int frame = 0; frame < 10; ++frame) velocity = world.bounce(ball, velocity, {}).velocity;
    CHECK(velocity == Motion{2, 0});
}

TEST_CASE("a flipper launches a ball at the speed of the spot that strikes it") {
    on_every_court(Up::against_gravity, [](const Court& empty, const Bitmask& shape) {
        const Bitmask blade = Bitmask::box(70, 6).with_pivot({3, 3});
        const RotationSet masks(empty.out(blade), 72);
        for (const int arm : {30, 55}) {
            for (const float step : {5.0F, 12.0F}) {
                for (const int height : {0, 14}) {
                    Court court = empty;
                    const BodyId flipper = court.add_solid(blade, {0, 0});
                    court.add_ball(shape, {arm, -3 - height});
                    const Motion gravity{0, height == 0 ? 0.25 : 0};
                    CAPTURE(arm, step, height);
                    REQUIRE(court.bounce({}, gravity).at_rest == (height == 0));
                    for (float angle = 0; angle > -45 && !court.last.hit; angle -= step) {
                        court.turn(flipper, masks, angle, angle - step);
                        court.bounce({}, gravity);
                    }
                    const double ideal = 1.5 * std::hypot(arm, height) * double{step} * std::numbers::pi / 180;
                    const Vec2f velocity = court.last.velocity.to_vec2f();
                    CAPTURE(velocity, ideal);
                    CHECK((velocity.y < 0 && std::abs(double{length(velocity)} / ideal - 1) < 0.3));
                }
            }
        }
    });
}

TEST_CASE("a perfect ball keeps its height") {
    const BounceSettings perfect{.restitution_percent = 100, .friction_percent = 0};
    for (const auto& [drop, gravity, across] : {std::tuple{100, 0.25, 0.0}, {37, 0.6, 0.4}, {200, 1.5, -0.3}}) {
        on_every_court(drop == 37 ? Up::left_alone : Up::against_gravity,
                       [&, drop = drop, gravity = gravity, across = across](Court court, const Bitmask& shape) {
                           court.add_ground({-150, 0, 300, 2}, shape.height() == 8);
                           court.add_ball(shape, {0, -drop}, {across, 0});
                           int bounces = 0, height = 0;
                           for (int frame = 0; frame < 1000 && bounces <= 10; ++frame) {
                               const BounceResult& now = court.bounce(perfect, {0, gravity});
                               bounces += now.hit ? 1 : 0;
                               if (bounces == 10) height = std::max(height, -now.position.y);
                           }
                           CAPTURE(drop, height, court.last.velocity);
                           CHECK((bounces == 11 && std::abs(height - drop) <= 1));
                       });
    }
}

TEST_CASE("balls that block each other do not speed each other up") {
    World world;
    const BodyDef def{.shape = Bitmask::box(8, 8), .layer = layers::solid};
    const BodyId balls[] = {world.add(def), world.add(def)};
    world.set_position(balls[1], {50, 0});
    Motion velocities[] = {{4, 0}, {-4, 0}};
    for (int frame = 0; frame < 40; ++frame) {
        Motion& velocity = velocities[frame % 2];
        velocity = world.bounce(balls[frame % 2], velocity, {}, {.restitution_percent = 100}).velocity;
    }
    CHECK(velocities[0] == Motion{-4, 0});
    CHECK(std::abs(velocities[1].raw_x()) == 4 * Motion::one);
}

TEST_CASE("a grenade passes through the bodies that it ignores, and leaves them alone") {
    World world = flat_world();
    const BodyId thrower = add_solid(world, {40, 70, 20, 30});
    const BodyId bystander = world.add({.shape = Bitmask::box(4, 30), .position = {64, 70}});
    const BodyId grenade = world.add({.shape = Bitmask::circle(5), .position = {48, 80}, .layer = layers::solid});
    const BodyId ignored[] = {BodyId{77, 1}, thrower, bystander};
    for (int frame = 1; frame <= 8; ++frame) {
        const BounceResult now = world.bounce(grenade, {4, 0}, {}, {.ignore = ignored});
        REQUIRE((now.position == Vec2i{48 + 4 * frame, 80} && !now.hit));
    }
    CHECK(world.position(bystander) == Vec2i{64, 70});
    CHECK(world.bounce(grenade, {-30, 0}, {}).hit.value_or(Target{}).body == thrower);
}

TEST_CASE("a grenade at rest falls once its floor is ignored") {
    World world;
    const BodyId shelf = add_solid(world, {0, 10, 40, 4}), grenade = world.add({Bitmask::box(5, 5), {10, 5}});
    for (const std::size_t length : {std::size_t{1}, std::size_t{9}}) {
        std::vector<BodyId> ignored(length);
        world.set_position(grenade, {10, 5});
        for (int frame = 0; frame < 3; ++frame) REQUIRE(world.bounce(grenade, {}, {0, 1}, {.ignore = ignored}).at_rest);
        ignored.back() = shelf;
        CHECK(world.bounce(grenade, {}, {0, 1}, {.ignore = ignored}).position == Vec2i{10, 6});
    }
}

TEST_CASE("a ball at rest feels a bat that has moved by less than a pixel") {
    World world = flat_world();
    const BodyId bat = add_solid(world, {6, 60, 4, 40}), ball = world.add({Bitmask::box(5, 5), {10, 95}});
    for (int frame = 0; frame < 3; ++frame) REQUIRE(world.bounce(ball, {}, {0, 0.25}).at_rest);
    world.move(bat, {0.9, 0});
    CHECK(world.bounce(ball, {}, {0, 0.25}).hit.value_or(Target{}).body == bat);
}

TEST_CASE("a ball that keeps pace just off a lift's edge falls") {
    on_every_court(Up::against_gravity, [](Court court, const Bitmask& /*shape*/) {
        const BodyId lift = court.add_solid(Bitmask::box(40, 20), {-42, 0});
        court.add_ball(Bitmask::box(4, 4), {0, 0}, {2, 0});
        for (int frame = 0; frame < 10; ++frame) {
            court.move(lift, {2, 0});
            court.bounce();
        }
        CHECK(court.last.position.y > 5);
    });
}

TEST_CASE("the fastest bats and balls stay within the limit of speed") {
    const Motion most{limits::move, limits::move};
    for (const Motion velocity : {most, -most, Motion{}}) {
        for (const Motion gravity : {most, -most, Motion{}}) {
            World world;
            const BodyId bat = add_solid(world, {-limits::move + 1, -limits::move, 4, 60'000});
            const BodyId ball = world.add({Bitmask::circle(9), {4, 0}});
            world.move(bat, {limits::move, 0});
            const BounceResult now = world.bounce(ball, velocity, gravity, {100, 1000});
            CAPTURE(velocity, gravity, now.velocity);
            CHECK(std::max(std::abs(now.velocity.raw_x()), std::abs(now.velocity.raw_y())) <= most.raw_x());
            if (gravity == Motion{}) CHECK(now.velocity.raw_x() == most.raw_x());
        }
    }
}

TEST_CASE("a grenade that spins flies as one that does not") {
    const Bitmask shape = Bitmask::circle(10).centered();
    const RotationSet masks(shape, 4);
    World world = flat_world();
    const BodyId plain = world.add({shape, {20, 60}}), spinning = world.add({shape, {20, 60}});
    BounceResult now;
    now.velocity = {2, -3};
    for (int frame = 0; frame < 200; ++frame) {
        world.turn(spinning, masks, static_cast<float>(frame * 10), static_cast<float>(frame * 10 + 10));
        const BounceResult spun = world.bounce(spinning, now.velocity, {0, 0.25});
        now = world.bounce(plain, now.velocity, {0, 0.25});
        CAPTURE(frame, now.position, spun.position);
        REQUIRE(spun == now);
    }
    CHECK(now.at_rest);
}

TEST_CASE("a grenade that spins rides a lift") {
    const Bitmask shape = Bitmask::circle(10).centered();
    const RotationSet masks(shape, 4);
    for (const Motion speed : {Motion{0, 1}, Motion{0, -2}, Motion{1.5, 0}}) {
        World world;
        const BodyId lift = add_solid(world, {-100, 20, 200, 4}), grenade = world.add({shape});
        BounceResult now;
        for (int frame = 0; frame < 150; ++frame) {
            world.move(lift, speed);
            world.turn(grenade, masks, static_cast<float>(frame * 10), static_cast<float>(frame * 10 + 10));
            now = world.bounce(grenade, now.velocity, {0, 0.25});
            CAPTURE(speed, frame, now.velocity);
            if (frame > 120) REQUIRE((now.at_rest && now.position.y + 5 == world.position(lift).y));
        }
    }
}

TEST_CASE("a push counts the same whether or not the pusher is still in the world") {
    const auto flight = [](bool has_other_solid) {
        World world = flat_world();
        if (has_other_solid) add_solid(world, {300, 0, 4, 4});
        const BodyId bat = add_solid(world, {6, 0, 4, 40}), ball = world.add({Bitmask::box(5, 5), {10, 10}});
        world.move(bat, {3, 0});
        world.remove(bat);
        return load_world(save(world)).value().bounce(ball, {5, 0}, {});
    };
    CHECK(flight(true).position == Vec2i{15, 10});
    CHECK(flight(false) == flight(true));
}

TEST_CASE("among lifts, bats and flippers, a bounce depends on the state alone, and ends free") {
    const Bitmask blade = Bitmask::box(40, 4).with_pivot({2, 2});
    const RotationSet masks(blade, 36);
    Random random(16);
    int rests = 0, blows = 0;
    for (int scene = 0; scene < 40; ++scene) {
        World world{Terrain(random.terrain(128, 90))};
        const auto add_mover = [&](const Bitmask& shape) {
            const Vec2i place = random.inside({10, 20, 70, 30});
            return world.add({.shape = shape, .position = place, .kind = BodyKind::solid, .one_way = random.one_in(6)});
        };
        const BodyId solids[] = {add_mover(Bitmask::box(60, 3)), add_mover(Bitmask::box(3, 30)), add_mover(blade)};
        const Bitmask shape = random.one_in(2) ? Bitmask::circle(3 + scene % 9) : Bitmask::box(3 + scene % 5, 6);
        const BodyId ball = world.add({shape, random.inside({30, 0, 60, 10})});
        Motion speeds[2], velocity;
        int angle = 0, spin = 0;
        BounceSettings settings;
        for (int frame = 0; frame < 200; ++frame) {
            if (random.one_in(25)) {
                for (Motion& speed : speeds) speed = random.one_in(2) ? Motion{} : Motion(random.within(4)) / 4;
                spin = random.one_in(2) ? 0 : random.between(-6, 6);
                settings.ignore = std::span(solids).first(random.one_in(6) ? 1 : 0);
            }
            const bool is_moving = !random.one_in(20);
            for (std::size_t i = 0; is_moving && i < 2; ++i) world.move(solids[i], speeds[i]);
            if (spin != 0) world.turn(solids[2], masks, static_cast<float>(angle), static_cast<float>(angle + spin));
            angle += spin;

            World twin = load_world(save(world)).value();
            const BounceResult now = world.bounce(ball, velocity, {0, 0.25}, settings);
            CAPTURE(scene, frame, now.position, velocity, now.velocity);
            REQUIRE((now == twin.bounce(ball, velocity, {0, 0.25}, settings) && world.hash() == twin.hash()));
            const MoveResult probe = twin.test_move(ball, {}, {.ignore = settings.ignore});
            REQUIRE(probe.position == now.position); // it would be dug out if it were not free
            if (now.at_rest)
                REQUIRE(twin.test_move(ball, {0, 1}, {.mode = MoveMode::stop, .ignore = settings.ignore}).position ==
                        now.position);
            rests += now.at_rest ? 1 : 0;
            blows += now.hit.value_or(Target{}).body ? 1 : 0;
            velocity = now.velocity;
        }
    }
    CHECK((rests > 200 && blows > 20));
}
