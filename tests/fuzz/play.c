// Any run of commands and steps keeps the validators quiet. A command that fails changes nothing, and a
// copy restored from a snapshot keeps step with the world, also when both go back, each in its own way.
#include "fuzz/fuzz.h"
#include "support/dice.h"

static const int LONGEST_SIDE = 48, MOST_TICKS = 120, MOST_STEPS_AT_ONCE = 8;

struct snapshot {
    void *bytes;
    size_t size;
};

// The world goes back to the point, and its copy to the snapshot.
struct past {
    throng_restore_point point;
    struct snapshot snapshot;
};

static struct snapshot take(const throng_world *world) {
    size_t size = 0;
    throng_snapshot(world, NULL, 0, &size);
    void *bytes = allocate(size, 1);
    insist(throng_snapshot(world, bytes, size, &size) == THRONG_OK);
    return (struct snapshot){bytes, size};
}

static throng_world *copy_of(const throng_world *world) {
    struct snapshot snapshot = take(world);
    throng_host host = fuzz_host();
    throng_world *copy;
    insist(throng_create_world_from_snapshot(&host, snapshot.bytes, snapshot.size, &copy) == THRONG_OK);
    free(snapshot.bytes);
    return copy;
}

static void remember(throng_world *world, struct past *past) {
    throng_restore_point old = past->point;
    insist(throng_keep_restore_point(world, &past->point) == THRONG_OK);
    throng_drop_restore_point(world, old);
    free(past->snapshot.bytes);
    past->snapshot = take(world);
}

static void go_back(throng_world *world, throng_world *copy, const struct past *past) {
    insist(throng_roll_back(world, past->point) == THRONG_OK);
    insist(throng_restore(copy, past->snapshot.bytes, past->snapshot.size) == THRONG_OK);
    insist_sound(copy);
}

static void give_command(struct dice *dice, throng_world *world, throng_world *copy) {
    throng_command command = dice_command(dice, world);
    throng_receipt receipt;
    if (throng_apply(world, &command, &receipt) == THRONG_OK)
        insist(throng_apply(copy, &command, NULL) == THRONG_OK);
    else
        insist(receipt.problem);
}

// Gives how many steps.
static int step_both(struct dice *dice, throng_world *world, throng_world *copy) {
    int count = 1 + dice_roll(dice, MOST_STEPS_AT_ONCE);
    for (int i = 0; i < count; i++) {
        insist(throng_step(world) == THRONG_OK);
        insist(throng_step(copy) == THRONG_OK);
    }
    insist_sound(world);
    return count;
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
    struct past past = {0};
    remember(world, &past);
    for (int ticks = 0; dice.left > 0 && ticks < MOST_TICKS;) {
        int choice = dice_roll(&dice, 18);
        if (choice < 10) {
            give_command(&dice, world, copy);
        } else if (choice < 15) {
            ticks += step_both(&dice, world, copy);
        } else if (choice == 15) {
            remember(world, &past);
        } else if (choice == 16) {
            go_back(world, copy, &past);
        } else {
            throng_destroy_world(copy);
            copy = copy_of(world);
        }
        insist(throng_hash(world) == throng_hash(copy));
    }
    free(past.snapshot.bytes);
    throng_destroy_world(copy);
    throng_destroy_world(world);
    return 0;
}
