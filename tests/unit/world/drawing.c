// Debug drawing, as a game's callbacks see it. What it looks like is tested on the viewer's pictures.
#include "arena.h"

#include "support/busy_world.h"

enum {
    LAST_OVERLAY = THRONG_OVERLAY_LINKS
};

struct tally {
    int shapes, largest_image;
    float leftmost_right_edge; // of any shape
    throng_vec2 last_disc;
};

static void count(struct tally *tally, float right_edge) {
    assert_true(isfinite(right_edge));
    tally->leftmost_right_edge =
        tally->shapes++ == 0 ? right_edge : min_float(tally->leftmost_right_edge, right_edge);
}

static void on_segment(void *tally, throng_vec2 from, throng_vec2 to, float width, uint32_t colour) {
    assert_true(width > 0.0f && colour >> 24 > 0);
    count(tally, max_float(from.x, to.x));
}

static void on_disc(void *tally, throng_vec2 centre, float radius, uint32_t colour) {
    assert_true(radius > 0.0f && colour >> 24 > 0);
    count(tally, centre.x + radius);
    ((struct tally *)tally)->last_disc = centre;
}

static void on_circle(void *tally, throng_vec2 centre, float radius, float width, uint32_t colour) {
    assert_true(width > 0.0f);
    on_disc(tally, centre, radius, colour);
}

static void on_triangle(void *tally, throng_vec2 a, throng_vec2 b, throng_vec2 c, uint32_t colour) {
    assert_true(colour >> 24 > 0);
    count(tally, max_float(a.x, max_float(b.x, c.x)));
}

static void on_area(void *tally, throng_area area, uint32_t colour) {
    assert_true(area.width >= 0.0f && area.height >= 0.0f && colour >> 24 > 0);
    count(tally, area.x + area.width);
}

static void on_image(void *context, throng_area area, const uint32_t *colours, int32_t width,
                     int32_t height) {
    struct tally *tally = context;
    bool shows = false;
    for (int i = 0; i < width * height; i++)
        shows |= colours[i] >> 24 > 0;
    if (shows)
        count(tally, area.x + area.width);
    tally->largest_image = max_int(tally->largest_image, width * height);
}

static throng_debug_draw tallying(struct tally *tally, uint32_t overlays) {
    throng_debug_draw draw = throng_default_debug_draw();
    *tally = (struct tally){0};
    draw.draw_segment = on_segment;
    draw.draw_circle = on_circle;
    draw.draw_disc = on_disc;
    draw.draw_triangle = on_triangle;
    draw.draw_area = on_area;
    draw.draw_image = on_image;
    draw.context = tally;
    draw.overlays = overlays;
    return draw;
}

static void play(throng_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(busy_commands(world, 200));
        assert_ok(throng_step(world));
    }
}

static throng_world *open_busy(const throng_host *host, int ticks) {
    throng_world *world;
    assert_ok(busy_create(host, 5, &world));
    play(world, ticks);
    return world;
}

static const throng_host ONE_THREAD = {.thread_count = 1};

static void every_overlay_draws_and_none_changes_the_game(void **state) {
    (void)state;
    throng_world *watched = open_busy(&ONE_THREAD, 0), *unseen = open_busy(&ONE_THREAD, 300);
    uint32_t seen = 0;
    for (int round = 0; round < 30; round++) {
        play(watched, 10);
        for (uint32_t overlay = 1; overlay <= LAST_OVERLAY; overlay *= 2) {
            struct tally tally;
            throng_debug_draw draw = tallying(&tally, overlay);
            assert_ok(throng_draw_debug(watched, &draw));
            seen |= tally.shapes > 0 ? overlay : 0;
        }
    }
    assert_int_equal(seen, 2 * LAST_OVERLAY - 1);
    assert_int_equal(throng_hash(watched), throng_hash(unseen));
    throng_destroy_world(watched);
    throng_destroy_world(unseen);
}

static void the_clip_and_the_zoom_bound_the_work(void **state) {
    (void)state;
    throng_world *world = open_busy(&ONE_THREAD, 60);
    struct tally whole, part;
    throng_debug_draw draw = tallying(&whole, UINT32_MAX);
    assert_ok(throng_draw_debug(world, &draw));
    draw = tallying(&part, UINT32_MAX);
    draw.clip = (throng_area){60, 0, 30, BUSY_SIDE};
    assert_ok(throng_draw_debug(world, &draw));
    assert_between(part.shapes, 1, whole.shapes - 1);
    assert_true(whole.leftmost_right_edge < 10.0f && part.leftmost_right_edge > 59.5f);

    draw = tallying(&part, THRONG_OVERLAY_CLEARANCE);
    draw.zoom = 0.25f;
    assert_ok(throng_draw_debug(world, &draw));
    assert_int_equal(part.largest_image, BUSY_SIDE / 4 * (BUSY_SIDE / 4));

    static const float zooms[] = {0.001f, 1.0f, 10000.0f}, far_off[] = {-1e8f, -500.0f, 500.0f, 1e8f};
    for (int i = 0; i < COUNT_OF(zooms) * COUNT_OF(far_off); i++) {
        draw = tallying(&part, UINT32_MAX);
        draw.zoom = zooms[i % COUNT_OF(zooms)];
        draw.clip = (throng_area){far_off[i / COUNT_OF(zooms)], 0, 50, 50};
        assert_ok(throng_draw_debug(world, &draw));
        assert_true(part.shapes == 0 || draw.zoom < 1.0f);
    }
    throng_destroy_world(world);
}

static void the_chosen_unit_says_which_field_is_shown(void **state) {
    (void)state;
    struct arena *arena = arena_open(64, 64, 0);
    struct squad many = arena_spawn(arena, SOLDIER, 30, AREA(2, 2, 10, 10));
    struct squad few = arena_spawn(arena, SOLDIER, 10, AREA(2, 50, 10, 10));
    arena_build(arena, 30, 4, 2, 56);
    arena_move(arena, many, 55.0f, 10.0f);
    arena_move(arena, few, 55.0f, 50.0f);
    arena_run(arena, 10);
    const throng_unit_id subjects[] = {few.units[0], {0, 0}, {few.units[0].index, 99}};
    for (int i = 0; i < COUNT_OF(subjects); i++) {
        struct tally tally;
        throng_debug_draw draw = tallying(&tally, THRONG_OVERLAY_FLOW);
        draw.unit = subjects[i];
        assert_ok(throng_draw_debug(arena->world, &draw));
        assert_near(tally.last_disc.y, i == 0 ? 50.0 : 10.0, 1.0); // the goal
    }
    arena_close(arena);
}

// A lake in the east for class 1, and further east a deck, which is all that there is of level 1.
static void the_walker_says_whose_ground_is_shown(void **state) {
    (void)state;
    struct arena *arena = arena_open(96, 64, 0);
    throng_command commands[] = {
        throng_default_command(THRONG_COMMAND_SET_CLASS),
        {THRONG_COMMAND_SET_SURFACE, .paint = {{40, 8, 20, 20}, .value = 1}},
        {THRONG_COMMAND_ADD_DECK, .add_deck = {{70, 8, 20, 20}, .level = 1}},
    };
    commands[0].movement_class.costs[0] = THRONG_BLOCKED;
    commands[0].movement_class.costs[1] = 0;
    for (int i = 0; i < COUNT_OF(commands); i++)
        assert_ok(throng_apply(arena->world, &commands[i], NULL));
    const throng_walker walkers[] = {{0}, {.movement_class = 1}, {.from_level = 1}};
    const float wests[] = {0, 40, 70};
    for (int i = 0; i < COUNT_OF(walkers); i++) {
        struct tally tally;
        throng_debug_draw draw = tallying(&tally, THRONG_OVERLAY_MESH);
        draw.walker = walkers[i];
        assert_ok(throng_draw_debug(arena->world, &draw));
        assert_near(tally.leftmost_right_edge, wests[i], 0.01);
        draw = tallying(&tally, THRONG_OVERLAY_CHUNKS);
        draw.draw_area = NULL;
        draw.walker = walkers[i];
        assert_ok(throng_draw_debug(arena->world, &draw));
        assert_between(tally.leftmost_right_edge, wests[i] + 1.0f, wests[i] + 17.0f); // the first portal
    }
    arena_close(arena);
}

static void null_callbacks_are_skipped_and_bad_values_refused(void **state) {
    (void)state;
    throng_world *world = open_busy(&ONE_THREAD, 60);
    throng_debug_draw good = throng_default_debug_draw(), bad[10];
    good.overlays = UINT32_MAX;
    assert_ok(throng_draw_debug(world, &good));
    struct tally tally;
    for (int i = 0; i < COUNT_OF(bad); i++)
        bad[i] = tallying(&tally, UINT32_MAX);
    bad[0].zoom = 0.0f;
    bad[1].zoom = NAN;
    bad[2].clip.x = INFINITY;
    bad[3].clip.height = -1.0f;
    bad[4].blend = 1.5f;
    bad[5].reserved[COUNT_OF(good.reserved) - 1] = 1;
    bad[6].reserved_pointers[0] = world;
    bad[7].walker.movement_class = THRONG_MAX_CLASSES - 1;
    bad[8].walker.team = THRONG_MAX_TEAMS;
    bad[9].walker.from_level = THRONG_MAX_LEVELS;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(throng_draw_debug(world, &bad[i]), THRONG_INVALID_ARGUMENT);
    assert_int_equal(throng_draw_debug(NULL, &good), THRONG_INVALID_ARGUMENT);
    assert_int_equal(throng_draw_debug(world, NULL), THRONG_INVALID_ARGUMENT);
    assert_int_equal(tally.shapes, 0);
    throng_destroy_world(world);
}

struct budget {
    long calls_left, bytes; // the call that takes `calls_left` to zero fails
};

static void *allocate(void *context, size_t size) {
    struct budget *budget = context;
    if (--budget->calls_left == 0)
        return NULL;
    budget->bytes += (long)size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((struct budget *)context)->bytes -= (long)size;
    free(block);
}

static void each_failed_allocation_is_reported_and_none_is_kept(void **state) {
    (void)state;
    struct budget budget = {0};
    throng_world *world = open_busy(&(throng_host){{allocate, release, &budget}, .thread_count = 1}, 100);
    struct tally tally;
    throng_debug_draw draw = tallying(&tally, UINT32_MAX);
    assert_ok(throng_draw_debug(world, &draw)); // builds what the ground derives, which is kept
    long kept = budget.bytes, failing = 0;
    while (budget.calls_left <= 0) {
        budget.calls_left = ++failing;
        throng_result result = throng_draw_debug(world, &draw);
        assert_int_equal(result, budget.calls_left > 0 ? THRONG_OK : THRONG_OUT_OF_MEMORY);
        assert_int_equal(budget.bytes, kept);
    }
    assert_true(failing > 8);
    throng_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_overlay_draws_and_none_changes_the_game),
        cmocka_unit_test(the_clip_and_the_zoom_bound_the_work),
        cmocka_unit_test(the_chosen_unit_says_which_field_is_shown),
        cmocka_unit_test(the_walker_says_whose_ground_is_shown),
        cmocka_unit_test(null_callbacks_are_skipped_and_bad_values_refused),
        cmocka_unit_test(each_failed_allocation_is_reported_and_none_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
