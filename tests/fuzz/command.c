// Whatever decodes as a command of the present format encodes to the same bytes, and is safe to apply.
#include "fuzz/fuzz.h"

#include <string.h>

static const int MAP_SIDE = 24, MOST_SPAWNED = 200;

// Bytes that the fields of later formats add to a command.
static const size_t MOST_GROWTH = sizeof(throng_command);

static void apply_to_a_small_world(const throng_command *command) {
    throng_world_def def = throng_default_world_def();
    def.width = def.height = MAP_SIDE;
    def.host = fuzz_host();
    throng_world *world;
    insist(throng_create_world(&def, &world) == THRONG_OK);
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.count = 8;
    spawn.area = (throng_area){2.0f, 2.0f, 6.0f, 6.0f};
    insist(throng_spawn(world, &spawn, NULL) == THRONG_OK);
    insist(throng_build(world, (throng_rect){10, 4, 3, 12}, NULL) == THRONG_OK);
    uint64_t before = throng_hash(world);
    insist(throng_apply(world, command, NULL) == THRONG_OK || throng_hash(world) == before);
    for (int i = 0; i < 4; i++)
        throng_step(world);
    insist_sound(world);
    throng_destroy_world(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *storage = allocate(size, 1), *again = allocate(size + MOST_GROWTH, 1);
    throng_command command;
    if (throng_decode_command(data, size, &command, storage) == THRONG_OK) {
        size_t encoded_size;
        insist(throng_encode_command(&command, again, size + MOST_GROWTH, &encoded_size) == THRONG_OK);
        bool present_format = memcmp(again, data, sizeof(uint32_t)) == 0;
        insist(!present_format || (encoded_size == size && memcmp(again, data, size) == 0));
        if (command.kind != THRONG_COMMAND_SPAWN || command.spawn.count <= MOST_SPAWNED)
            apply_to_a_small_world(&command);
    }
    free(storage);
    free(again);
    return 0;
}
