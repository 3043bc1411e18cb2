// Any run of commands and steps keeps the validators quiet. A command that fails changes nothing, and a
// copy restored from a snapshot keeps step with the world.
#include "fuzz/fuzz.h"
#include "support/dice.h"

static const int LONGEST_SIDE = 48, MOST_TICKS = 120, MOST_STEPS_AT_ONCE = 8;

static throng_world *copy_of(const throng_world *world) {
    size_t size = 0;
    throng_snapshot(world, NULL, 0, &size);
    void *bytes = allocate(size, 1);
    insist(throng_snapshot(world, bytes, size, &size) == THRONG_OK);
    throng_host host = fuzz_host();
    throng_world *copy;
    insist(throng_create_world_from_snapshot(&host, bytes, size, &copy) == THRONG_OK);
    free(bytes);
    return copy;
}

static void give_command(struct dice *dice, throng_world *world, throng_world *copy) {
    throng_command command = dice_command(dice, world);
    throng_receipt receipt;
    if (throng_apply(world, &command, &receipt) == THRONG_OK)
        insist(throng_apply(copy, &command, NULL) == THRONG_OK);
    else
        insist(receipt.problem);
}

static void step_both(struct dice *dice, throng_world *world, throng_world *copy) {
    for (int i = dice_roll(dice, MOST_STEPS_AT_ONCE); i >= 0; i--) {
        insist(throng_step(world) == THRONG_OK);
        insist(throng_step(copy) == THRONG_OK);
    }
    insist_sound(world);
}

static throng_world *roll_world(struct dice *dice) {
    static const int TICK_RATES[] = {20, 20, 20, 60, 1, 1000};
    throng_world_def def = throng_default_world_def();
    def.width = LONGEST_SIDE - dice_roll(dice, LONGEST_SIDE);
    def.height = LONGEST_SIDE - dice_roll(dice, LONGEST_SIDE);
    def.tick_rate = TICK_RATES[dice_roll(dice, LENGTH_OF(TICK_RATES))];
    def.host = fuzz_host();
    throng_world *world;
    insist(throng_create_world(&def, &world) == THRONG_OK);
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct dice dice = {.bytes = data, .left = size};
    throng_world *world = roll_world(&dice), *copy = copy_of(world);
    while (dice.left > 0 && throng_get_world_info(world).tick < MOST_TICKS) {
        int choice = dice_roll(&dice, 16);
        if (choice < 10) {
            give_command(&dice, world, copy);
        } else if (choice < 15) {
            step_both(&dice, world, copy);
        } else {
            throng_destroy_world(copy);
            copy = copy_of(world);
        }
        insist(throng_hash(world) == throng_hash(copy));
    }
    throng_destroy_world(copy);
    throng_destroy_world(world);
    return 0;
}
