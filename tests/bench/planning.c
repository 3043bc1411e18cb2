// The worst tick of scenes that strain planning, each at its usual size and at ten times that. Work that
// keeps to a budget has a ratio near 1, and work that follows its job at most 10. Names pick scenes.
#include "support/mazes.h"

#include <stdio.h>
#include <throng/throng.h>
#include <time.h>

enum {
    WORK_OF_WALKING = 16 // the most that a tick spends on the interiors of the chunks that units come to
};

struct trial {
    throng_world *world;
    int scale; // 1 or 10
    int side;
    uint64_t rolls;
    throng_unit_id *units;
    int unit_count;
    double worst; // seconds
    throng_phase phase;
    int busy_ticks; // until the last with more work than WORK_OF_WALKING
};

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void must(throng_result result) {
    if (result == THRONG_OK)
        return;
    fprintf(stderr, "%s\n", throng_result_message(result));
    exit(1);
}

static int roll(struct trial *trial, int sides) {
    return (int)(scramble(++trial->rolls) % (uint64_t)sides);
}

// Takes over the costs.
static void open_world(struct trial *trial, int side, uint8_t *costs) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = trial->side = side;
    def.costs = costs;
    def.host.thread_count = 1;
    def.host.clock = processor_seconds;
    must(throng_create_world(&def, &trial->world));
    free(costs);
}

static void spawn(struct trial *trial, int count, throng_area area) {
    throng_spawn_def def = throng_default_spawn_def();
    def.count = trial->unit_count = count;
    def.area = area;
    trial->units = malloc((size_t)count * sizeof *trial->units);
    must(trial->units ? throng_spawn(trial->world, &def, trial->units) : THRONG_OUT_OF_MEMORY);
}

static void send_to_far_corner(struct trial *trial) {
    float far = (float)trial->side - 4.5f;
    must(throng_move(trial->world, trial->units, trial->unit_count, vec(far, far)));
}

static void send_each_into(struct trial *trial, throng_rect goals) {
    for (int i = 0; i < trial->unit_count; i++) {
        int x = goals.x + roll(trial, goals.width), y = goals.y + roll(trial, goals.height);
        must(throng_move(trial->world, &trial->units[i], 1, vec((float)x + 0.5f, (float)y + 0.5f)));
    }
}

static uint64_t planning_done(const throng_world_stats *stats) {
    return stats->chunk_solves + stats->path_searches;
}

// Only the last run of a scene counts.
static void run(struct trial *trial, int ticks) {
    trial->worst = trial->busy_ticks = 0;
    for (int tick = 0; tick < ticks; tick++) {
        throng_world_stats before = throng_get_world_stats(trial->world);
        double start = processor_seconds();
        must(throng_step(trial->world));
        double seconds = processor_seconds() - start;
        throng_world_stats stats = throng_get_world_stats(trial->world);
        if (planning_done(&stats) > planning_done(&before) + WORK_OF_WALKING)
            trial->busy_ticks = tick + 1;
        for (throng_phase phase = 0; seconds > trial->worst && phase < THRONG_PHASE_COUNT; phase++)
            if (stats.phase_seconds[phase] > stats.phase_seconds[trial->phase])
                trial->phase = phase;
        trial->worst = seconds > trial->worst ? seconds : trial->worst;
    }
}

// The side of a map with `scale` times the area.
static int scaled_side(const struct trial *trial, int side) {
    return min_int((int)((float)side * sqrtf((float)trial->scale)) / MAZE_PITCH * MAZE_PITCH,
                   THRONG_MAX_MAP_SIDE);
}

// A far building rises while four long searches are under way.
static void interrupted_search(struct trial *trial) {
    int side = scaled_side(trial, 512);
    open_world(trial, side, make_scatter(side, 10, 1));
    spawn(trial, 4, (throng_area){0.0f, 0.0f, 8.0f, 8.0f});
    send_to_far_corner(trial);
    run(trial, 2);
    must(throng_build(trial->world, (throng_rect){side - 12, 3, 1, 1}, NULL));
    run(trial, 200);
}

static void enter_maze(struct trial *trial) {
    int side = scaled_side(trial, 1296);
    open_world(trial, side, make_maze(side, 1));
    spawn(trial, 20, (throng_area){0.0f, 0.0f, 7.0f, 7.0f});
    send_to_far_corner(trial);
}

static void field_in_maze(struct trial *trial) {
    enter_maze(trial);
    run(trial, 1000);
}

static void link_in_maze(struct trial *trial) {
    enter_maze(trial);
    throng_command command = throng_default_command(THRONG_COMMAND_ADD_LINK);
    command.add_link.from = vec(3.5f, 19.5f);
    command.add_link.to = vec(3.5f, 27.5f);
    must(throng_apply(trial->world, &command, NULL));
    run(trial, 1000);
}

// 1,000 wall pieces rise in one tick among 2,000 walkers.
static void walls_among_walkers(struct trial *trial) {
    int side = scaled_side(trial, 512);
    open_world(trial, side, make_scatter(side, 400, 1));
    spawn(trial, 2000 * trial->scale, (throng_area){0.0f, 0.0f, (float)side, (float)side});
    send_each_into(trial, (throng_rect){0, 0, side, side});
    do
        run(trial, 10);
    while (throng_get_world_stats(trial->world).waiting_paths > 0);
    for (int wall = 0; wall < 50 * trial->scale; wall++) {
        int x = roll(trial, side - 20), y = roll(trial, side - 20);
        for (int i = 0; i < 20; i++)
            must(
                throng_build(trial->world, (throng_rect){x + wall % 2 * i, y + !(wall % 2) * i, 1, 1}, NULL));
    }
    run(trial, 5);
}

// 2,000 units are each sent to a place beyond a wall that parts the map, in the middle of its chunks.
static void unreachable_goals(struct trial *trial) {
    int side = scaled_side(trial, 1024);
    open_world(trial, side, NULL);
    must(throng_build(trial->world, (throng_rect){side / 64 * 16 + 8, 0, 2, side}, NULL));
    spawn(trial, 2000 * trial->scale, (throng_area){0.0f, 0.0f, 0.125f * (float)side, (float)side});
    run(trial, 2);
    send_each_into(trial, (throng_rect){side / 2, 0, side / 2, side});
    run(trial, 20);
}

static void demolition_after_them(struct trial *trial) {
    unreachable_goals(trial);
    throng_building_id hut;
    must(throng_build(trial->world, (throng_rect){trial->side - 8, 8, 3, 3}, &hut));
    run(trial, 1);
    must(throng_demolish(trial->world, hut));
    run(trial, 2);
}

// A lane along two sides of the map, while a group crosses it.
static void new_lane(struct trial *trial) {
    int side = scaled_side(trial, 1296);
    open_world(trial, side, make_scatter(side, 2000, 1));
    spawn(trial, 200, (throng_area){0.0f, 0.0f, 30.0f, 30.0f});
    send_to_far_corner(trial);
    run(trial, 100);
    float far = (float)side - 20.0f;
    throng_command command = throng_default_command(THRONG_COMMAND_SET_LANE);
    command.lane = (throng_lane_def){(throng_vec2[]){{20.0f, 20.0f}, {far, 20.0f}, {far, far}}, 3, 16.0f,
                                     .multiplier = 0.02f};
    must(throng_apply(trial->world, &command, NULL));
    run(trial, 1000);
}

static const struct {
    const char *name;
    void (*play)(struct trial *trial);
} SCENES[] = {
    {"interrupt", interrupted_search},
    {"maze", field_in_maze},
    {"link", link_in_maze},
    {"walls", walls_among_walkers},
    {"unreachable", unreachable_goals},
    {"demolition", demolition_after_them},
    {"lane", new_lane},
};

static double measure(int scene, int scale) {
    struct trial trial = {.scale = scale};
    SCENES[scene].play(&trial);
    printf(" %9.1f %-8s %5d", 1e3 * trial.worst, throng_phase_name(trial.phase), trial.busy_ticks);
    throng_destroy_world(trial.world);
    free(trial.units);
    return trial.worst;
}

int main(int argc, char **argv) {
    printf("%-12s %9s %-8s %5s %9s %-8s %5s %6s\n", "scene", "usual, ms", "mostly", "ticks", "x10, ms",
           "mostly", "ticks", "ratio");
    for (int scene = 0; scene < COUNT_OF(SCENES); scene++) {
        bool named = argc == 1;
        for (int i = 1; i < argc; i++)
            named |= strcmp(argv[i], SCENES[scene].name) == 0;
        if (!named)
            continue;
        printf("%-12s", SCENES[scene].name);
        double usual = measure(scene, 1);
        printf(" %6.1f\n", measure(scene, 10) / usual);
        fflush(stdout);
    }
    return 0;
}
