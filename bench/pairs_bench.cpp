#include "box2d_tree.hpp"

#include <numeric>

#ifdef PIXHIT_PEER_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

namespace bench {
namespace {

double body_frames(const Crowd& crowd) { return static_cast<double>(crowd.members.size()) * Crowd::frames; }

#ifdef PIXHIT_PEER_PYGAME
// The grid that a game would write for sprites no larger than a cell. Each frame it sorts the bodies by the cell of
// their top-left corner, so that a row of neighbouring cells is one run.
class GridCrowd : PeerCrowd {
public:
    explicit GridCrowd(const Crowd& crowd) : PeerCrowd(crowd), sorted_(bodies.size()) {
        for (const Body& body : bodies)
            side_ = std::max({side_, cell_at(body.position.x) + 4, cell_at(body.position.y) + 4});
    }

    std::uint64_t operator()() {
        for (int frame = 1; frame <= Crowd::frames; ++frame) {
            for (Body& body : bodies) body.position = Crowd::position(body.member, frame);
            sort();
            for (std::size_t i = 0; i < sorted_.size(); ++i) {
                const std::size_t cell = cell_of(sorted_[i]), below = cell + side_;
                for (std::size_t j = i + 1; j < starts_[cell + 2]; ++j) test(sorted_[i], sorted_[j]);
                for (std::size_t j = starts_[below - 1]; j < starts_[below + 2]; ++j) test(sorted_[i], sorted_[j]);
            }
        }
        return std::exchange(pairs, 0);
    }

private:
    static std::size_t cell_at(int pixel) { return static_cast<std::size_t>(pixel + 128) / 64; }
    std::size_t cell_of(const Sprite& sprite) const {
        return cell_at(sprite.position.y) * side_ + cell_at(sprite.position.x);
    }

    void sort() {
        starts_.assign(side_ * side_, 0);
        for (const Body& body : bodies) ++starts_[cell_of(body)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (const Sprite& sprite : bodies) sorted_[--starts_[cell_of(sprite)]] = sprite;
    }

    std::size_t side_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<Sprite> sorted_;
};

Batch grid_frames(const Crowd& crowd) { return GridCrowd(crowd); }
#else
Batch grid_frames(const Crowd& /*crowd*/) { return {}; }
#endif

Batch chipmunk_frames([[maybe_unused]] const Crowd& crowd) {
#if defined(PIXHIT_PEER_PYGAME) && defined(PIXHIT_PEER_CHIPMUNK)
    return best_of(std::array{48, 64, 96, 128, 192}, [&](int cell) -> Batch {
        const auto peer = std::make_shared<PeerCrowd>(crowd);
        const auto box_of = [](void* object) {
            const auto& body = *static_cast<PeerCrowd::Body*>(object);
            return cpBBNew(body.position.x, body.position.y, body.position.x + body.size.x - 1,
                           body.position.y + body.size.y - 1);
        };
        const std::shared_ptr<cpSpatialIndex> hash(
            cpSpaceHashNew(cell, static_cast<int>(peer->bodies.size()) * 320 / cell, box_of, nullptr),
            cpSpatialIndexFree);
        for (std::size_t i = 0; i < peer->bodies.size(); ++i) cpSpatialIndexInsert(hash.get(), &peer->bodies[i], i);
        return [peer, hash] {
            for (int frame = 1; frame <= Crowd::frames; ++frame) {
                for (PeerCrowd::Body& body : peer->bodies) body.position = Crowd::position(body.member, frame);
                cpSpatialIndexReindexQuery(
                    hash.get(),
                    [](void* a, void* b, cpCollisionID id, void* data) {
                        static_cast<PeerCrowd*>(data)->test(*static_cast<PeerCrowd::Body*>(a),
                                                            *static_cast<PeerCrowd::Body*>(b));
                        return id;
                    },
                    peer.get());
            }
            return std::exchange(peer->pairs, 0);
        };
    });
#else
    return {};
#endif
}

template <auto Peer, int Spacing = 90>
std::vector<Case> ten_thousand() {
    const Crowd crowd = sprite_crowd(10'000, Spacing);
    return {{"10000", body_frames(crowd), world_frames(crowd), Peer(crowd)}};
}

// Each side does the same number of body-frames.
std::vector<Case> scaling() {
    const Crowd many = sprite_crowd(100'000);
    const auto world = std::make_shared<World>();
    const Batch large = world_frames(many, {}, world), small_crowd = world_frames(sprite_crowd(1000));
    large();
    memory_figures().emplace_back("A body among 100,000, with index and pairs",
                                  std::to_string(world->memory_bytes() / world->size()) + " bytes");
    return {
        {"100000", body_frames(many), large,
         over(std::vector<int>(100), [small_crowd](int /*round*/) { return static_cast<std::int64_t>(small_crowd()); }),
         false}};
}

// 4-pixel bullets that do not report each other, and targets that report them. The peer is the plain crowd.
std::vector<Case> bullet_scene(const Bitmask& target, std::size_t targets, Rect area) {
    Crowd crowd{{Bitmask::circle(4), target}, {}};
    crowd.add(20'000 - targets, area, 0, 0);
    crowd.add(targets, {0, 0, area.w - target.width(), area.h - target.height()}, 1, 1);
    const auto adjust = [](std::size_t shape, BodyDef& def) {
        def.layer = shape == 0 ? layers::user : layers::actor;
        def.reports = shape == 0 ? layers::none : layers::user;
    };
    return {{"20000", body_frames(crowd), world_frames(crowd, adjust), world_frames(sprite_crowd(20'000)), false}};
}

} // namespace

void add_pair_rows() {
    const std::string plain = "itself, 20,000 spread sprites";
    const std::string grid = "a counting-sort grid with pygame";
    rows().push_back(
        {"pairs-dense", "Move and pair 10,000 bodies on 2500x2500, a body", grid, ten_thousand<grid_frames, 25>});
    rows().push_back({"pairs-grid", "The same on 9000x9000", grid, ten_thousand<grid_frames>});
    rows().push_back(
        {"pairs-chipmunk", "The same", "Chipmunk's `cpSpaceHash` with pygame", ten_thousand<chipmunk_frames>});
    rows().push_back({"pairs-box2d", "The same", "Box2D 3's `b2DynamicTree` with pygame", ten_thousand<box2d_frames>});
    rows().push_back({"pairs-scaling", "Move and pair 100,000 bodies, a body", "itself, 1,000 bodies", scaling});
    rows().push_back({"pairs-boss", "A 500-pixel boss among 20,000 bullets, a body", plain, [] {
                          return bullet_scene(Bitmask::circle(500), 1, {0, 0, 1920, 1080});
                      }});
    rows().push_back({"pairs-bullets", "20,000 bullets and 50 ships in one screen, a body", plain, [] {
                          return bullet_scene(Bitmask::circle(48), 50, {0, 0, 1280, 720});
                      }});
    rows().push_back({"pairs-apart", "20,000 bodies a million pixels apart, a body", plain, [] {
                          return bullet_scene(Bitmask::circle(48), 10'000, {0, 0, 141'000'000, 141'000'000});
                      }});
}

} // namespace bench
