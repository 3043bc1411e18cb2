#include "arena.h"

#include "base/memory.h"

#include "inspect/unit_view.h"

enum {
    MIRROR_X = 1,
    MIRROR_Y = 2,
    TRANSPOSE = 4
};

struct arena *arena_open(int width, int height, int turn) {
    struct arena *arena = calloc(1, sizeof *arena);
    require(arena);
    arena->width = width;
    arena->height = height;
    arena->turn = turn;
    throng_world_def def = throng_default_world_def();
    def.width = turn & TRANSPOSE ? height : width;
    def.height = turn & TRANSPOSE ? width : height;
    def.seed = (uint64_t)turn;
    def.host.thread_count = 1;
    assert_ok(throng_create_world(&def, &arena->world));
    return arena;
}

void arena_close(struct arena *arena) {
    const char *fault = inspect_validate(arena->world);
    assert_string_equal(fault ? fault : "sound", "sound");
    throng_destroy_world(arena->world);
    free(arena);
}

throng_vec2 arena_point(const struct arena *arena, float x, float y) {
    x = arena->turn & MIRROR_X ? (float)arena->width - x : x;
    y = arena->turn & MIRROR_Y ? (float)arena->height - y : y;
    return arena->turn & TRANSPOSE ? vec(y, x) : vec(x, y);
}

throng_vec2 arena_direction(const struct arena *arena, float x, float y) {
    return vec_sub(arena_point(arena, x, y), arena_point(arena, 0.0f, 0.0f));
}

throng_rect arena_rect(const struct arena *arena, int x, int y, int width, int height) {
    throng_vec2 a = arena_point(arena, (float)x, (float)y),
                b = arena_point(arena, (float)(x + width), (float)(y + height));
    return (throng_rect){(int)min_float(a.x, b.x), (int)min_float(a.y, b.y), (int)fabsf(a.x - b.x),
                         (int)fabsf(a.y - b.y)};
}

throng_unit_state arena_unit(const struct arena *arena, throng_unit_id unit) {
    throng_unit_state state;
    assert_ok(throng_get_unit(arena->world, unit, &state));
    return state;
}

throng_vec2 arena_position(const struct arena *arena, throng_unit_id unit) {
    throng_vec2 offset = vec_sub(arena_unit(arena, unit).position, arena_point(arena, 0.0f, 0.0f));
    return vec(vec_dot(offset, arena_direction(arena, 1.0f, 0.0f)),
               vec_dot(offset, arena_direction(arena, 0.0f, 1.0f)));
}

throng_building_id arena_build(struct arena *arena, int x, int y, int width, int height) {
    throng_building_id building;
    assert_ok(throng_build(arena->world, arena_rect(arena, x, y, width, height), &building));
    return building;
}

static struct squad enlist(struct arena *arena, const throng_spawn_def *def) {
    require(arena->unit_count + def->count <= ARENA_UNITS);
    struct squad squad = {arena->units + arena->unit_count, def->count};
    assert_ok(throng_spawn(arena->world, def, arena->units + arena->unit_count));
    arena->unit_count += def->count;
    return squad;
}

struct squad arena_spawn(struct arena *arena, throng_unit_def def, int count, throng_rect area) {
    return enlist(arena, &(throng_spawn_def){def, count,
                                             .area = area_of_rect(arena_rect(arena, area.x, area.y,
                                                                             area.width, area.height))});
}

struct squad arena_put(struct arena *arena, throng_unit_def def, float x, float y) {
    throng_vec2 point = arena_point(arena, x, y);
    return enlist(arena, &(throng_spawn_def){def, 1, &point, .facing = arena_direction(arena, 1.0f, 0.0f)});
}

static throng_receipt command_squad(struct arena *arena, struct squad squad, throng_command command) {
    throng_receipt receipt;
    command.units = squad.units;
    command.unit_count = squad.count;
    assert_ok(throng_apply(arena->world, &command, &receipt));
    return receipt;
}

throng_order_id arena_order(struct arena *arena, struct squad squad, const throng_order_def *def) {
    return command_squad(arena, squad, (throng_command){THRONG_COMMAND_ORDER, .order = *def}).order;
}

throng_order_id arena_move(struct arena *arena, struct squad squad, float x, float y) {
    return arena_order(arena, squad, &(throng_order_def){THRONG_ORDER_MOVE, .to = arena_point(arena, x, y)});
}

void arena_control(struct arena *arena, struct squad squad, throng_command command) {
    command_squad(arena, squad, command);
}

void arena_set(struct arena *arena, throng_settings settings) {
    assert_ok(throng_apply(arena->world, &(throng_command){THRONG_COMMAND_SET_SETTINGS, .settings = settings},
                           NULL));
}

struct census {
    int count;
    throng_vec2 positions[ARENA_UNITS], previous[ARENA_UNITS];
    float radii[ARENA_UNITS];
    bool flying[ARENA_UNITS];
};

static void take_census(const struct arena *arena, struct census *census) {
    census->count = throng_read_units(
        arena->world,
        &(throng_unit_arrays){ARENA_UNITS, .positions = census->positions, .previous = census->previous,
                              .radii = census->radii, .flying = census->flying});
}

// By brute force over the cells, apart from the library's own geometry.
static void check_clear_of_walls(const throng_world *world, throng_vec2 point, float radius) {
    for (int y = floor_to_int(point.y - radius); y <= floor_to_int(point.y + radius); y++)
        for (int x = floor_to_int(point.x - radius); x <= floor_to_int(point.x + radius); x++)
            if (throng_get_cell(world, x, y).blocked)
                assert_between(vec_distance(point, nearest_in_area(point, area_of_rect(AREA(x, y, 1, 1)))),
                               radius - 0.005f, INFINITY);
}

// Units are read in strips from top to bottom, so each needs comparing with few others.
static void measure_overlap(struct arena *arena, const struct census *census) {
    for (int i = 0; i < census->count; i++)
        for (int j = i + 1; j < census->count &&
                            (census->positions[j].y < census->positions[i].y + 4.0f || census->count < 200);
             j++) {
            float radii = census->radii[i] + census->radii[j],
                  squared = vec_distance_squared(census->positions[i], census->positions[j]);
            if (squared < square(radii) && census->flying[i] == census->flying[j])
                arena->worst_overlap = max_float(arena->worst_overlap, 1.0f - sqrtf(squared) / radii);
        }
}

static void count_events(struct arena *arena) {
    throng_events events = throng_get_events(arena->world);
    for (const throng_event *event = events.items; event < array_end(&events); event++) {
        arena->checkpoints += event->kind == THRONG_EVENT_CHECKPOINT;
        arena->evictions += event->kind == THRONG_EVENT_EVICTED;
        if (event->kind == THRONG_EVENT_ORDER_ENDED) {
            arena->ended[event->reason]++;
            arena->last_end = *event;
        }
    }
}

// Returns whether anyone moved.
static bool step(struct arena *arena) {
    static struct census census;
    assert_ok(throng_step(arena->world));
    count_events(arena);
    take_census(arena, &census);
    bool moved = false, thorough = throng_get_world_info(arena->world).tick % 8 == 0;
    for (int i = 0; i < census.count; i++) {
        float distance = vec_distance(census.positions[i], census.previous[i]);
        moved |= distance > 0.0f;
        if (!census.flying[i] && (thorough || census.count < 200))
            check_clear_of_walls(arena->world, census.positions[i], census.radii[i]);
        if (!census.flying[i] && distance > census.radii[i])
            assert_true(throng_line_of_sight(arena->world, census.previous[i], census.positions[i], 0.0f));
    }
    if (thorough)
        measure_overlap(arena, &census);
    return moved;
}

void arena_run(struct arena *arena, int ticks) {
    for (; ticks > 0; ticks--)
        step(arena);
}

static bool anyone_has_orders(const struct arena *arena) {
    throng_unit_state state;
    for (int i = 0; i < arena->unit_count; i++)
        if (throng_get_unit(arena->world, arena->units[i], &state) == THRONG_OK && state.order.number != 0 &&
            state.order_kind != THRONG_ORDER_HOLD)
            return true;
    return false;
}

float arena_finish(struct arena *arena, float most_seconds) {
    float seconds = 0.0f;
    for (int tick = 1; anyone_has_orders(arena); tick++) {
        step(arena);
        seconds = (float)tick / ARENA_TICK_RATE;
        if (seconds > most_seconds)
            fail_msg("turn %d: orders were still under way after %.0f s", arena->turn, (double)most_seconds);
    }
    return seconds;
}

float arena_settle(struct arena *arena, float most_seconds) {
    float seconds = 0.0f;
    for (int tick = 1, still = 0; still < 5 * ARENA_TICK_RATE; tick++) {
        still = step(arena) ? 0 : still + 1;
        seconds = (float)(tick - still) / ARENA_TICK_RATE;
        if (seconds > most_seconds)
            fail_msg("turn %d: somebody still moves after %.0f s", arena->turn, (double)most_seconds);
    }
    return seconds;
}

void arena_assert_rest(struct arena *arena) {
    arena_run(arena, 6 * ARENA_TICK_RATE);
    for (int tick = 0; tick < 2 * ARENA_TICK_RATE; tick++)
        if (step(arena))
            fail_msg("turn %d: somebody still moves", arena->turn);
}

void arena_assert_all_home(struct arena *arena, float most_seconds) {
    int before = arena->ended[THRONG_END_ARRIVED];
    arena_finish(arena, most_seconds);
    assert_true(arena->ended[THRONG_END_ARRIVED] > before);
    assert_int_equal(arena->ended[THRONG_END_BLOCKED] + arena->ended[THRONG_END_NEAREST], 0);
    arena_assert_rest(arena);
    assert_between(arena->worst_overlap, 0.0, 0.3);
}

float arena_furthest(const struct arena *arena, struct squad squad, float x, float y) {
    float furthest = 0.0f;
    for (int i = 0; i < squad.count; i++)
        furthest = max_float(furthest, vec_distance(arena_position(arena, squad.units[i]), vec(x, y)));
    return furthest;
}
