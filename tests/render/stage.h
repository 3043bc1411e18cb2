// Small worlds to look at, made through the public API.
#ifndef THRONG_TESTS_RENDER_STAGE_H
#define THRONG_TESTS_RENDER_STAGE_H

#include "support/check.h"

#include <throng/throng.h>

enum {
    STAGE_WIDTH = 128,
    STAGE_HEIGHT = 96
};

static inline throng_world *open_stage(void) {
    throng_world_def def = throng_default_world_def();
    def.width = STAGE_WIDTH;
    def.height = STAGE_HEIGHT;
    def.host.thread_count = 1;
    throng_world *world;
    assert_ok(throng_create_world(&def, &world));
    return world;
}

static inline void set_cost(throng_world *world, throng_rect rect, int cost) {
    throng_command command = throng_default_command(THRONG_COMMAND_SET_COST);
    command.paint.rect = rect;
    command.paint.value = cost;
    assert_ok(throng_apply(world, &command, NULL));
}

enum {
    WATER = 1, // a surface
    SHIP = 1   // a class
};

static inline void set_surface(throng_world *world, throng_rect rect, int surface) {
    assert_ok(throng_apply(
        world, &(throng_command){THRONG_COMMAND_SET_SURFACE, .paint = {rect, .value = surface}}, NULL));
}

// A river from x = 56 to 72, and a class that knows only that.
static inline void add_river(throng_world *world) {
    throng_command command = throng_default_command(THRONG_COMMAND_SET_CLASS);
    command.movement_class.costs[0] = THRONG_BLOCKED;
    command.movement_class.costs[WATER] = 0;
    assert_ok(throng_apply(world, &command, NULL));
    set_surface(world, (throng_rect){56, 0, 16, STAGE_HEIGHT}, WATER);
}

static inline void add_deck(throng_world *world, throng_rect rect, int level, uint32_t ends) {
    assert_ok(throng_apply(
        world, &(throng_command){THRONG_COMMAND_ADD_DECK, .add_deck = {rect, level, .ends = ends}}, NULL));
}

// Over the river, from y = 40 to 52.
static inline void add_bridge(throng_world *world) {
    add_deck(world, (throng_rect){52, 40, 24, 12}, 1, THRONG_SIDE_LEFT | THRONG_SIDE_RIGHT);
}

static inline void add_link(throng_world *world, throng_vec2 from, throng_vec2 to, bool both_ways) {
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_LINK);
    command.add_link.from = from;
    command.add_link.to = to;
    command.add_link.seconds = 2.0f;
    command.add_link.both_ways = both_ways;
    assert_ok(throng_apply(world, &command, NULL));
}

// Large, so that its colour is easy to find.
static inline throng_unit_id add_walker(throng_world *world, throng_vec2 at, int movement_class, int level) {
    throng_spawn_def def = throng_default_spawn_def();
    def.points = &at;
    def.unit.radius = 1.5f;
    def.unit.movement_class = (uint8_t)movement_class;
    def.level = level;
    throng_unit_id unit;
    assert_ok(throng_spawn(world, &def, &unit));
    return unit;
}

static inline throng_unit_id add_unit(throng_world *world, throng_vec2 at, int team) {
    throng_spawn_def def = throng_default_spawn_def();
    def.points = &at;
    def.unit.team = team;
    throng_unit_id unit;
    assert_ok(throng_spawn(world, &def, &unit));
    return unit;
}

static inline throng_unit_id add_fighter(throng_world *world, throng_vec2 at, int team, float range) {
    throng_spawn_def def = throng_default_spawn_def();
    def.points = &at;
    def.unit.team = team;
    def.unit.range = range;
    throng_unit_id unit;
    assert_ok(throng_spawn(world, &def, &unit));
    return unit;
}

// Enough units to share a field.
static inline void march(throng_world *world, throng_area from, throng_vec2 to) {
    throng_unit_id units[40];
    throng_spawn_def def = throng_default_spawn_def();
    def.count = COUNT_OF(units);
    def.area = from;
    assert_ok(throng_spawn(world, &def, units));
    assert_ok(throng_move(world, units, def.count, to));
}

static inline void run_ticks(throng_world *world, int ticks) {
    for (int i = 0; i < ticks; i++)
        assert_ok(throng_step(world));
}

static inline throng_unit_state state_of(const throng_world *world, throng_unit_id unit) {
    throng_unit_state state;
    assert_ok(throng_get_unit(world, unit, &state));
    return state;
}

#endif
