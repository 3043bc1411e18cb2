// Plays a world with every kind of command, writes them down for the bindings to play again, and prints the
// hash that they must reach.
//
//     bindings_record FILE
//
// The file is a row of records, each a 32-bit length and so many bytes: first a snapshot, and then an encoded
// command, or no bytes for a step.
#include "support/busy_world.h"
#include "support/dice.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 300,
    POPULATION = 300,
    DICE_COMMANDS = 3, // for each tick
    MOST_BYTES = 1 << 20
};

struct tape {
    FILE *file;
    uint8_t bytes[MOST_BYTES];
};

static void require(bool holds, const char *fault) {
    if (!holds) {
        fprintf(stderr, "%s\n", fault);
        exit(1);
    }
}

static void write_record(struct tape *tape, size_t size) {
    uint32_t length = (uint32_t)size;
    fwrite(&length, sizeof length, 1, tape->file);
    fwrite(tape->bytes, 1, size, tape->file);
}

static void write_command(void *context, const throng_command *command) {
    struct tape *tape = context;
    size_t size;
    require(throng_encode_command(command, tape->bytes, MOST_BYTES, &size) == THRONG_OK, "cannot encode");
    write_record(tape, size);
}

// Those that the world refuses are not observed, and so not written.
static void apply_commands(throng_world *world, int tick) {
    uint8_t noise[1024];
    dice_fill(noise, sizeof noise, (uint64_t)tick);
    struct dice dice = {noise, .left = sizeof noise};
    require(busy_commands(world, POPULATION) == THRONG_OK, "out of memory");
    for (int i = 0; i < DICE_COMMANDS; i++) {
        throng_command command = dice_command(&dice, world);
        throng_apply(world, &command, NULL);
    }
}

int main(int count, char **arguments) {
    static struct tape tape;
    require(count == 2, "usage: bindings_record FILE");
    tape.file = fopen(arguments[1], "wb");
    require(tape.file, "cannot write the file");
    throng_host host = throng_default_host();
    throng_world *world;
    size_t size;
    require(busy_create(&host, 3, &world) == THRONG_OK, "cannot make the world");
    require(throng_snapshot(world, tape.bytes, MOST_BYTES, &size) == THRONG_OK, "cannot take the snapshot");
    write_record(&tape, size);
    throng_observe_commands(world, write_command, &tape);
    for (int tick = 0; tick < TICKS; tick++) {
        apply_commands(world, tick);
        require(throng_step(world) == THRONG_OK, "out of memory");
        write_record(&tape, 0);
    }
    printf("%" PRIu64 "\n", throng_hash(world));
    throng_destroy_world(world);
    require(!ferror(tape.file) && fclose(tape.file) == 0, "cannot write the file");
    return 0;
}
