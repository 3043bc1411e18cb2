// Planning keeps to its budgets under edits, and still gets everyone a route.
#include "arena.h"

#include "support/mazes.h"
#include "support/terrains.h"
#include "tables/edit_log.h"
#include "world/parts.h"

enum {
    SIDE = 128
};

struct probe {
    throng_rect rect;
    int *tests;
};

static bool closes_on_probe(const void *context, const struct edit *edit) {
    const struct probe *probe = context;
    ++*probe->tests;
    return edit->closed && edit->rect.x < probe->rect.x + probe->rect.width &&
           probe->rect.x < edit->rect.x + edit->rect.width &&
           edit->rect.y < probe->rect.y + probe->rect.height &&
           probe->rect.y < edit->rect.y + edit->rect.height;
}

static void finding_an_edit_among_many_takes_few_tests(void **state) {
    (void)state;
    enum {
        PROBES = 300
    };
    struct memory memory = {0};
    const struct terrain map = {.width = 2000, .height = 2000, .memory = &memory};
    uint64_t seed = 3;
    for (int count = 1; count <= 10000; count *= 10) {
        struct edit_log log = {0};
        for (int i = 0; i < count; i++)
            require(edit_log_add(&log, &map,
                                 (struct edit){random_rect(&seed, &map, 6), i % 3 == 1, .closed = i % 3 != 1},
                                 false));
        edit_log_index(&log);
        int tests = 0, plain_tests = 0;
        for (int i = 0; i < PROBES; i++) {
            throng_rect rect = i % 4 ? random_rect(&seed, &map, 30) : log.edits.items[i % count].rect;
            bool expected = false;
            for (int other = 0; other < count; other++)
                expected |= closes_on_probe(&(struct probe){rect, &plain_tests}, &log.edits.items[other]);
            assert_int_equal(edit_log_any(&log, closes_on_probe, &(struct probe){rect, &tests}), expected);
        }
        assert_in_range(tests / PROBES, 1, 100);
        edit_log_destroy(&log, &memory);
    }
}

// Pillars in its rooms make a mesh search long too.
static struct arena *open_maze(int field_budget, int path_budget) {
    struct arena *arena = arena_open(SIDE, SIDE, 0);
    uint8_t *costs = make_maze(SIDE, 4);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        if (costs[cell] == THRONG_BLOCKED)
            arena_build(arena, cell % SIDE, cell / SIDE, 1, 1);
    free(costs);
    for (int y = 5; y < SIDE; y += MAZE_PITCH)
        for (int x = 1; x < SIDE; x += MAZE_PITCH / 2)
            arena_build(arena, x, y, 1, 1);
    throng_settings settings = throng_default_settings();
    settings.field_budget = field_budget;
    settings.path_budget = path_budget;
    arena_set(arena, settings);
    return arena;
}

// It barely moves, so that any budget is asked the same.
static struct squad send_through(struct arena *arena) {
    struct squad squad = arena_put(arena, walker(0.5f, 0.05f, 0), 3.5f, 3.5f);
    arena_move(arena, squad, SIDE - 4.5f, SIDE - 4.5f);
    return squad;
}

// On a wall that is there already, so that no route changes.
static void build_and_step(struct arena *arena) {
    arena_build(arena, MAZE_PITCH - 1, MAZE_PITCH - 1, 1, 1);
    arena_run(arena, 1);
}

static void a_search_that_edits_keep_interrupting_gives_way_to_a_field(void **state) {
    (void)state;
    struct arena *calm = open_maze(1500, 100000), *busy = open_maze(1500, 200);
    struct squad at_once = send_through(calm), interrupted = send_through(busy);
    arena_run(calm, 20);
    for (int tick = 0; tick < 20; tick++)
        build_and_step(busy);
    assert_int_equal(throng_get_world_stats(busy->world).path_searches, 0);
    assert_int_equal(throng_get_world_stats(busy->world).field_count, 1);
    assert_between(arena_unit(busy, interrupted.units[0]).remaining /
                       arena_unit(calm, at_once.units[0]).remaining,
                   0.99, 1.1);
    arena_close(calm);
    arena_close(busy);
}

static void add_link(struct arena *arena) {
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_LINK);
    command.add_link.from = vec(SIDE - 4.5f, SIDE - 12.5f);
    command.add_link.to = vec(SIDE - 3.5f, SIDE - 3.5f);
    assert_ok(throng_apply(arena->world, &command, NULL));
}

static void rolling_back_into_long_searches_changes_nothing(void **state) {
    (void)state;
    for (int linked = 0; linked < 2; linked++) {
        struct arena *arenas[] = {open_maze(8, 600), open_maze(8, 600), open_maze(1500, 100000)};
        for (int i = 0; i < 3; i++) {
            if (linked)
                add_link(arenas[i]);
            arena_move(arenas[i], arena_spawn(arenas[i], walker(0.5f, 0.05f, 0), 6, AREA(0, 0, 7, 7)),
                       SIDE - 4.5f, SIDE - 4.5f);
        }
        for (int tick = 0; tick < 150; tick++) {
            throng_restore_point point;
            assert_ok(throng_keep_restore_point(arenas[1]->world, &point));
            for (int ahead = 0; ahead < tick % 4; ahead++)
                assert_ok(throng_step(arenas[1]->world));
            assert_ok(throng_roll_back(arenas[1]->world, point));
            assert_ok(throng_drop_restore_point(arenas[1]->world, point));
            for (int i = 0; i < 3; i++)
                build_and_step(arenas[i]);
            assert_int_equal(throng_hash(arenas[0]->world), throng_hash(arenas[1]->world));
            if (tick == 2)
                assert_between(throng_get_world_stats(arenas[0]->world).field_chunks, 0, 1 - linked);
        }
        assert_near(arena_unit(arenas[1], arenas[1]->units[0]).remaining /
                        arena_unit(arenas[2], arenas[2]->units[0]).remaining,
                    1.0, 0.01);
        for (int i = 0; i < 3; i++)
            arena_close(arenas[i]);
    }
}

// It waits for its route for longer than any unit waits for a way past others.
static void a_group_that_waits_long_for_its_route_arrives(void **state) {
    (void)state;
    struct arena *arena = open_maze(1, 100000);
    arena_move(arena, arena_spawn(arena, walker(0.5f, 12.0f, 0), 6, AREA(0, 0, 7, 7)), SIDE - 4.5f,
               SIDE - 4.5f);
    arena_finish(arena, 200.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 6);
    arena_close(arena);
}

static void a_far_opening_lets_those_through_who_were_sent_beyond_it(void **state) {
    (void)state;
    struct arena *arena = arena_open(SIDE, SIDE, 0);
    arena_build(arena, 40, 0, 2, SIDE - 4);
    throng_building_id door = arena_build(arena, 40, SIDE - 4, 2, 4);
    for (int i = 0; i < 60; i++)
        arena_move(arena, arena_put(arena, walker(0.5f, 12.0f, 0), 2.0f, 2.0f * (float)(i + 1)), 120.0f,
                   2.0f * (float)(i + 1));
    arena_run(arena, 5);
    assert_ok(throng_demolish(arena->world, door));
    arena_finish(arena, 60.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 60);
    arena_close(arena);
}

static bool is_hollow_at(const struct arena *arena, throng_vec2 point) {
    struct view view = world_view(arena->world);
    struct flow_tile_view tile;
    require(flow_view_tile(view.flow, 0, terrain_chunk_of(view.terrain, (int)point.x, (int)point.y), &tile));
    return tile.hollow;
}

// Otherwise each reading would cost a solve. Vehicles read as far ahead as they need to stop.
static void a_field_keeps_the_interiors_that_its_units_read(void **state) {
    (void)state;
    static const float accelerations[] = {0.0f, 2.0f, 0.4f}, stopping_distances[] = {0.0f, 16.0f, 80.0f};
    for (int kind = 0; kind < COUNT_OF(accelerations); kind++) {
        struct arena *arena = arena_open(800, 40, 0);
        throng_unit_def def = walker(0.5f, 8.0f, 0);
        def.acceleration = accelerations[kind];
        struct squad army = arena_spawn(arena, def, 30, AREA(4, 14, 12, 12));
        arena_move(arena, army, 790.5f, 20.5f);
        for (int stretch = 0; stretch < 20; stretch++) {
            arena_run(arena, 17);
            for (int i = 0; i < army.count; i++)
                assert_false(is_hollow_at(arena, vec_add(arena_position(arena, army.units[i]),
                                                         vec(stopping_distances[kind], 0.0f))));
        }
        assert_true(is_hollow_at(arena, vec(740.0f, 20.0f)));
        arena_close(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finding_an_edit_among_many_takes_few_tests),
        cmocka_unit_test(a_search_that_edits_keep_interrupting_gives_way_to_a_field),
        cmocka_unit_test(rolling_back_into_long_searches_changes_nothing),
        cmocka_unit_test(a_far_opening_lets_those_through_who_were_sent_beyond_it),
        cmocka_unit_test(a_group_that_waits_long_for_its_route_arrives),
        cmocka_unit_test(a_field_keeps_the_interiors_that_its_units_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
