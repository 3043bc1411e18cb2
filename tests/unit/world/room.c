// Finding room for many bodies at once, against answers found by brute force.
#include "arena.h"

#include "crowd/slots.h"
#include "journey/tuning.h"
#include "support/terrains.h"
#include "tables/sites.h"
#include "world/parts.h"

enum {
    SIDE = 72
};

static float walk_from(float walks[SIDE][SIDE], const struct terrain *terrain, int x, int y, int across,
                       int down) {
    bool cuts_corner = terrain_blocked(terrain, x + across, y) || terrain_blocked(terrain, x, y + down);
    return cuts_corner || terrain_blocked(terrain, x + across, y + down)
               ? INFINITY
               : walks[y + down][x + across] + (across && down ? 1.4142f : 1.0f);
}

static void relax_until_settled(float walks[SIDE][SIDE], const struct terrain *terrain) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE * SIDE * 9; i++) {
            int x = i / 9 % SIDE, y = i / 9 / SIDE;
            float walk = terrain_blocked(terrain, x, y)
                             ? INFINITY
                             : walk_from(walks, terrain, x, y, i % 3 - 1, i / 3 % 3 - 1);
            changed |= walk < walks[y][x];
            walks[y][x] = min_float(walks[y][x], walk);
        }
    }
}

static void a_flood_reaches_each_cell_once_and_nearest_first(void **state) {
    (void)state;
    static float walks[SIDE][SIDE];
    struct memory memory = {0};
    struct flood flood = {0};
    for (uint64_t seed = 1, round = 0; round < 4; round++) {
        struct terrain *terrain = random_terrain(&memory, &seed, SIDE, SIDE, 20);
        flood_begin(&flood, terrain, is_free_cell, terrain);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            bool source = is_free_cell(terrain, cell % SIDE, cell / SIDE) && random_below(&seed, 900) == 0;
            walks[cell / SIDE][cell % SIDE] = source ? 0.0f : INFINITY;
            if (source)
                flood_add_source(&flood, cell);
        }
        relax_until_settled(walks, terrain);
        float last = 0.0f;
        for (struct flood_cell cell; flood_next(&flood, &cell); last = cell.walk) {
            assert_near(cell.walk, walks[cell.y][cell.x], 1e-3);
            assert_between(cell.walk, last, INFINITY);
            assert_between(max_int(abs(cell.source % SIDE - cell.x), abs(cell.source / SIDE - cell.y)), 0.0,
                           cell.walk);
            walks[cell.y][cell.x] = INFINITY;
        }
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            assert_true(walks[cell / SIDE][cell % SIDE] == INFINITY);
        terrain_destroy(terrain);
    }
    flood_destroy(&flood);
    assert_int_equal(memory.bytes, 0);
}

static float score_of(throng_vec2 place, throng_vec2 position, throng_vec2 heading) {
    throng_vec2 offset = vec_sub(place, position);
    return vec_equal(heading, vec(0.0f, 0.0f))
               ? -vec_length(offset)
               : vec_dot(offset, heading) - SIDESTEP_COST * fabsf(vec_cross(heading, offset));
}

static float best_free_score(const struct slots *slots, throng_vec2 position, throng_vec2 heading) {
    float best = -INFINITY;
    for (int i = 0; i < slots_count(slots); i++)
        if (slot_at(slots, i).owner == NOBODY)
            best = max_float(best, score_of(slot_at(slots, i).place, position, heading));
    return best;
}

static void the_best_free_slot_is_found_as_they_are_taken_and_given_up(void **state) {
    (void)state;
    uint64_t seed = 1;
    struct memory memory = {0};
    struct terrain *terrain = random_terrain(&memory, &seed, SIDE, SIDE, 0);
    struct layout layout = {.memory = &memory};
    struct slots slots = {0};
    struct slot_plan plan = {{36.0f, 36.0f}, 0.5f, .count = 700};
    assert_true(slots_lay(&slots, &layout, terrain, &plan));
    for (int turn = 0; slots_find_nearest(&slots, plan.goal) != NOBODY; turn++) {
        throng_vec2 position = random_point(&seed, terrain);
        throng_vec2 heading =
            turn % 2 ? vec_unit_or(vec_sub(plan.goal, position), vec(1.0f, 0.0f)) : vec(0.0f, 0.0f);
        int slot =
            turn % 2 ? slots_find_furthest(&slots, position, heading) : slots_find_nearest(&slots, position);
        assert_int_equal(slot_at(&slots, slot).owner, NOBODY);
        assert_near(score_of(slot_at(&slots, slot).place, position, heading),
                    best_free_score(&slots, position, heading),
                    1e-3f + (turn % 2 ? SLOT_SLACK * slots.extent : 0.0f));
        slots_set_owner(&slots, slot, turn);
        if (turn % 5 == 0)
            slots_set_owner(&slots, random_below(&seed, slots_count(&slots)), NOBODY);
        if (turn % 3 == 0)
            assert_true(slots_add(&slots, &memory, position, plan.goal));
    }
    assert_true(best_free_score(&slots, plan.goal, vec(0.0f, 0.0f)) == -INFINITY);
    slots_destroy(&slots, &memory);
    layout_destroy(&layout);
    terrain_destroy(terrain);
}

// Squares that are far apart share buckets.
static throng_vec2 scattered_point(uint64_t *seed) {
    float x = random_between(seed, 0.0f, 200.0f) + 1000.0f * (float)random_below(seed, 3);
    return vec(x, random_between(seed, 0.0f, 200.0f));
}

static void sites_near_a_point_are_those_that_a_scan_finds(void **state) {
    (void)state;
    uint64_t seed = 1;
    struct memory memory = {0};
    struct sites sites = {0};
    struct heap found = {0};
    struct disc discs[300] = {0};
    assert_true(sites_reserve(&sites, &memory, COUNT_OF(discs)));
    for (int turn = 0; turn < 2000; turn++) {
        int index = random_below(&seed, COUNT_OF(discs)), times[COUNT_OF(discs)] = {0};
        discs[index].centre = scattered_point(&seed);
        discs[index].radius = turn % 4 == 0 ? 0.0f : random_between(&seed, 0.1f, 24.0f);
        sites_set(&sites, index, discs[index].centre, discs[index].radius);
        throng_vec2 point = scattered_point(&seed);
        float reach = random_between(&seed, 0.0f, turn % 16 == 0 ? 1500.0f : 30.0f);
        found.count = 0;
        assert_true(sites_find(&sites, &memory, point, reach, &found));
        for (int i = 0; i < found.count; i++)
            times[found.items[i]]++;
        for (int i = 0; i < COUNT_OF(discs); i++)
            assert_int_equal(times[i], discs[i].radius > 0.0f &&
                                           discs[i].radius - vec_distance(discs[i].centre, point) > -reach);
    }
    array_free(&memory, &found);
    sites_destroy(&sites, &memory);
}

// As a share of two radii. Flyers meet only each other.
static float deepest_overlap(const struct arena *arena) {
    static throng_unit_state units[ARENA_UNITS];
    float deepest = 0.0f;
    for (int i = 0; i < arena->unit_count; i++) {
        units[i] = arena_unit(arena, arena->units[i]);
        for (int j = 0; j < i; j++)
            if (units[i].def.flying == units[j].def.flying)
                deepest = max_float(deepest, 1.0f - vec_distance(units[i].position, units[j].position) /
                                                        (units[i].def.radius + units[j].def.radius));
    }
    return deepest;
}

static float distance_to_nearest_free_ground(const struct arena *arena, throng_vec2 from,
                                             struct squad others) {
    float least = INFINITY;
    for (int i = 0; i < 80 * 80; i++) {
        int column = i % 80, row = i / 80;
        throng_vec2 spot = vec(0.5f * (float)column, 0.5f * (float)row);
        bool free = vec_distance(spot, from) < least && throng_line_of_sight(arena->world, spot, spot, 0.5f);
        for (int other = 0; other < others.count && free; other++)
            free = vec_distance(arena_unit(arena, others.units[other]).position, spot) >= 1.0f;
        least = free ? vec_distance(spot, from) : least;
    }
    return least;
}

// It goes by way of its nearest exit, which lengthens the way by at most twice the distance to that.
static void a_buried_unit_takes_about_the_nearest_free_ground(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 3 * TURNS; round++) {
        struct arena *arena = arena_open(40, 40, round % TURNS);
        throng_building_id building = arena_build(arena, 17, 17, 6, 6);
        struct squad others = arena_spawn(arena, SOLDIER, 60 + 4 * round, AREA(12, 12, 16, 16));
        assert_ok(throng_demolish(arena->world, building));
        float depth = random_between(&seed, 0.5f, 3.0f);
        throng_unit_id unit = arena_put(arena, SOLDIER, 17.0f + depth, 20.2f).units[0];
        throng_vec2 from = arena_unit(arena, unit).position;
        arena_run(arena, round % 2);
        arena_build(arena, 17, 17, 6, 6);
        float nearest = distance_to_nearest_free_ground(arena, from, others);
        arena_run(arena, 1);
        assert_int_equal(arena->evictions, 1);
        assert_between(vec_distance(arena_unit(arena, unit).position, from), 0.0,
                       nearest + 2.0f * depth + 1.0f);
        assert_between(deepest_overlap(arena), 0.0, 0.06);
        arena_close(arena);
    }
}

static void a_buried_crowd_comes_out_apart_and_on_its_own_side(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(70, 70, turn);
        arena_build(arena, 36, 0, 1, 70);
        arena_spawn(arena, walker(1.2f, 4.0f, 0), 4, AREA(24, 28, 12, 14));
        int west = 4 + arena_spawn(arena, SOLDIER, 70, AREA(24, 28, 12, 14)).count;
        arena_spawn(arena, walker(0.3f, 4.0f, 0), 120, AREA(37, 28, 9, 14));
        arena_run(arena, turn / 4);
        arena_build(arena, 24, 28, 22, 14);
        arena_run(arena, 1);
        assert_int_equal(arena->evictions, arena->unit_count);
        assert_between(deepest_overlap(arena), 0.0, 0.1);
        for (int i = 0; i < arena->unit_count; i++) {
            throng_vec2 position = arena_position(arena, arena->units[i]);
            assert_int_equal(position.x < 36.0f, i < west);
            assert_between(
                vec_distance(position, nearest_in_area(position, (throng_area){24.0f, 28.0f, 22.0f, 14.0f})),
                0.0, 14.0);
        }
        arena_close(arena);
    }
}

static void those_whose_nearest_exit_is_a_full_pocket_take_another(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(40, 40, turn);
        arena_spawn(arena, SOLDIER, 24, AREA(1, 1, 6, 6));
        arena_build(arena, 1, 0, 7, 8);
        arena_build(arena, 0, 2, 1, 6);
        arena_run(arena, 1);
        assert_between(deepest_overlap(arena), 0.0, 0.06);
        arena_close(arena);
    }
}

static void teleport_all(struct arena *arena, float x, float y) {
    arena_control(arena, (struct squad){arena->units, arena->unit_count},
                  (throng_command){THRONG_COMMAND_TELEPORT, .vector = arena_point(arena, x, y)});
}

static void a_great_heap_is_spread_over_the_ground_that_it_can_walk_to(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int turn = 0; turn < TURNS; turn += 3) {
        struct arena *arena = arena_open(140, 120, turn);
        throng_unit_def flyer = SOLDIER;
        flyer.flying = true;
        arena_build(arena, 50, 0, 1, 120);
        arena_spawn(arena, SOLDIER, SMALLEST_HEAP, AREA(52, 0, 88, 40));
        arena_spawn(arena, walker(0.6f, 4.0f, 1), SMALLEST_HEAP, AREA(52, 40, 88, 80));
        for (int i = 0; i < 100; i++)
            arena_put(arena, walker(random_between(&seed, 0.2f, 0.5f), 4.0f, 0), 1.0f, 1.0f);
        int walkers = arena->unit_count, flyers = SMALLEST_HEAP;
        arena_spawn(arena, flyer, flyers, AREA(0, 0, 80, 80));
        teleport_all(arena, 47.3f, 60.2f);
        arena_spawn(arena, SOLDIER, 10, AREA(38, 56, 5, 8));
        arena_run(arena, 1);
        assert_between(arena->evictions, walkers + flyers - 4, walkers + flyers);
        assert_between(deepest_overlap(arena), 0.0, 1e-3);
        for (int i = 0; i < walkers; i++)
            assert_between(arena_position(arena, arena->units[i]).x, 0.0, 50.0);
        // In square packing, the walkers would fill half a disc of 29 cells, and the flyers a disc of 13.
        assert_between(arena_furthest(arena, (struct squad){arena->units, walkers}, 47.3f, 60.2f), 0.0, 35.0);
        assert_between(arena_furthest(arena, (struct squad){arena->units + walkers, flyers}, 47.3f, 60.2f),
                       0.0, 15.0);
        arena_close(arena);
    }
}

static void a_small_heap_and_one_with_no_room_are_left_to_push(void **state) {
    (void)state;
    for (int walled = 0; walled < 2; walled++) {
        struct arena *arena = arena_open(40, 40, 0);
        arena_spawn(arena, SOLDIER, walled ? SMALLEST_HEAP : SMALLEST_HEAP - 1, AREA(10, 10, 30, 30));
        if (walled) {
            arena_build(arena, 4, 0, 1, 5);
            arena_build(arena, 0, 4, 5, 1);
        }
        teleport_all(arena, 2.5f, 2.5f);
        arena_run(arena, 1);
        assert_between(arena->evictions, walled ? 8 : 0, walled ? 15 : 0);
        assert_between(arena_furthest(arena, (struct squad){arena->units, arena->unit_count}, 2.5f, 2.5f),
                       0.0, 3.0);
        arena_close(arena);
    }
}

// More of it come within range of their slots at once than one tick hands out.
static void all_of_a_great_gathering_have_slots_within_a_second(void **state) {
    (void)state;
    static throng_unit_id units[3 * GREAT_GATHERING];
    struct arena *arena = arena_open(160, 160, 0);
    assert_ok(throng_spawn(
        arena->world, &(throng_spawn_def){SOLDIER, COUNT_OF(units), .area = {10.0f, 10.0f, 140.0f, 140.0f}},
        units));
    assert_ok(throng_move(arena->world, units, COUNT_OF(units), vec(80.0f, 80.0f)));
    for (int tick = 0; tick < ARENA_TICK_RATE; tick++)
        assert_ok(throng_step(arena->world));
    struct view view = world_view(arena->world);
    for (int i = 0; i < COUNT_OF(units); i++)
        assert_int_not_equal(unit_at(view.units, (int)units[i].index)->slot, NONE);
    arena_close(arena);
}

static void *allocate_until(void *context, size_t size) {
    return --*(long *)context == 0 ? NULL : malloc(size);
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

static int evict_with_failure(long failing, bool *failed) {
    long countdown = 0;
    throng_world *world;
    throng_unit_id units[SMALLEST_HEAP + 60];
    throng_world_def def = throng_default_world_def();
    def.width = def.height = 64;
    def.host = (throng_host){{allocate_until, release, &countdown}, .thread_count = 1};
    assert_ok(throng_create_world(&def, &world));
    assert_ok(throng_spawn(
        world, &(throng_spawn_def){SOLDIER, SMALLEST_HEAP, .area = {30.0f, 0.0f, 34.0f, 34.0f}}, units));
    assert_ok(throng_spawn(world, &(throng_spawn_def){SOLDIER, 60, .area = {4.0f, 4.0f, 14.0f, 14.0f}},
                           units + SMALLEST_HEAP));
    assert_ok(throng_step(world));
    assert_ok(throng_apply(
        world, &(throng_command){THRONG_COMMAND_TELEPORT, SMALLEST_HEAP, units, .vector = {44.0f, 44.0f}},
        NULL));
    assert_ok(throng_build(world, AREA(3, 3, 16, 16), NULL));
    countdown = failing;
    for (int tries = 0; throng_get_world_info(world).tick < 2; tries++)
        assert_true(throng_step(world) == THRONG_OK || tries == 0);
    *failed = countdown <= 0;
    int events = throng_get_events(world).count;
    throng_destroy_world(world);
    return events;
}

static void evictions_that_run_out_of_memory_are_made_by_the_next_try(void **state) {
    (void)state;
    bool failed = true;
    for (long failing = 1; failed; failing++)
        assert_int_equal(evict_with_failure(failing, &failed), 60 + SMALLEST_HEAP - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_reaches_each_cell_once_and_nearest_first),
        cmocka_unit_test(the_best_free_slot_is_found_as_they_are_taken_and_given_up),
        cmocka_unit_test(sites_near_a_point_are_those_that_a_scan_finds),
        cmocka_unit_test(a_buried_unit_takes_about_the_nearest_free_ground),
        cmocka_unit_test(a_buried_crowd_comes_out_apart_and_on_its_own_side),
        cmocka_unit_test(those_whose_nearest_exit_is_a_full_pocket_take_another),
        cmocka_unit_test(a_great_heap_is_spread_over_the_ground_that_it_can_walk_to),
        cmocka_unit_test(a_small_heap_and_one_with_no_room_are_left_to_push),
        cmocka_unit_test(all_of_a_great_gathering_have_slots_within_a_second),
        cmocka_unit_test(evictions_that_run_out_of_memory_are_made_by_the_next_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
