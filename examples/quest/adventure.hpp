#pragma once
// One attempt at the quest: the bodies that the map's objects become, and the rules between them.

#include "foe.hpp"
#include "hero.hpp"

// A tile object of the map: a crate, door, key, heart or goal. Any other is scenery.
struct Thing {
    const LevelObject* object = nullptr;
    BodyId body;
    Vec2f velocity{};

    bool is(std::string_view class_name) const { return object->class_name == class_name; }
};

enum class Outcome { playing, won, lost };

inline const LevelObject* find_start(const Level& level) {
    const auto is_start = [](const LevelObject& object) { return object.name == "hero"; };
    const auto found = std::find_if(level.objects.begin(), level.objects.end(), is_start);
    return found == level.objects.end() ? nullptr : &*found;
}

class Adventure {
public:
    World world;
    Hero hero;
    std::vector<Foe> foes;
    std::vector<Thing> things;
    std::size_t room = 0;
    int frame = 0, keys_held = 0;
    Outcome outcome = Outcome::playing;

    // The level must have a start, and outlive the adventure.
    explicit Adventure(const Level& level)
        : world(level.terrain), hero(world, find_start(level)->position), room(find_start(level)->room),
          level_(&level) {
        for (const LevelObject& object : level.objects) {
            if (object.class_name == "slime" || object.class_name == "frog") {
                foes.emplace_back(world, object);
            } else if (object.sprite) {
                add_thing(object);
            }
        }
    }

    void update(const Sheets& sheets, Keys keys) {
        ++frame;
        if (outcome != Outcome::playing) return;
        drop_crates(); // solids first, so that the hero's flags are for where they end up
        hero.update(world, sheets, keys);
        open_doors();
        for (Foe& foe : foes) {
            if (foe.room == room) foe.update(world, context_, sheets, hero.feet());
        }
        for (BodyPair pair : world.overlapping_pairs()) {
            if (world.layer(pair.b) == hitboxes) std::swap(pair.a, pair.b);
            if (world.layer(pair.a) == hitboxes) strike(world.root(pair.a), world.root(pair.b));
            if (pair.a == hero.body) pick_up(thing_of(pair.b)); // the hero was added first, so he is always `a`
        }
        // A foe's parts go with it.
        std::erase_if(foes, [&](const Foe& foe) { return foe.health <= 0 && foe.reel == 1 && world.remove(foe.body); });
        follow_hero();
        const Rect bounds = world.terrain().bounds();
        if (hero.health <= 0 || hero.feet().y > bounds.y + bounds.h + 64) outcome = Outcome::lost;
    }

private:
    void add_thing(const LevelObject& object) {
        Thing thing{&object, {}};
        const bool is_solid = thing.is("crate") || thing.is("door");
        thing.body = world.add({.shape = object.mask,
                                .position = object.position,
                                .kind = is_solid ? BodyKind::solid : BodyKind::sensor,
                                .reports = is_solid ? layers::none : layers::actor,
                                .user_data = things.size(),
                                .pushable = thing.is("crate")});
        things.push_back(thing);
    }

    const Thing& thing_of(BodyId body) const { return things[static_cast<std::size_t>(world.user_data(body))]; }

    void drop_crates() {
        for (Thing& thing : things) {
            if (!thing.is("crate")) continue;
            thing.velocity = after_gravity(thing.velocity);
            if (world.move(thing.body, thing.velocity).on_floor) thing.velocity = {};
        }
    }

    void open_doors() {
        for (const Contact& contact : hero.last.contacts) {
            if (keys_held == 0 || !contact.target.body || !thing_of(contact.target.body).is("door")) continue;
            world.set_enabled(contact.target.body, false);
            --keys_held;
            return;
        }
    }

    void strike(BodyId attacker, BodyId victim) {
        if (victim == hero.body) return hero.take_blow(world.position(attacker), 90);
        // A foe is immune for longer than a swing, so that one swing is one blow.
        for (Foe& foe : foes) {
            if (attacker == hero.body && foe.body == victim) foe.take_blow(hero.feet(), 18);
        }
    }

    void pick_up(const Thing& thing) {
        if (thing.is("goal")) outcome = Outcome::won;
        const bool heals = thing.is("heart") && hero.health < Hero::full_health;
        if (heals) ++hero.health;
        if (thing.is("key")) ++keys_held;
        if (heals || thing.is("key")) world.set_enabled(thing.body, false);
    }

    // Crates go back when the hero leaves their room, so that one in a corner does not end the game.
    void follow_hero() {
        const std::size_t left = std::exchange(room, level_->room_at(hero.feet() - Vec2i{0, 10}).value_or(room));
        if (left == room) return;
        for (const Thing& thing : things) {
            if (thing.is("crate") && thing.object->room == left) world.set_position(thing.body, thing.object->position);
        }
    }

    const Level* level_;
    MoveContext context_;
};
