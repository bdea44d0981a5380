#pragma once
// The rectangle that a player drags out with the left button.

#include "app.hpp"

class DragBox {
public:
    // The rectangle, in the frame in which it is let go. A plain click gives none.
    std::optional<Rect> update(const App& app) {
        const auto is_left = [](const Click& click) { return click.button == SDL_BUTTON_LEFT; };
        if (const auto click = std::find_if(app.clicks.begin(), app.clicks.end(), is_left); click != app.clicks.end())
            start_ = click->position;
        const auto release = std::find_if(app.releases.begin(), app.releases.end(), is_left);
        if (!start_ || release == app.releases.end()) return std::nullopt;
        const Rect box = between(*std::exchange(start_, std::nullopt), release->position);
        return box.w + box.h > 8 ? std::optional(box) : std::nullopt;
    }

    void draw(App& app) const {
        if (!start_) return;
        const Rect box = between(*start_, app.mouse);
        draw_outline(app.canvas(), Bitmask::box(box.w, box.h).at({box.x, box.y}), {255, 255, 140});
    }

private:
    static Rect between(Vec2i a, Vec2i b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
    }

    std::optional<Vec2i> start_;
};
