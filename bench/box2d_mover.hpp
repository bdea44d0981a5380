#pragma once
// Box2D 3's capsule mover, on the outlines of the same level. It only collides and slides, with no probe for the
// ground.

#include "walkers.hpp"

#ifdef PIXHIT_PEER_BOX2D_3
#include <box2d/box2d.h>

#include <memory>

namespace bench {

class CapsuleMover {
public:
    explicit CapsuleMover(const WalkerScene& scene) : scene_(scene) {
        const b2WorldDef world = b2DefaultWorldDef();
        world_ = b2CreateWorld(&world);
        const b2BodyDef still = b2DefaultBodyDef();
        const b2BodyId ground = b2CreateBody(world_, &still);
        for (const Outline& outline : polygons(scene.level)) {
            std::vector<b2Vec2> points(outline.points.size());
            std::ranges::transform(outline.points, points.begin(), metres);
            b2ChainDef chain = b2DefaultChainDef();
            chain.points = points.data();
            chain.count = static_cast<int>(points.size());
            chain.isLoop = true;
            b2CreateChain(ground, &chain);
        }
        b2World_RebuildStaticTree(world_);
        for (const WalkerScene::Walker& walker : scene.walkers) capsules_.push_back(capsule_at_start(walker));
    }
    CapsuleMover(const CapsuleMover&) = delete;
    CapsuleMover& operator=(const CapsuleMover&) = delete;
    ~CapsuleMover() { b2DestroyWorld(world_); }

    std::uint64_t run() {
        std::uint64_t turns = 0;
        for (int frame = 0; frame < WalkerScene::frames; ++frame, ++time_) {
            for (std::size_t i = 0; i < capsules_.size(); ++i) {
                WalkerScene::Walker& walker = scene_.walkers[i];
                if (WalkerScene::restarts(time_) || capsules_[i].center1.y > metres({0, scene_.level.height()}).y)
                    capsules_[i] = capsule_at_start(walker);
                const b2Vec2 motion = 0.25F * metres({walker.velocity, 4});
                if (move(capsules_[i], motion).x / motion.x > 0.1F) continue;
                walker.velocity = -walker.velocity;
                ++turns;
            }
        }
        return turns;
    }

private:
    struct Planes {
        std::array<b2CollisionPlane, 8> found;
        int count = 0;
    };

    static b2Vec2 metres(Vec2i pixels) {
        return {static_cast<float>(pixels.x) / 32, static_cast<float>(pixels.y) / 32};
    }

    // The largest upright one in the sprite's box.
    b2Capsule capsule_at_start(const WalkerScene::Walker& walker) const {
        const Bitmask& sprite = scene_.sprites[walker.sprite][0];
        const b2Vec2 half = 0.5F * metres({sprite.width(), sprite.height()}), middle = metres(walker.start) + half;
        const float radius = std::min(half.x, half.y);
        const b2Vec2 spine{0, half.y - radius};
        return {middle - spine, middle + spine, radius};
    }

    // Returns how far it went.
    b2Vec2 move(b2Capsule& capsule, b2Vec2 motion) const {
        constexpr int most_rounds = 5;
        constexpr float tolerance = 0.01F;
        const auto note = [](b2ShapeId /*shape*/, const b2PlaneResult* result, void* context) {
            auto& planes = *static_cast<Planes*>(context);
            planes.found[static_cast<std::size_t>(planes.count++)] = {result->plane, FLT_MAX, 0, true};
            return planes.count < std::ssize(planes.found);
        };
        b2Vec2 gone{};
        for (int round = 0; round < most_rounds; ++round) {
            Planes planes;
            b2World_CollideMover(world_, &capsule, filter_, note, &planes);
            const b2Vec2 wanted = b2SolvePlanes(motion - gone, planes.found.data(), planes.count).translation;
            const b2Vec2 step = b2World_CastMover(world_, &capsule, wanted, filter_) * wanted;
            capsule.center1 += step;
            capsule.center2 += step;
            gone += step;
            if (b2Length(step) < tolerance) break;
        }
        return gone;
    }

    WalkerScene scene_;
    b2WorldId world_{};
    b2QueryFilter filter_ = b2DefaultQueryFilter();
    std::vector<b2Capsule> capsules_;
    int time_ = 0;
};

} // namespace bench
#endif
