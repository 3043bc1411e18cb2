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
