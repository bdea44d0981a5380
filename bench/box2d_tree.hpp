#pragma once
// Box2D 3's tree as a broad phase. As in its own world, only a body that has left its fat box is looked up again.

#include "peer_crowd.hpp"

#if defined(PIXHIT_PEER_PYGAME) && defined(PIXHIT_PEER_BOX2D_3)
#include <box2d/collision.h>

namespace bench {

struct TreeTuning {
    int margin;       // in pixels
    int frames_ahead; // how far a fat box is stretched along the velocity
};

class TreeCrowd : PeerCrowd {
public:
    TreeCrowd(const Crowd& crowd, TreeTuning tuning) : PeerCrowd(crowd), tuning_(tuning) {
        for (const Body& body : bodies) {
            const b2AABB fat = fat_box(body, {});
            proxies_.push_back({fat, b2DynamicTree_CreateProxy(&tree_, fat, 1, proxies_.size()), true});
        }
        b2DynamicTree_Rebuild(&tree_, true);
    }
    TreeCrowd(const TreeCrowd&) = delete;
    TreeCrowd& operator=(const TreeCrowd&) = delete;
    ~TreeCrowd() { b2DynamicTree_Destroy(&tree_); }

    std::uint64_t run() {
        for (int frame = 1; frame <= Crowd::frames; ++frame) {
            for (std::size_t i = 0; i < bodies.size(); ++i) place(i, Crowd::position(bodies[i].member, frame));
            b2DynamicTree_Rebuild(&tree_, false);
            renew_candidates();
            for (const auto& [a, b] : candidates_) test(bodies[a], bodies[b]);
        }
        return std::exchange(pairs, 0);
    }

private:
    struct Proxy {
        b2AABB fat;
        int id;
        bool has_moved;
    };

    static b2Vec2 to_box2d(Vec2i v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
    static b2AABB box_of(const Sprite& sprite, Vec2i by) {
        return {to_box2d(sprite.position + by), to_box2d(sprite.position + sprite.size + by)};
    }
    b2AABB fat_box(const Sprite& sprite, Vec2i velocity) const {
        const b2AABB way = b2AABB_Union(box_of(sprite, {}), box_of(sprite, velocity * tuning_.frames_ahead));
        const b2Vec2 margin = to_box2d({tuning_.margin, tuning_.margin});
        return {way.lowerBound - margin, way.upperBound + margin};
    }

    void place(std::size_t i, Vec2i position) {
        const Vec2i velocity = position - std::exchange(bodies[i].position, position);
        Proxy& proxy = proxies_[i];
        if (b2AABB_Contains(proxy.fat, box_of(bodies[i], {}))) return;
        proxy = {fat_box(bodies[i], velocity), proxy.id, true};
        b2DynamicTree_EnlargeProxy(&tree_, proxy.id, proxy.fat);
    }

    void renew_candidates() {
        std::erase_if(candidates_,
                      [&](auto pair) { return proxies_[pair.first].has_moved || proxies_[pair.second].has_moved; });
        const auto note = [](int /*proxy*/, std::uint64_t other, void* context) {
            auto& self = *static_cast<TreeCrowd*>(context);
            // Of two that have moved, the later finds the earlier.
            if (!self.proxies_[other].has_moved) self.candidates_.emplace_back(self.asking_, other);
            return true;
        };
        for (asking_ = 0; asking_ < proxies_.size(); ++asking_) {
            if (!proxies_[asking_].has_moved) continue;
            b2DynamicTree_Query(&tree_, proxies_[asking_].fat, 1, note, this);
            proxies_[asking_].has_moved = false;
        }
    }

    TreeTuning tuning_;
    b2DynamicTree tree_ = b2DynamicTree_Create();
    std::vector<Proxy> proxies_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> candidates_;
    std::uint32_t asking_ = 0;
};

inline Batch box2d_frames(const Crowd& crowd) {
    const TreeTuning tunings[] = {{16, 0}, {32, 0}, {48, 0}, {4, 8}, {4, 16}, {16, 16}, {4, 32}};
    return best_of(tunings, [&](TreeTuning tuning) -> Batch {
        return [peer = std::make_shared<TreeCrowd>(crowd, tuning)] { return peer->run(); };
    });
}

} // namespace bench
#else
namespace bench {
inline Batch box2d_frames(const Crowd& /*crowd*/) { return {}; }
} // namespace bench
#endif
