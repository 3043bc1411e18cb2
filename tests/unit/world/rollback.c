// Going back in place, by a snapshot or a restore point: the ground that it gives, what it costs, and which
// points stay. twins.c has how such a world plays on.
#include "estate.h"

#include "base/hash.h"
#include "inspect/unit_view.h"
#include "terrain/derived.h"
#include "world/parts.h"

enum {
    SNAPSHOT_ROOM = 1 << 20,
    EDITS = 16,
};

struct snapshot {
    size_t size;
    uint8_t bytes[SNAPSHOT_ROOM];
};

static void take(const throng_world *world, struct snapshot *snapshot) {
    assert_ok(throng_snapshot(world, snapshot->bytes, SNAPSHOT_ROOM, &snapshot->size));
}

static throng_restore_point keep(throng_world *world) {
    throng_restore_point point;
    assert_ok(throng_keep_restore_point(world, &point));
    return point;
}

static uint64_t digest_cells(const struct terrain *terrain) {
    uint64_t digest = 0;
    for (int y = 0; y < terrain->height; y++)
        for (int x = 0; x < terrain->width; x++) {
            int cell = *terrain_costs(terrain, x, y) | *terrain_clearances(terrain, x, y) << 8 |
                       terrain_marks(terrain, terrain->footing.level, x, y) << 16;
            float share = terrain_pace_share(terrain->base, terrain->footing, node_position(1, x, y));
            digest = hash_point(digest + (uint64_t)cell, vec(share, 0.0f));
        }
    return digest;
}

// Of what each walker sees. This also derives their terrains, which must then follow whatever comes.
static uint64_t digest_views(const throng_world *world) {
    const struct ground *ground = world_ground(world);
    uint64_t digest = 0;
    require(ground_refresh(ground));
    for (int i = 0; i < ESTATE_KINDS * ESTATE_LEVELS; i++) {
        const struct terrain *terrain =
            terrain_derive(ground->terrain, footing_for(ground->terrain, i % ESTATE_KINDS,
                                                        i / 2 % ESTATE_KINDS, i / ESTATE_KINDS));
        require(terrain);
        digest = hash_number(digest, digest_cells(terrain));
    }
    return digest;
}

static void edit(struct estate *estate) {
    for (int i = 0; i < EDITS; i++)
        estate_edit(estate);
    throng_paint_def mud = {{random_below(&estate->seed, 30), random_below(&estate->seed, 20), 20, 20},
                            .value = random_below(&estate->seed, 3) * 40};
    assert_ok(
        throng_apply(estate->world, &(throng_command){THRONG_COMMAND_SET_SLOWDOWN, .paint = mud}, NULL));
}

// A world as only commands have made it.
struct moment {
    struct snapshot snapshot;
    uint64_t hash, views;
};

static void note(const throng_world *world, struct moment *moment) {
    take(world, &moment->snapshot);
    moment->hash = throng_hash(world);
    moment->views = digest_views(world);
}

static void assert_is_at(const throng_world *world, const struct moment *moment) {
    static struct moment now;
    note(world, &now);
    assert_int_equal(now.hash, moment->hash);
    assert_int_equal(now.views, moment->views);
    assert_int_equal(now.snapshot.size, moment->snapshot.size);
    assert_memory_equal(now.snapshot.bytes, moment->snapshot.bytes, now.snapshot.size);
    assert_null(inspect_validate(world));
}

static void restore(throng_world *world, const struct moment *moment) {
    assert_ok(throng_restore(world, moment->snapshot.bytes, moment->snapshot.size));
    assert_is_at(world, moment);
}

// The last byte before the checksum is read after all of the ground has been.
static void refuse_damaged(throng_world *world, const struct moment *moment) {
    static struct snapshot damaged;
    size_t body = moment->snapshot.size - sizeof(uint64_t);
    memcpy(damaged.bytes, moment->snapshot.bytes, body);
    damaged.bytes[body - 1] = UINT8_MAX;
    uint64_t checksum = hash_bytes(0, damaged.bytes, body);
    memcpy(damaged.bytes + body, &checksum, sizeof checksum);
    assert_int_equal(throng_restore(world, damaged.bytes, moment->snapshot.size), THRONG_CORRUPT_DATA);
}

static void the_ground_is_that_which_commands_made(void **state) {
    (void)state;
    static struct moment early, late, stranger;
    static struct estate estate;
    for (uint64_t seed = 0; seed < 6; seed++) {
        estate_open(&estate, seed);
        throng_restore_point point = keep(estate.world);
        note(estate.world, &early);
        edit(&estate);
        note(estate.world, &late);
        refuse_damaged(estate.world, seed > 0 ? &stranger : &early);
        assert_is_at(estate.world, &late);
        assert_ok(throng_roll_back(estate.world, point));
        assert_is_at(estate.world, &early);
        restore(estate.world, &late);
        restore(estate.world, &early);
        if (seed > 0)
            restore(estate.world, &stranger);
        stranger = late;
        throng_destroy_world(estate.world);
    }
}

static throng_world *open_world(int side, throng_allocator allocator) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = side;
    def.host = (throng_host){allocator, .thread_count = 1};
    throng_world *world;
    assert_ok(throng_create_world(&def, &world));
    return world;
}

// Defines class 1, and sends a group of it over a river. Gives the hash of some ticks later.
static uint64_t wade(throng_world *world, uint8_t cost) {
    throng_unit_id units[8];
    throng_spawn_def spawn = {
        {0.5f, 4.0f, 1.0f, .movement_class = 1}, COUNT_OF(units), .area = {8.0f, 8.0f, 6.0f, 6.0f}};
    assert_ok(throng_apply(
        world, &(throng_command){THRONG_COMMAND_SET_CLASS, .movement_class = {1, .costs = {0, cost}}}, NULL));
    assert_ok(throng_spawn(world, &spawn, units));
    assert_ok(throng_move(world, units, 1, vec(60.0f, 20.0f)));
    assert_ok(throng_move(world, units + 1, COUNT_OF(units) - 1, vec(60.0f, 10.0f)));
    for (int tick = 0; tick < 5; tick++)
        assert_ok(throng_step(world));
    assert_null(inspect_validate(world));
    return throng_hash(world);
}

static void a_class_that_was_rolled_back_may_be_defined_otherwise(void **state) {
    (void)state;
    throng_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = open_world(64, (throng_allocator){0});
        assert_ok(throng_apply(
            worlds[i], &(throng_command){THRONG_COMMAND_SET_SURFACE, .paint = {{36, 0, 4, 50}, .value = 1}},
            NULL));
    }
    throng_restore_point point = keep(worlds[0]);
    wade(worlds[0], 0);
    assert_ok(throng_roll_back(worlds[0], point));
    assert_int_equal(wade(worlds[0], THRONG_BLOCKED), wade(worlds[1], THRONG_BLOCKED));
    for (int i = 0; i < 2; i++)
        throng_destroy_world(worlds[i]);
}

static void points_stay_until_they_are_dropped_or_passed(void **state) {
    (void)state;
    static struct snapshot snapshot;
    throng_world *world = open_world(32, (throng_allocator){0});
    throng_restore_point points[5];
    uint64_t hashes[COUNT_OF(points)];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = keep(world);
        hashes[i] = throng_hash(world);
        assert_ok(throng_build(world, (throng_rect){4 * i, 4, 2, 2}, NULL));
        assert_ok(throng_step(world));
    }
    assert_ok(throng_drop_restore_point(world, points[0]));
    assert_ok(throng_drop_restore_point(world, points[2]));
    for (int i = 3; i > 0; i -= 2) {
        assert_ok(throng_roll_back(world, points[i]));
        assert_int_equal(throng_hash(world), hashes[i]);
    }
    keep(world);
    for (int i = 0; i < COUNT_OF(points); i++)
        assert_int_equal(throng_roll_back(world, points[i]), i == 1 ? THRONG_OK : THRONG_STALE_ID);
    take(world, &snapshot);
    assert_ok(throng_restore(world, snapshot.bytes, snapshot.size));
    assert_int_equal(throng_drop_restore_point(world, points[1]), THRONG_STALE_ID);
    assert_int_equal(throng_roll_back(world, (throng_restore_point){0}), THRONG_STALE_ID);
    assert_int_equal(throng_keep_restore_point(world, NULL), THRONG_INVALID_ARGUMENT);
    assert_int_equal(throng_keep_restore_point(NULL, points), THRONG_INVALID_ARGUMENT);
    assert_int_equal(throng_roll_back(NULL, points[1]), THRONG_INVALID_ARGUMENT);
    assert_int_equal(throng_drop_restore_point(NULL, points[1]), THRONG_INVALID_ARGUMENT);
    throng_destroy_world(world);
}

static void a_point_of_another_world_is_refused(void **state) {
    (void)state;
    throng_world *one = open_world(32, (throng_allocator){0}), *other = open_world(32, (throng_allocator){0});
    throng_restore_point own = keep(one), foreign = keep(other);
    assert_int_equal(throng_roll_back(one, foreign), THRONG_STALE_ID);
    assert_int_equal(throng_drop_restore_point(one, foreign), THRONG_STALE_ID);
    assert_ok(throng_roll_back(one, own));
    throng_destroy_world(one);
    throng_destroy_world(other);
}

static void *allocate_counted(void *bytes, size_t size) {
    *(size_t *)bytes += size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

// A squad sets off across the map, and has its whole field.
static throng_world *open_march(int side, size_t *allocated) {
    throng_world *world = open_world(side, (throng_allocator){allocate_counted, release, allocated});
    throng_unit_id units[20];
    throng_spawn_def spawn = {throng_default_unit_def(), COUNT_OF(units), .area = {8.0f, 8.0f, 8.0f, 8.0f}};
    assert_ok(throng_spawn(world, &spawn, units));
    assert_ok(throng_move(world, units, COUNT_OF(units), vec((float)side - 9.0f, (float)side - 9.0f)));
    for (int tick = 0; tick < 10; tick++)
        assert_ok(throng_step(world));
    return world;
}

// Bytes stand in for work. A copy of the map would take a megabyte, and one of the field a third of that.
static void points_copy_neither_the_map_nor_unchanged_fields(void **state) {
    (void)state;
    size_t allocated = 0;
    throng_world *world = open_march(1024, &allocated);
    size_t before = throng_get_world_stats(world).memory_bytes;
    throng_restore_point first = keep(world), points[2] = {0};
    for (int tick = 0; tick < 12; tick++) {
        assert_ok(throng_step(world));
        throng_restore_point old = points[tick % 2];
        allocated = 0;
        points[tick % 2] = keep(world);
        assert_between(allocated, 0, tick < 3 ? 30000 : 10000);
        throng_drop_restore_point(world, old);
    }
    assert_ok(throng_build(world, (throng_rect){900, 100, 4, 4}, NULL));
    assert_ok(throng_step(world));
    allocated = 0;
    assert_ok(throng_roll_back(world, first));
    assert_between(allocated, 0, 200000);
    assert_ok(throng_drop_restore_point(world, first));
    assert_between(throng_get_world_stats(world).memory_bytes, 0, before + 30000);
    throng_destroy_world(world);
}

static void a_restore_keeps_the_ground_that_is_the_same(void **state) {
    (void)state;
    static struct snapshot snapshot;
    size_t allocated = 0;
    throng_world *world = open_march(256, &allocated);
    take(world, &snapshot);
    assert_ok(throng_build(world, (throng_rect){200, 40, 4, 4}, NULL));
    struct ground before = *world_ground(world);
    const struct chunk_ways *ways = chunk_graph_ways(before.graph, (struct agent_profile){1, 0}, 0);
    assert_ok(throng_restore(world, snapshot.bytes, snapshot.size));
    assert_memory_equal(world_ground(world), &before, sizeof before);
    allocated = 0;
    assert_ptr_equal(chunk_graph_ways(before.graph, (struct agent_profile){1, 0}, 0), ways);
    assert_int_equal(allocated, 0);
    throng_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_that_which_commands_made),
        cmocka_unit_test(a_class_that_was_rolled_back_may_be_defined_otherwise),
        cmocka_unit_test(points_stay_until_they_are_dropped_or_passed),
        cmocka_unit_test(a_point_of_another_world_is_refused),
        cmocka_unit_test(points_copy_neither_the_map_nor_unchanged_fields),
        cmocka_unit_test(a_restore_keeps_the_ground_that_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
