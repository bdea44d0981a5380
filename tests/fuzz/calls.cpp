// Sequences of calls with extreme arguments. Misuse may throw a logic_error, and must then change nothing.

#include "../support/replicas.hpp"

#include <cstdlib>
#include <limits>

namespace {

using namespace pixhit;

void require(bool holds) {
    if (!holds) std::abort();
}

class Input {
public:
    explicit Input(std::span<const std::uint8_t> bytes) : rest_(bytes) {}
    bool empty() const { return rest_.empty(); }

    int below(int end) {
        if (rest_.empty()) return 0;
        const int byte = rest_[0];
        rest_ = rest_.subspan(1);
        return byte % end;
    }
    int number() {
        constexpr std::array<std::int64_t, 8> edges{INT_MIN,       INT_MAX, limits::world, -limits::world,
                                                    limits::pivot, 65536,   32767,         -1024};
        const int byte = below(256);
        return byte < 224 ? byte - 64 : static_cast<int>(edges[static_cast<std::size_t>(byte % 8)] + below(64) - 32);
    }
    // Small, or refused; a large valid size would only be slow.
    int size() {
        const int value = number();
        return value < 0 || value > 2 * limits::side ? value : value % 90;
    }
    float real() {
        constexpr std::array odd{std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), 1e38F,
                                 -1e-40F};
        const int byte = below(256);
        return byte < 252 ? static_cast<float>(byte - 126) / 50 : odd[static_cast<std::size_t>(byte % 4)];
    }
    Vec2i vector() { return {number(), number()}; }
    Rect rect() { return {number(), number(), size(), size()}; }

private:
    std::span<const std::uint8_t> rest_;
};

Bitmask changed_mask(Input& in, Bitmask a, const Bitmask& b) {
    const Rect r = in.rect();
    switch (in.below(16)) {
    case 0: return Bitmask::box(r.w, r.h);
    case 1: return Bitmask::ellipse(r.w, r.h);
    case 2: return Bitmask::line({r.x, r.y}, Vec2i{r.x, r.y} + Vec2i{r.w, r.h}, in.size());
    case 3: return Bitmask::polygon({{r.x, r.y}, Vec2i{r.x, r.y} + Vec2i{r.w, 9}, Vec2i{r.x, r.y} + Vec2i{-7, r.h}});
    case 4: return a.with_pivot({r.x, r.y});
    case 5: return a.rotated(in.real() * 100);
    case 6: return a.scaled(in.real());
    case 7: return a.resized(r.w, r.h).turned(r.x);
    case 8: return a.cropped(r).flipped_x();
    case 9: return r.x % 2 == 0 ? a.grown(r.w % 9) : a.shrunk(r.w);
    case 10: return a.centered() ^ b.centered();
    case 11: return clearance(a, b.at(in.vector()), r);
    case 12: return overlap_mask(a.at({r.x, r.y}), b.at(in.vector())).mask;
    case 13: return a.draw(b.at({r.x, r.y})), a;
    case 14: return a.erase(a.at({r.x, r.y})), a;
    default: return flood_fill(a, {r.x, r.y}), a;
    }
}

void query_masks(Input& in, const Bitmask& first, const Bitmask& second) {
    const Placed a = first.at(in.vector()), b = second.at(in.vector());
    const Vec2i motion = in.vector();
    require(overlaps(a, b) == (overlap_area(b, a) > 0) && overlaps(a, b) == overlap_point(a, b).has_value());
    const std::optional<Hit> hit = sweep(a, motion, b);
    require(!hit || overlaps(first.at(hit->position), b) == hit->started_inside);
    raycast(a.position, motion, b);
    require((separate(a, b, in.size()) == Vec2i{}) == !overlaps(a, b));
    CrossMask().contact(a.position, b);
    polygons(first, in.real());
    orientation(first);
    std::array<std::uint8_t, 256> pixels{};
    const Canvas canvas{pixels.data(), 8, 8, 0, motion};
    draw_outline(canvas, a, {});
    draw_line(canvas, a.position, b.position, {});
}

void use_grid(Input& in, OccupancyGrid<std::int8_t, -1>& grid, const Bitmask& mask) {
    const int id = in.below(8) == 7 ? in.number() : in.below(5);
    const Vec2i position = in.vector();
    switch (in.below(5)) {
    case 0: grid.place(id, mask.at(position), in.below(34)); break;
    case 1: grid.move(id, position); break;
    case 2: grid.reshape(id, mask); break;
    case 3: grid.remove(id); break;
    default: grid.owners_under(mask.at(position));
    }
}

MoveResult use_world(Input& in, World& world, Snapshot& snapshot, const Bitmask& mask) {
    const std::vector<BodyId> ids = world.bodies();
    const auto any_body = [&] {
        return ids.empty() ? BodyId{} : ids[static_cast<std::size_t>(in.below(static_cast<int>(ids.size())))];
    };
    const BodyId id = any_body();
    const Vec2i v = in.vector();
    const auto bits = [&] { return static_cast<Layers>(in.below(16)); };
    const auto embedded = [&](BodyId body) {
        return world.enabled(body) && world.overlaps(world.placed(body), world.filter_of(body));
    };
    std::vector<BodyId> free = ids;
    const auto keeps_promise = [&](auto call) {
        std::erase_if(free, embedded);
        const auto result = call();
        for (const Crush& crush : result.crushed) std::erase(free, crush.body);
        require(std::none_of(free.begin(), free.end(), embedded));
        return result;
    };
    switch (in.below(30)) {
    case 0:
    case 1:
        world.add({mask,
                   v,
                   BodyKind::actor,
                   bits(),
                   bits(),
                   bits(),
                   in.below(4) == 0,
                   in.below(4) == 0,
                   {static_cast<MoveMode>(in.below(3)), in.below(66), in.below(66), in.below(87), in.below(20),
                    in.below(66), in.below(2) == 0,
                    std::array<Vec2i, 5>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, v}}[static_cast<std::size_t>(in.below(5))]},
                   0,
                   in.below(4) == 0});
        break;
    case 2: world.remove(id); break;
    case 3: world.set_position(id, v); break;
    case 4: world.set_shape(id, mask, static_cast<Fit>(in.below(3))); break;
    case 5:
        for (const TerrainPiece& piece : world.terrain().cut(mask.at(v), {in.size(), true, in.below(2) == 0}).pieces)
            world.terrain().put(piece, in.vector());
        break;
    case 6: world.terrain().fill(mask.at(v), in.below(5)); break;
    case 7: world.terrain().add_material({bits(), in.below(2) == 0, in.below(2) == 0}); break;
    case 8: world.terrain() = Terrain(mask, v); break;
    case 9: world.overlapping_pairs(); break;
    case 10: in.below(2) == 0 ? world.snapshot(snapshot) : world.restore(snapshot); break;
    case 11:
        world.raycast(v, in.vector());
        world.sweep(mask.at(v), in.vector());
        world.separate(mask.at(v));
        world.raycast_all(v, in.vector());
        world.nearest(v, in.number());
        world.query_rect({v.x, v.y, in.number(), in.number()});
        break;
    case 12: require(load_world(save(world)).value().hash() == world.hash()); break;
    case 13: world.set_layer(id, bits()); break;
    case 14: world.set_blocked_by(id, bits()); break;
    case 15: return keeps_promise([&] { return world.morph(id, mask); });
    case 16: {
        const float from = in.real() * 100, to = in.real() * 100;
        return keeps_promise([&] { return world.turn(id, RotationSet(mask.centered(), 5), from, to); });
    }
    case 17: {
        const BounceSettings settings{in.below(102), in.number(), in.number()};
        const Motion gravity{in.real(), in.real()};
        keeps_promise([&] { return world.bounce(id, Vec2i{v.x % 40000, v.y % 300}, gravity, settings); });
        break;
    }
    case 18:
    case 19: world.attach(id, any_body(), v); break;
    case 20: world.detach(id); break;
    case 21: world.set_enabled(id, in.below(2) == 0); break;
    case 22:
        keeps_promise([&] {
            world.set_mirrored(id, in.below(2) == 0);
            return MoveResult{};
        });
        break;
    case 23: world.add({.shape = mask, .position = v, .kind = BodyKind::sensor, .swept = in.below(2) == 0}); break;
    default:
        const Motion motion = Motion(Vec2i{v.x % 40000, v.y % 300}) + Motion{in.real(), 0};
        const MoveOptions options{.drop_through = in.below(8) == 0};
        const MoveResult tried = world.test_move(id, motion, options),
                         result = keeps_promise([&] { return world.move(id, motion, options); });
        require(tried == result);
        return result;
    }
    return {};
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Input in({data, size});
    std::array masks{Bitmask::circle(9), Bitmask::box(40, 3), Bitmask::box(1, 1), Bitmask()};
    OccupancyGrid<std::int8_t, -1> grid(100, 70);
    World world{Terrain(Bitmask::ellipse(130, 60), {0, 40})};
    Snapshot snapshot;
    for (int call = 0; call < 60 && !in.empty(); ++call) {
        Bitmask& a = masks[static_cast<std::size_t>(in.below(4))];
        const Bitmask& b = masks[static_cast<std::size_t>(in.below(4))];
        const std::uint64_t before = world.hash();
        try {
            switch (in.below(8)) {
            case 0: a = changed_mask(in, a, b); break;
            case 1: query_masks(in, a, b); break;
            case 2: use_grid(in, grid, a); break;
            default:
                const Input start = in;
                const Snapshot earlier = snapshot;
                require(replicas_agree(world, [&](World& replica) {
                    snapshot = earlier;
                    return use_world(in = start, replica, snapshot, a);
                }));
            }
        } catch (const std::logic_error& error) {
            const std::string_view message = error.what();
            require(world.hash() == before && message.starts_with("pixhit::") &&
                    !message.starts_with("pixhit::Result"));
        }
        require(!debug::validate(a) && !debug::validate(world));
        if (a.width() + a.height() > 260) a = a.cropped({0, 0, 70, 70}).with_pivot({});
    }
    return 0;
}
