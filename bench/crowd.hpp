#pragma once
// Bodies that drift to and fro, so that every batch of frames ends where it began and gives the same pairs.

#include "harness.hpp"
#include "scenes.hpp"

#include <cmath>
#include <memory>

namespace bench {

struct Crowd {
    struct Member {
        Vec2i start, velocity;
        std::size_t shape = 0;
    };
    static constexpr int frames = 32;

    std::vector<Bitmask> shapes;
    std::vector<Member> members;

    static Vec2i position(const Member& member, int frame) {
        const int time = frames / 2 - std::abs(frames / 2 - frame);
        return member.start + Vec2i{member.velocity.x * time, member.velocity.y * time};
    }

    void add(std::size_t count, Rect area, std::size_t first_shape, std::size_t last_shape) {
        Random random(static_cast<std::uint32_t>(members.size()));
        for (; count > 0; --count) {
            members.push_back({random.inside(area), random.within(3),
                               static_cast<std::size_t>(
                                   random.between(static_cast<int>(first_shape), static_cast<int>(last_shape)))});
        }
    }
};

// The sprites of up to 64 pixels, one body for each square of side `spacing`.
inline Crowd sprite_crowd(std::size_t count, int spacing = 90) {
    Crowd crowd;
    for (const Art& sprite : up_to(64, sprites())) crowd.shapes.push_back(sprite.mask);
    const int side = static_cast<int>(spacing * std::sqrt(count));
    crowd.add(count, {0, 0, side, side}, 0, crowd.shapes.size() - 1);
    return crowd;
}

// Counts the pairs of all frames. `adjust` can change each body's definition.
inline Batch world_frames(const Crowd& crowd, const std::function<void(std::size_t, BodyDef&)>& adjust = {},
                          std::shared_ptr<World> world = std::make_shared<World>()) {
    std::vector<BodyId> ids;
    for (const Crowd::Member& member : crowd.members) {
        BodyDef def{crowd.shapes[member.shape], member.start};
        if (adjust) adjust(member.shape, def);
        ids.push_back(world->add(def));
    }
    return [world = std::move(world), ids, members = crowd.members] {
        std::uint64_t pairs = 0;
        for (int frame = 1; frame <= Crowd::frames; ++frame) {
            for (std::size_t i = 0; i < ids.size(); ++i)
                world->set_position(ids[i], Crowd::position(members[i], frame));
            pairs += world->overlapping_pairs().size();
        }
        return pairs;
    };
}

} // namespace bench
