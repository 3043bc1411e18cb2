// The navmesh under edits: it equals a fresh one, changes little, does not grow and survives failures.
#include "test_ground.h"

#include "base/sort.h"
#include "support/terrains.h"

enum {
    MOST_BUILDINGS = 40
};

struct town {
    struct test_ground *ground;
    throng_building_id buildings[MOST_BUILDINGS]; // all zero for an empty lot
};

static void paint(struct test_ground *ground, throng_rect rect, uint8_t cost) {
    terrain_set_cost(ground->terrain, rect, cost);
    navmesh_invalidate(ground->mesh, rect);
}

static void build_or_demolish(struct town *town, uint64_t *seed) {
    struct terrain *terrain = town->ground->terrain;
    throng_building_id *lot = &town->buildings[random_below(seed, MOST_BUILDINGS)];
    throng_rect rect = random_rect(seed, terrain, 6);
    if (terrain_find_building(terrain, *lot, &rect))
        assert_ok(terrain_demolish(terrain, *lot));
    else
        assert_ok(terrain_build(terrain, rect, lot));
    navmesh_invalidate(town->ground->mesh, rect);
}

// Swaps free and blocked, so that walls change sides and cross their former selves.
static void invert(struct test_ground *ground, throng_rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            terrain_set_cost(ground->terrain, (throng_rect){x, y, 1, 1},
                             terrain_blocked(ground->terrain, x, y) ? 0 : THRONG_BLOCKED);
    navmesh_invalidate(ground->mesh, rect);
}

static void edit_at_random(struct town *town, uint64_t *seed) {
    int kind = random_below(seed, 10);
    if (kind == 0)
        invert(town->ground, random_rect(seed, town->ground->terrain, 12));
    else if (kind <= 2)
        paint(town->ground, random_rect(seed, town->ground->terrain, kind == 1 ? 30 : 4), 0);
    else
        build_or_demolish(town, seed);
}

static uint64_t with_point(uint64_t digest, throng_vec2 point) {
    return scramble(digest ^ (uint64_t)(point.y * 8192.0f + point.x));
}

static uint64_t shape_digest(const struct navmesh_triangle *triangle) {
    uint64_t digest = 0;
    for (int i = 0; i < 3; i++)
        digest = with_point(digest, triangle->corners[i]) + (triangle->neighbours[i] == NAVMESH_NONE);
    return digest;
}

// Of every triangle with the polygon that it is in, in any order.
static uint64_t mesh_digest(const struct navmesh *mesh) {
    uint64_t sum = 0;
    struct navmesh_triangle triangle;
    for (int index = 0; index < navmesh_triangle_limit(mesh); index++) {
        if (!navmesh_triangle(mesh, index, &triangle))
            continue;
        uint64_t digest = shape_digest(&triangle);
        int first = navmesh_first_side(mesh, triangle.polygon), side = first;
        do {
            digest = with_point(digest, navmesh_side(mesh, side).from);
            side = navmesh_side(mesh, side).next;
        } while (side != first);
        sum += digest;
    }
    return sum;
}

static void check_same_search(struct test_ground *edited, struct test_ground *fresh, uint64_t *seed) {
    const float radii[] = {0.0f, 0.5f, 0.9f};
    float radius = radii[random_below(seed, COUNT_OF(radii))];
    throng_vec2 from, to;
    if (!random_standing_place(seed, fresh->terrain, radius, &from) ||
        !random_standing_place(seed, fresh->terrain, radius, &to))
        return;
    bool found = test_ground_find(fresh, from, to, radius);
    assert_int_equal(test_ground_find(edited, from, to, radius), found);
    assert_int_equal(edited->expanded, fresh->expanded);
    if (!found)
        return;
    assert_int_equal(edited->path.count, fresh->path.count);
    assert_memory_equal(edited->path.items, fresh->path.items,
                        (size_t)fresh->path.count * sizeof(throng_vec2));
}

static void check_equals_fresh(struct test_ground *edited, uint64_t *seed) {
    require(navmesh_validate(edited->mesh));
    const struct terrain *terrain = edited->terrain;
    struct test_ground *fresh = test_ground_create(terrain->width, terrain->height, terrain->cost);
    assert_int_equal(mesh_digest(edited->mesh), mesh_digest(fresh->mesh));
    for (int i = 0; i < 4; i++)
        check_same_search(edited, fresh, seed);
    test_ground_destroy(fresh);
}

static void edited_equals_fresh(void **state) {
    (void)state;
    const int sides[] = {1, 3, 8, 20, 40, 64, 70};
    for (int map = 0; map < scaled_by_effort(2 * COUNT_OF(sides)); map++) {
        uint64_t seed = (uint64_t)map;
        struct town town = {.ground = test_ground_random(&seed, sides[map % COUNT_OF(sides)], 2)};
        for (int round = 0; round < 100; round++) {
            for (int edits = 1 + random_below(&seed, 3); edits > 0; edits--)
                edit_at_random(&town, &seed);
            test_ground_refresh(town.ground);
            check_equals_fresh(town.ground, &seed);
        }
        test_ground_destroy(town.ground);
    }
}

static int list_shapes(const struct navmesh *mesh, uint64_t *shapes, bool changed_too) {
    int count = 0;
    struct navmesh_triangle triangle;
    for (int index = 0; index < navmesh_triangle_limit(mesh); index++)
        if (navmesh_triangle(mesh, index, &triangle) && (changed_too || !triangle.changed))
            shapes[count++] = shape_digest(&triangle);
    sort_u64(shapes, count);
    return count;
}

static int count_missing(const uint64_t *shapes, int count, const uint64_t *among, int among_count) {
    int missing = 0;
    for (int i = 0, j = 0; i < count; i++) {
        while (j < among_count && among[j] < shapes[i])
            j++;
        missing += j == among_count || among[j] != shapes[i];
    }
    return missing;
}

static void an_edit_marks_what_it_changes_and_little_else(void **state) {
    (void)state;
    static uint64_t before[4096], after[4096], unmarked[4096];
    uint64_t seed = 5;
    struct town town = {.ground = test_ground_random(&seed, 96, 4)};
    int different = 0, marked = 0;
    for (int edit = 0; edit < 300; edit++) {
        require(navmesh_triangle_limit(town.ground->mesh) < COUNT_OF(before) / 2);
        int before_count = list_shapes(town.ground->mesh, before, true);
        build_or_demolish(&town, &seed);
        test_ground_refresh(town.ground);
        int after_count = list_shapes(town.ground->mesh, after, true);
        int unmarked_count = list_shapes(town.ground->mesh, unmarked, false);
        assert_int_equal(count_missing(unmarked, unmarked_count, before, before_count), 0);
        different += count_missing(after, after_count, before, before_count);
        marked += after_count - unmarked_count;
    }
    assert_between(marked, different, 1.25 * different);
    test_ground_destroy(town.ground);
}

// THRONG_TEST_EFFORT=50 makes this a million edits.
static void nothing_grows(void **state) {
    (void)state;
    uint64_t seed = 7;
    struct town town = {.ground = test_ground_random(&seed, 48, 3)};
    size_t early_bytes = 0;
    for (int edit = 0; edit < scaled_by_effort(20000); edit++) {
        build_or_demolish(&town, &seed);
        require(navmesh_refresh(town.ground->mesh));
        if (edit == 5000)
            early_bytes = town.ground->memory.bytes;
    }
    assert_int_equal(town.ground->memory.bytes, early_bytes);
    test_ground_refresh(town.ground);
    check_equals_fresh(town.ground, &seed);
    test_ground_destroy(town.ground);
}

// Builds, edits heavily and searches, and does again each call that runs out of memory.
static void work_through_failure(struct test_ground *ground, uint64_t *seed) {
    navmesh_destroy(ground->mesh);
    do
        ground->mesh = navmesh_create(ground->terrain);
    while (!ground->mesh);
    for (int round = 0; round < 4; round++) {
        // The second try follows more edits than the first knew of.
        if (!navmesh_refresh(ground->mesh))
            paint(ground, (throng_rect){3, 3, 9, 9}, 0);
        require(navmesh_refresh(ground->mesh) && navmesh_validate(ground->mesh));
        for (int i = 0; i < 60; i++)
            paint(ground, random_rect(seed, ground->terrain, 1), THRONG_BLOCKED);
    }
    paint(ground, (throng_rect){0, 0, 2, 2}, 0);
    paint(ground, (throng_rect){38, 38, 2, 2}, 0);
    require(navmesh_refresh(ground->mesh) || navmesh_refresh(ground->mesh));
    enum mesh_answer answer;
    do
        answer = polyanya_find(ground->search, ground->mesh, vec(1.0f, 1.0f), vec(39.0f, 39.0f), 0.5f,
                               &ground->path, &ground->expanded);
    while (answer == MESH_OUT_OF_MEMORY);
    assert_int_equal(answer, MESH_FOUND);
}

static void survives_each_failed_allocation(void **state) {
    (void)state;
    int failures = 0;
    for (bool failed = true; failed; failures++) {
        uint64_t seed = 11;
        atomic_int countdown = failures + 1;
        struct test_ground *ground = test_ground_create(40, 40, NULL);
        ground->memory.allocator =
            (throng_allocator){.allocate = allocate_until_countdown, .context = &countdown};
        work_through_failure(ground, &seed);
        failed = countdown <= 0;
        countdown = -1;
        test_ground_refresh(ground);
        check_equals_fresh(ground, &seed);
        test_ground_destroy(ground);
    }
    assert_true(failures > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_equals_fresh),
        cmocka_unit_test(an_edit_marks_what_it_changes_and_little_else),
        cmocka_unit_test(nothing_grows),
        cmocka_unit_test(survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
