// What each binding's march is measured against. For each line of input it steps so many ticks on one thread,
// reading every unit as a game's frame would, and answers with its CPU seconds so far. At the end it prints
// the hash.
//
//     bench_march SNAPSHOT
//
// The file is written first, and holds 10,000 units that have just been sent across open ground.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>
#include <time.h>

enum {
    UNITS = 10000,
    SIDE = 512,
    SNAPSHOT_ROOM = 1 << 24
};

static throng_unit_id ids[UNITS];
static throng_vec2 positions[UNITS], previous[UNITS];

static void require(bool holds) {
    if (!holds) {
        fputs("bench_march SNAPSHOT failed\n", stderr);
        exit(1);
    }
}

// Gives a world that was made from the file's bytes, as the bindings' are.
static throng_world *write_march(const char *path) {
    static uint8_t bytes[SNAPSHOT_ROOM];
    throng_world_def def = throng_default_world_def();
    def.width = def.height = SIDE;
    def.host.thread_count = 1;
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = UNITS;
    spawn.area = (throng_area){8, 8, 150, 150};
    throng_world *world;
    size_t size;
    require(throng_create_world(&def, &world) == THRONG_OK && throng_spawn(world, &spawn, ids) == THRONG_OK);
    require(throng_move(world, ids, UNITS, (throng_vec2){420, 300}) == THRONG_OK);
    require(throng_snapshot(world, bytes, sizeof bytes, &size) == THRONG_OK);
    throng_destroy_world(world);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    require(throng_create_world_from_snapshot(&def.host, bytes, size, &world) == THRONG_OK);
    return world;
}

static void play(throng_world *world, const char *ticks) {
    throng_unit_arrays arrays = {UNITS, .ids = ids, .positions = positions, .previous = previous};
    for (long left = strtol(ticks, NULL, 10); left > 0; left--)
        require(throng_step(world) == THRONG_OK && throng_read_units(world, &arrays) == UNITS);
}

int main(int count, char **arguments) {
    require(count == 2);
    throng_world *world = write_march(arguments[1]);
    for (char line[32]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        play(world, line);
        printf("%f\n", (double)clock() / CLOCKS_PER_SEC);
    }
    printf("%" PRIu64 "\n", throng_hash(world));
    throng_destroy_world(world);
    return 0;
}
