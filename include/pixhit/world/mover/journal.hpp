#pragma once
// Puts back the bodies that a move has displaced, unless it is kept. That serves dry runs and failed allocations alike.

#include <pixhit/world/mover/scratch.hpp>

namespace pixhit::detail {

class Journal {
public:
    Journal(Scene& scene, PushScratch& scratch, std::uint32_t mover)
        : scene_(scene), scratch_(scratch), mover_(undo_of(mover)), remainder_(scene.bodies[mover].remainder),
          walked_at_(scene.bodies[mover].walked_at), clock_(scene.clock), tick_(++scratch.tick) {
        scratch.journal.clear();
    }
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal() {
        if (!is_kept_) take_back();
    }

    void keep() { is_kept_ = true; }
    // It stands for this whole move in Marks.
    std::uint64_t tick() const { return tick_; }
    std::span<const Undo> others() const { return scratch_.journal.view(); }

    // Before any change to a body other than the mover.
    PIXHIT_NOINLINE void note(std::uint32_t body) {
        Marks& marks = scratch_.marks[body];
        if (body == mover_.body || marks.journaled == tick_) return;
        scratch_.journal.push_back(undo_of(body));
        marks.journaled = tick_;
    }

private:
    Undo undo_of(std::uint32_t i) const {
        const Body& body = scene_.bodies[i];
        return {i, body.position, body.last_motion, body.moved_at};
    }
    void apply(const Undo& undo) noexcept {
        scene_.place(undo.body, undo.position);
        scene_.bodies[undo.body].last_motion = undo.last_motion;
        scene_.bodies[undo.body].moved_at = undo.moved_at;
    }
    PIXHIT_NOINLINE void take_back() noexcept {
        for (const Undo& undo : others()) apply(undo);
        apply(mover_);
        scene_.bodies[mover_.body].remainder = remainder_;
        scene_.bodies[mover_.body].walked_at = walked_at_;
        scene_.clock = clock_;
    }

    Scene& scene_;
    PushScratch& scratch_;
    Undo mover_;
    Vec2i remainder_;
    std::uint32_t walked_at_, clock_;
    std::uint64_t tick_;
    bool is_kept_ = false;
};

} // namespace pixhit::detail
