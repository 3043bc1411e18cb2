// What rolling back costs, as ratios of CPU times taken in one run. Each scene keeps a restore point on every
// tick, and often goes back eight. Exits with 1 if a target is missed.
//
// Keep     keeping a point and dropping an old one, against the step before it
// Go back  going back, against the eight steps that it undoes
// Replay   those steps the second time, against the first: nothing has been left for them to pay
// Restore  throng_restore across one building, and that against building a world from the same bytes
//
// The first three are medians, so a few dear ticks of planning cannot flatter them.
//
// Usage: bench_rollback [--map FILE] [SCENE...]. The file stands in for the generated map of 1024 by 1024.
#include "base/maths.h"
#include "engine/maps/map.h"
#include "support/mazes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>
#include <time.h>

enum {
    BACK = 8,
    WARM_UP = 40, // ticks
    ROUNDS = 9,
    TICKS = WARM_UP + ROUNDS * BACK,
    REAL_SIDE = 1024,
    BUILDING_SIDE = 4,
    BUILDING_TICKS = 30,
    FEW_UNITS = 500,
    RESTORES = 3,
};

struct scene {
    const char *name;
    int side, armies, army_size;
    int order_every, build_every; // ticks, or 0 for never
    int idle_armies;
    bool fights;
    bool maze; // the first route is still being searched for
};

static const struct scene SCENES[] = {
    {"squad-128", 128, 1, .army_size = 10},
    {"squad-4096", 4096, 1, .army_size = 10},
    {"squad-4096-built", 4096, 1, 10, .build_every = BACK},
    {"maze-4096", 4096, 1, 10, .maze = true},
    {"skirmish", REAL_SIDE, 10, .army_size = 50},
    {"skirmish-built", REAL_SIDE, 10, 50, .build_every = BACK},
    {"skirmish-4096", 4096, 10, .army_size = 50},
    {"skirmish-4096-built", 4096, 10, 50, .build_every = BACK},
    {"errands-2k", REAL_SIDE, 2000, .army_size = 1},
    {"march-10k", REAL_SIDE, 40, .army_size = 250},
    {"battle-2k", 256, 8, 250, .fights = true},
    {"war-50k", REAL_SIDE, 200, 250, 1, .build_every = 2},
    {"war-50k-4096", 4096, 200, 250, 1, .build_every = 2},
    {"idle-10k", REAL_SIDE, 40, 250, .idle_armies = 36},
    {"asleep-10k", REAL_SIDE, 40, 250, .idle_armies = 39},
};

struct game {
    const struct scene *scene;
    struct map map;
    throng_world *world;
    throng_unit_id *units;
    throng_building_id buildings[TICKS]; // by the tick on which each rose
    throng_restore_point points[TICKS + 1];
};

struct figures {
    double steps[ROUNDS * BACK];                                          // seconds
    double keeping[ROUNDS * BACK], going_back[ROUNDS], replaying[ROUNDS]; // ratios
    double restoring, rebuilding;                                         // seconds
};

static void must(bool condition, const char *problem) {
    if (condition)
        return;
    fprintf(stderr, "%s\n", problem);
    exit(2);
}

static void check(throng_result result) {
    must(result == THRONG_OK, throng_result_message(result));
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// Less what it takes to read the clock, which a tiny world's step would feel.
static double since(double start) {
    double end = now();
    return end - start - (now() - end);
}

static bool is_free(const struct map *map, throng_rect rect) {
    for (int i = 0; i < rect.width * rect.height; i++)
        if (map->costs[(rect.y + i / rect.width) * map->width + rect.x + i % rect.width] == THRONG_BLOCKED)
            return false;
    return true;
}

static throng_rect free_square(const struct map *map, int side, uint64_t *seed) {
    for (;;) {
        *seed = scramble(*seed + 1);
        throng_rect rect = {(int)(*seed % (uint64_t)(map->width - side)),
                            (int)((*seed >> 32) % (uint64_t)(map->height - side)), side, side};
        if (is_free(map, rect))
            return rect;
    }
}

static void send(struct game *game, int army, uint64_t seed) {
    const struct scene *scene = game->scene;
    throng_rect goal = free_square(&game->map, 2, &(uint64_t){scene->fights ? 0 : seed});
    check((scene->fights ? throng_attack_move
                         : throng_move)(game->world, game->units + army * scene->army_size, scene->army_size,
                                        vec((float)goal.x + 1.0f, (float)goal.y + 1.0f)));
}

static void raise_armies(struct game *game) {
    const struct scene *scene = game->scene;
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = scene->army_size;
    spawn.unit.range = scene->fights ? 1.0f : 0.0f;
    game->units = calloc((size_t)scene->armies, (size_t)scene->army_size * sizeof *game->units);
    must(game->units != NULL, "out of memory");
    uint64_t seed = 1;
    for (int army = 0; army < scene->armies; army++) {
        spawn.unit.team = scene->fights ? army % 2 : 0;
        do
            spawn.area =
                area_of_rect(free_square(&game->map, 2 + (int)(1.5f * sqrtf((float)spawn.count)), &seed));
        while (throng_spawn(game->world, &spawn, game->units + army * scene->army_size) != THRONG_OK);
        if (army < scene->armies - scene->idle_armies)
            send(game, army, seed);
    }
}

// Quiet steps are the cheapest, and so the hardest to match.
static void finish_planning(throng_world *world) {
    throng_world_stats before, after = throng_get_world_stats(world);
    do {
        before = after;
        check(throng_step(world));
        after = throng_get_world_stats(world);
    } while (after.waiting_paths > 0 || after.chunk_solves > before.chunk_solves);
}

static void open_game(struct game *game, const char *map_file) {
    struct input_error error = {0};
    if (map_file && game->scene->side == REAL_SIDE)
        map_load(&game->map, map_file, NULL, &error);
    else
        must(map_generate(&game->map, game->scene->side, game->scene->side, 1), "out of memory");
    must(!input_failed(&error), error.message);
    map_wall_off_surfaces(&game->map);
    if (game->scene->maze) {
        uint8_t *maze = make_maze(game->map.width, 1);
        memcpy(game->map.costs, maze, (size_t)game->map.width * (size_t)game->map.height);
        free(maze);
    }
    throng_world_def def = throng_default_world_def();
    def.width = game->map.width;
    def.height = game->map.height;
    def.costs = game->map.costs;
    def.host.thread_count = 1;
    check(throng_create_world(&def, &game->world));
    raise_armies(game);
    if (game->scene->order_every == 0 && !game->scene->maze)
        finish_planning(game->world);
}

// Its commands follow from the tick alone. Gives the seconds.
static double play(struct game *game, int tick) {
    const struct scene *scene = game->scene;
    uint64_t seed = scramble((uint64_t)tick);
    throng_rect site = free_square(&game->map, BUILDING_SIDE, &seed);
    double start = now();
    if (scene->order_every && tick % scene->order_every == 0)
        send(game, tick / scene->order_every % (scene->armies - scene->idle_armies), seed);
    if (scene->build_every && tick % scene->build_every == 0)
        check(throng_build(game->world, site, &game->buildings[tick]));
    if (tick >= BUILDING_TICKS && game->buildings[tick - BUILDING_TICKS].generation != 0)
        check(throng_demolish(game->world, game->buildings[tick - BUILDING_TICKS]));
    check(throng_step(game->world));
    return since(start);
}

// The point before a tick. The one that is too old to go back to is dropped, if it has not been.
static double keep(struct game *game, int tick) {
    double start = now();
    check(throng_keep_restore_point(game->world, &game->points[tick]));
    throng_drop_restore_point(game->world, game->points[tick - BACK - 1]);
    return since(start);
}

// Plays eight ticks, goes back, and plays them again.
static void time_round(struct game *game, int round, struct figures *figures) {
    int first = WARM_UP + round * BACK;
    double steps = 0.0, replays = 0.0;
    for (int tick = first; tick < first + BACK; tick++) {
        steps += figures->steps[tick - WARM_UP] = play(game, tick);
        figures->keeping[tick - WARM_UP] = keep(game, tick + 1) / figures->steps[tick - WARM_UP];
    }
    uint64_t hash = throng_hash(game->world);
    double start = now();
    check(throng_roll_back(game->world, game->points[first]));
    figures->going_back[round] = since(start) / steps;
    for (int tick = first; tick < first + BACK; tick++) {
        replays += play(game, tick);
        keep(game, tick + 1);
    }
    figures->replaying[round] = replays / steps;
    must(throng_hash(game->world) == hash, "the same ticks gave another hash");
}

static void time_points(struct game *game, struct figures *figures) {
    for (int tick = 0; tick < WARM_UP; tick++) {
        play(game, tick);
        if (tick >= WARM_UP - 2 * BACK)
            keep(game, tick + 1);
    }
    for (int round = 0; round < ROUNDS; round++)
        time_round(game, round, figures);
}

// A snapshot from before one building, against making a new world of it.
static void time_snapshots(struct game *game, struct figures *figures) {
    size_t size;
    throng_snapshot(game->world, NULL, 0, &size);
    void *bytes = malloc(size);
    check(throng_snapshot(game->world, bytes, size, &size));
    for (uint64_t seed = 0, round = 0; round < RESTORES; round++) {
        check(throng_build(game->world, free_square(&game->map, BUILDING_SIDE, &seed), NULL));
        check(throng_step(game->world));
        double start = now();
        check(throng_restore(game->world, bytes, size));
        figures->restoring += since(start) / RESTORES;
    }
    throng_world *fresh;
    double start = now();
    check(throng_create_world_from_snapshot(&(throng_host){.thread_count = 1}, bytes, size, &fresh));
    figures->rebuilding = since(start);
    throng_destroy_world(fresh);
    free(bytes);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

// Units that sleep cost a step next to nothing, but are copied like the rest: their scenes show that limit. A
// restore is judged where the map is most of the snapshot.
static bool run(const struct scene *scene, const char *map_file) {
    struct game game = {.scene = scene};
    struct figures figures = {0};
    open_game(&game, map_file);
    time_points(&game, &figures);
    time_snapshots(&game, &figures);
    double keeping = median(figures.keeping, ROUNDS * BACK), going_back = median(figures.going_back, ROUNDS);
    double restoring = figures.restoring / figures.rebuilding;
    bool mostly_map = scene->side >= REAL_SIDE && scene->armies * scene->army_size <= FEW_UNITS;
    bool met = (scene->idle_armies > 0 || (keeping <= 1.0 && going_back <= 1.0)) &&
               (!mostly_map || restoring <= 0.1);
    printf("%-20s %9.1f %8.2f %8.2f %8.2f %11.2f %9.3f %s\n", scene->name,
           1e6 * median(figures.steps, ROUNDS * BACK), keeping, going_back, median(figures.replaying, ROUNDS),
           1e3 * figures.restoring, restoring, met ? "" : "MISSED");
    fflush(stdout);
    throng_destroy_world(game.world);
    map_free(&game.map);
    free(game.units);
    return met;
}

int main(int count, char **arguments) {
    const char *map_file = count > 2 && strcmp(arguments[1], "--map") == 0 ? arguments[2] : NULL;
    int first_name = map_file ? 3 : 1;
    bool met = true;
    printf("%-20s %9s %8s %8s %8s %11s %9s\n", "Scene", "Step, us", "Keep", "Go back", "Replay",
           "Restore, ms", "Of fresh");
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        bool named = count == first_name;
        for (int name = first_name; name < count; name++)
            named |= strcmp(arguments[name], SCENES[i].name) == 0;
        met &= !named || run(&SCENES[i], map_file);
    }
    return !met;
}
