// Every call that moves or reshapes anything keeps the promise. The long run is by name: world_tests "[long-referee]".

#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/referee.hpp"
#include "support/scenes.hpp"

namespace {

Bitmask closed_cage(int width, int height, int wall) {
    Bitmask cage = Bitmask::box(width, height);
    cage.fill({wall, wall, width - 2 * wall, height - 2 * wall}, false);
    return cage;
}

// A room is told by one pixel of a body, so its shapes must be in one piece.
std::vector<Bitmask> refereed_shapes(Random& random, const std::vector<Art>& sprites) {
    std::vector<Bitmask> shapes{Bitmask::box(3, 3), standing(Bitmask::box(8, 14)), Bitmask::circle(9).centered()};
    while (shapes.size() < 9) {
        const Bitmask whole =
            !sprites.empty() && random.one_in(2) ? random.pick(sprites).mask : random.pivoted_mask(14);
        const std::vector<Patch> pieces = components(whole, Connectivity::four);
        if (!pieces.empty() && pieces[0].mask.count() >= 4)
            shapes.push_back(pieces[0].mask.with_pivot(random.within(6)));
    }
    return shapes;
}

class RefereedScene {
public:
    RefereedScene(std::uint32_t seed, const Bitmask& ground, const std::vector<Art>& sprites)
        : random_(seed), shapes_(refereed_shapes(random_, sprites)), world_(walled(ground)), referee_(world_, field) {
        const int wall = random_.between(3, 8), masks = random_.between(5, 72);
        turning_.emplace_back(closed_cage(60, 50, wall).centered(), masks);
        turning_.emplace_back(Bitmask::box(70, wall).centered(), masks);
        turning_.emplace_back(Bitmask::box(20, 9).centered(), 3 * masks);
        for (std::size_t i = 0; i < turning_.size(); ++i) {
            const BodyKind kind = i == 2 ? BodyKind::actor : BodyKind::solid;
            turners_.push_back(world_.add({.shape = turning_[i][0],
                                           .position = random_.inside(middle),
                                           .kind = kind,
                                           .one_way = i == 1 && random_.one_in(4)}));
        }
        cage_ = world_.add({closed_cage(50, 50, 1), random_.inside(middle), BodyKind::solid});
        while (actors_.size() < 10) actors_.push_back(spawn());
        referee_.watch(world_);
    }

    // Makes one call, and returns the referee's verdict.
    std::string call() {
        const int choice = random_.between(0, 21);
        SmallList<Crush, 4> crushed;
        if (choice < 3) {
            const auto i = static_cast<std::size_t>(choice);
            const auto by = static_cast<float>(random_.between(-100, 100)) / (random_.one_in(9) ? 1.0F : 16.0F);
            const MoveResult result = world_.turn(turners_[i], turning_[i], angles_[i], angles_[i] + by);
            angles_[i] += result.stuck ? 0 : by;
            crushed = result.crushed;
        } else if (choice < 5) {
            const Bitmask& now = world_.shape(cage_);
            const Vec2i size = Vec2i{now.width(), now.height()} + random_.within(5),
                        shift = now.pivot() + random_.within(5);
            const Bitmask next = closed_cage(std::clamp(size.x, 36, 64), std::clamp(size.y, 36, 64), 1)
                                     .with_pivot({std::clamp(shift.x, -5, 5), std::clamp(shift.y, -5, 5)});
            choice == 3 ? void(crushed = world_.morph(cage_, next).crushed)
                        : void(world_.set_shape(cage_, next, fit()));
        } else if (choice < 7) {
            const BodyId id = random_.one_in(4) ? cage_ : random_.pick(turners_);
            const Vec2i home = random_.inside(middle) - world_.position(id);
            crushed = world_.move(id, Motion(random_.within(5)) + Motion(home) / 20).crushed;
        } else {
            crushed = act(random_.pick(actors_), choice);
        }
        const std::string fault = referee_.fault(world_, crushed);
        crushes += std::ssize(crushed);
        if (!crushed.empty() || random_.one_in(30)) respawn(crushed);
        return fault.empty() ? fault : fault + " in a call of kind " + std::to_string(choice);
    }

    std::int64_t crushes = 0;

private:
    static constexpr Rect field{0, 0, 192, 192}, middle{40, 40, 112, 112};

    // One-pixel walls, upright and slanting, cut it into rooms.
    World walled(const Bitmask& ground) {
        const Vec2i corner = random_.inside({0, 0, ground.width() - field.w, ground.height() - field.h});
        World world{Terrain(ground.cropped({corner.x, corner.y, field.w, field.h}).with_pivot({}))};
        world.terrain().carve(Bitmask::circle(120).at({36, 26}));
        world.terrain().fill(Bitmask::box(80, 2).at(random_.inside(middle)),
                             world.terrain().add_material(materials::platform));
        world.terrain().paint(closed_cage(field.w, field.h, 1), 0); // the shelf must leave no gap in it
        world.terrain().fill(Bitmask::box(1, field.h).at({random_.between(30, 160), 0}));
        world.terrain().fill(Bitmask::line({0, random_.between(100, 190)}, {191, 120}));
        return world;
    }

    Fit fit() { return random_.one_in(3) ? Fit::reject : Fit::nudge; }

    SmallList<Crush, 4> act(BodyId id, int choice) {
        const Vec2i raw = random_.within(65536 * (random_.one_in(20) ? 60 : 4));
        const Motion motion = Motion::from_raw(raw.x, raw.y) - Motion(world_.mover(id).up * 2);
        if (choice == 7) return world_.bounce(id, motion, {0, 0.3}).crushed;
        if (choice == 8) return world_.morph(id, random_.pick(shapes_)).crushed;
        if (choice == 20) {
            world_.set_mirrored(random_.one_in(4) ? random_.pick(turners_) : id, random_.one_in(2));
            return {};
        }
        if (choice == 21 && random_.one_in(4)) {
            world_.set_enabled(turners_[1], !random_.one_in(3));
            referee_.watch(world_); // like add(), it may bury others
            return {};
        }
        if (choice > 10) return world_.move(id, motion, {.drop_through = random_.one_in(30)}).crushed;
        const Bitmask& shape = random_.pick(shapes_);
        world_.set_shape(id, shape, fit());
        return {};
    }

    BodyId spawn() {
        Bitmask shape = random_.pick(shapes_);
        Vec2i position = world_.position(random_.one_in(2) ? turners_[0] : cage_) + Vec2i{10, 10} + random_.within(20);
        while (!middle.contains(position) || world_.overlaps(shape.at(position))) {
            position = random_.inside(middle);
            if (random_.one_in(50)) shape = shapes_[0]; // a large one may have no room anywhere
        }
        const bool is_crate = random_.one_in(3);
        const BodyId id = world_.add({.shape = shape,
                                      .position = position,
                                      .layer = is_crate ? layers::solid : layers::actor,
                                      .blocked_by = random_.one_in(3) ? layers::all : layers::terrain | layers::solid,
                                      .mover = {.mode = random_.one_in(5) ? MoveMode::top_down : MoveMode::platformer,
                                                .corner_correction = random_.between(0, 1) * 4,
                                                .up = detail::axes[random_.one_in(5) ? random_.between(1, 3) : 0]},
                                      .pushable = is_crate && random_.one_in(2)});
        if (random_.one_in(5)) world_.attach(world_.add({shapes_[2], {}, BodyKind::sensor}), id, random_.within(9));
        return id;
    }
    void respawn(const SmallList<Crush, 4>& crushed) {
        for (BodyId& id : actors_) {
            if (std::ranges::count(crushed, id, &Crush::body) == 0 && !random_.one_in(10)) continue;
            world_.remove(id);
            id = spawn();
        }
        referee_.watch(world_);
    }

    Random random_;
    std::vector<Bitmask> shapes_;
    World world_;
    Referee referee_;
    std::vector<RotationSet> turning_;
    std::vector<BodyId> turners_, actors_;
    std::array<float, 3> angles_{};
    BodyId cage_;
};

void referee_calls(std::int64_t calls) {
    constexpr int calls_in_scene = 2000;
    std::vector<Bitmask> levels{Random(90).terrain(700, 500)};
    for (const Art& art : art_terrains()) levels.push_back(art.mask);
    const std::vector<Art> sprites = up_to(24, art_sprites());
    std::int64_t crushes = 0;
    for (std::uint32_t seed = 0; seed < calls / calls_in_scene; ++seed) {
        RefereedScene scene(seed, levels[seed % levels.size()], sprites);
        for (int call = 0; call < calls_in_scene; ++call) {
            if (const std::string fault = scene.call(); !fault.empty()) {
                FAIL_CHECK("seed " << seed << ", call " << call << ": " << fault);
                break;
            }
        }
        crushes += scene.crushes;
    }
    CHECK(crushes > calls / 1000);
}

} // namespace

TEST_CASE("the referee sees a body that is buried, or put across a wall or out of a cage") {
    World world = flat_world();
    add_ground(world, {100, 0, 1, 100});
    world.add({closed_cage(40, 40, 1), {10, 10}, BodyKind::solid});
    const BodyId hero = world.add({Bitmask::box(4, 4), {20, 20}});
    Referee referee(world, {0, 0, 400, 200});
    referee.watch(world);
    const auto verdict_at = [&](Vec2i position) {
        world.set_position(hero, position);
        return referee.fault(world, {});
    };
    CHECK(verdict_at({30, 20}).empty());
    CHECK_THAT(verdict_at({48, 20}), mentions("inside"));
    CHECK_THAT(verdict_at({60, 20}), mentions("crossed body 0"));
    CHECK_THAT(verdict_at({120, 20}), mentions("crossed a wall"));
}

TEST_CASE("no call leaves a free body inside something or across a wall, unless it is named") {
#ifdef PIXHIT_TEST_SANITIZED
    referee_calls(4000);
#else
    referee_calls(100'000);
#endif
}
TEST_CASE("the referee finds no fault in 100 million calls", "[.long-referee]") { referee_calls(100'000'000); }
