#pragma once
// The first half of a move: it opens the body's window, frees the body if it is buried, and lets the rules walk it.
// It changes nothing in the scene.

#include <pixhit/world/mover/apply/commit.hpp>
#include <pixhit/world/mover/scratch.hpp>
#include <pixhit/world/mover/space/recovery.hpp>

namespace pixhit::detail {

inline MoveInputs inputs_of(const Body& body, Motion motion, Motion remainder) {
    return {frame_of(body).from_world(motion), frame_of(body).from_world(remainder), body.settings()};
}

class Planner {
public:
    ObstacleSet obstacles;
    Window window;
    Cursor cursor;

    // The body starts at `from`. What refuses its steps is added to `contacts`.
    Planner(const Scene& scene, MoveScratch& scratch, BodyMemo& memo, std::uint32_t body, Vec2i from,
            const Ignored& ignored, const MoveInputs& inputs, SmallList<Contact, 4>& contacts)
        : obstacles(scene, body, scene.bodies[body].shape.at(from), &scratch.space.nearby, ignored),
          window(obstacles, memo.terrain(), scratch.space, sign(inputs.motion.x)),
          cursor(window, inputs.settings, scratch.walk, {contacts, scratch.contacts, obstacles.frame()}),
          scratch_(scratch), inputs_(inputs) {}
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;
    ~Planner() = default;

    // rules() spends the motion through the cursor, and returns what is Unspent.
    Plan plan(auto rules) {
        const std::optional<Way> escape = window.blocked_close_by({}) ? free_body() : Way{};
        const Frame frame = obstacles.frame();
        if (!escape) return {{}, {}, frame.to_world(inputs_.motion), frame.fraction_to_world(inputs_.remainder), true};
        cursor.arrive();
        const Unspent unspent = rules();
        return {*escape,
                {cursor.strides(), window.travelled() - escape->offset},
                frame.to_world(unspent.refused),
                frame.fraction_to_world(unspent.remainder)};
    }

    // After the commit: the body may have been stopped short, and others may have moved.
    PIXHIT_NOINLINE void look_again() {
        window.open_at(obstacles.offset_of_body());
        cursor.arrive();
    }

private:
    PIXHIT_COLD std::optional<Way> free_body() {
        const std::optional<Way> escape = recover(obstacles, inputs_.settings.recovery_distance,
                                                  inputs_.motion.x > 0 ? 1 : -1, scratch_.heap, scratch_.escape);
        if (escape) window.open_at(escape->offset);
        return escape;
    }

    MoveScratch& scratch_;
    const MoveInputs& inputs_;
};

} // namespace pixhit::detail
