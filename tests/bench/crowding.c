// The worst tick of scenes that strain the journeys, each at its usual size and at ten times that. Work that
// follows its job has a ratio near 10. A tick includes its commands, but the first spawn is left out. An
// ordinary step is one in which the same units all march over open ground. Names pick scenes.
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>
#include <time.h>

struct trial {
    throng_world *world;
    int scale;  // 1 or 10
    float zoom; // of lengths: the root of that
    throng_unit_id *units;
    int unit_count;
    double tick_began, worst; // seconds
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

static void *allocate(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    must(block ? THRONG_OK : THRONG_OUT_OF_MEMORY);
    return block;
}

static void open_world(struct trial *trial, float side, int unit_count) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = (int)side;
    def.host.thread_count = 1;
    must(throng_create_world(&def, &trial->world));
    trial->units = allocate(trial->unit_count = unit_count, sizeof *trial->units);
}

static void run(struct trial *trial, int ticks) {
    for (; ticks > 0; ticks--) {
        must(throng_step(trial->world));
        double now = processor_seconds();
        trial->worst = now - trial->tick_began > trial->worst ? now - trial->tick_began : trial->worst;
        trial->tick_began = now;
    }
}

static void spawn(struct trial *trial, int first, int count, throng_area area) {
    throng_spawn_def def = throng_default_spawn_def();
    def.count = count;
    def.area = area;
    must(throng_spawn(trial->world, &def, trial->units + first));
}

// The units stand in a square at the middle of the map.
static void set_stage(struct trial *trial, float side, int unit_count, float square) {
    float margin = 0.5f * (side - square);
    open_world(trial, side, unit_count);
    spawn(trial, 0, unit_count, (throng_area){margin, margin, square, square});
    run(trial, 2);
    trial->worst = 0.0;
}

static void evict(struct trial *trial) {
    set_stage(trial, 256.0f * trial->zoom, 4000 * trial->scale, 75.0f * trial->zoom);
    int corner = (int)(109.5f * trial->zoom), side = (int)(37.0f * trial->zoom);
    must(throng_build(trial->world, (throng_rect){corner, corner, side, side}, NULL));
    run(trial, 8);
}

static void stack(struct trial *trial) {
    set_stage(trial, 256.0f * trial->zoom, 5000 * trial->scale, 200.0f * trial->zoom);
    throng_command command = {THRONG_COMMAND_TELEPORT, trial->unit_count, trial->units,
                              .vector = vec_scale(vec(128.0f, 128.0f), trial->zoom)};
    must(throng_apply(trial->world, &command, NULL));
    run(trial, 8);
}

static void gather(struct trial *trial) {
    set_stage(trial, 1024.0f * trial->zoom, 100000 * trial->scale, 476.0f * trial->zoom);
    must(throng_move(trial->world, trial->units, trial->unit_count,
                     vec_scale(vec(760.5f, 512.5f), trial->zoom)));
    run(trial, 16);
}

// In groups of so many, each to a goal of its own close by.
static void send_groups(struct trial *trial, int groups, int members) {
    const int pitch = 11, columns = 1 + (int)sqrtf((float)groups);
    open_world(trial, (float)(pitch * columns + pitch), groups * members);
    for (int pass = 0; pass < 2; pass++) {
        trial->worst = 0.0;
        for (int i = 0; i < groups; i++) {
            int x = i % columns * pitch, y = i / columns * pitch;
            if (pass == 0)
                spawn(trial, i * members, members,
                      (throng_area){(float)x + 2.0f, (float)y + 2.0f, 6.0f, 6.0f});
            else
                must(throng_move(trial->world, &trial->units[(size_t)i * (size_t)members], members,
                                 vec((float)x + 10.0f, (float)y + 5.0f)));
        }
        run(trial, pass == 0 ? 2 : 12);
    }
}

static void own_goals(struct trial *trial) {
    send_groups(trial, 10000 * trial->scale, 1);
}

static void squads(struct trial *trial) {
    send_groups(trial, 1000 * trial->scale, 20);
}

// The orders match speeds, and the group loses a unit.
static void queue(struct trial *trial) {
    set_stage(trial, 256.0f, 50, 12.0f);
    throng_command command = {THRONG_COMMAND_ORDER, trial->unit_count, trial->units,
                              .order = throng_default_order_def(THRONG_ORDER_MOVE)};
    command.order.queue = command.order.match_speed = true;
    command.order.formation = THRONG_FORMATION_KEEP;
    for (int i = 0; i < 1000 * trial->scale; i++) {
        command.order.to = vec((float)(20 + i * 37 % 200), (float)(20 + i * 91 % 200));
        must(throng_apply(trial->world, &command, NULL));
    }
    run(trial, 4);
    must(
        throng_apply(trial->world, &(throng_command){THRONG_COMMAND_REMOVE, 1, .units = trial->units}, NULL));
    run(trial, 4);
}

// Here the spawns are what is timed.
static void armies(struct trial *trial) {
    int count = 200 * trial->scale, columns = 1 + (int)sqrtf((float)count);
    open_world(trial, 30.0f * (float)columns, 250 * count);
    trial->tick_began = processor_seconds();
    for (int i = 0; i < count; i++) {
        int x = i % columns * 30, y = i / columns * 30;
        spawn(trial, 250 * i, 250, (throng_area){(float)x, (float)y, 26.0f, 26.0f});
    }
    run(trial, 2);
}

static void close_trial(struct trial *trial) {
    throng_destroy_world(trial->world);
    free(trial->units);
}

static double ordinary_step(int unit_count) {
    const int ticks = 16;
    float square = 1.5f * sqrtf((float)unit_count) + 2.0f, side = 2.0f * square + 64.0f;
    struct trial trial = {0};
    open_world(&trial, side, unit_count);
    spawn(&trial, 0, unit_count, (throng_area){0.0f, 0.0f, square, square});
    must(throng_move(trial.world, trial.units, unit_count, vec(side - 1.0f, side - 1.0f)));
    run(&trial, ticks);
    double began = processor_seconds();
    run(&trial, ticks);
    double seconds = processor_seconds() - began;
    close_trial(&trial);
    return seconds / ticks;
}

static struct trial play(void (*scene)(struct trial *), int scale) {
    struct trial trial = {.scale = scale, .zoom = sqrtf((float)scale)};
    scene(&trial);
    close_trial(&trial);
    return trial;
}

static bool is_picked(const char *name, int argc, char **argv) {
    bool picked = argc == 1;
    for (int i = 1; i < argc; i++)
        picked |= strcmp(argv[i], name) == 0;
    return picked;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*scene)(struct trial *);
    } scenes[] = {{"evict", evict},   {"stack", stack}, {"gather", gather}, {"own-goals", own_goals},
                  {"squads", squads}, {"queue", queue}, {"armies", armies}};
    printf("%-10s %8s %10s %13s %10s %8s\n", "scene", "units", "worst ms", "over ordinary", "x10 ms",
           "ratio");
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        if (!is_picked(scenes[i].name, argc, argv))
            continue;
        struct trial usual = play(scenes[i].scene, 1), great = play(scenes[i].scene, 10);
        printf("%-10s %8d %10.2f %13.1f %10.1f %8.1f\n", scenes[i].name, usual.unit_count, 1e3 * usual.worst,
               usual.worst / ordinary_step(usual.unit_count), 1e3 * great.worst, great.worst / usual.worst);
        fflush(stdout);
    }
    return 0;
}
