// A world, a twin that is made anew from snapshots, and one that is rolled back in place, by snapshots and by
// restore points, all play the same commands, and must hold the same bytes. Most of what a command sets is
// soon set back, since a world that has had something may remember more than one that never did.
#include "support/check.h"

#include "support/dice.h"
#include "world/parts.h"

#include <string.h>

enum {
    GAMES = 12,
    TICKS = 400,
    SNAPSHOT_ROOM = 1 << 21,
    MOST_UNDOS = 64,
    ARMY = 40,
    POINTS = 3,
};

enum twin {
    STRAIGHT,
    REMADE,
    ROLLED_BACK,
    TWIN_COUNT
};

static const throng_host ONE_THREAD = {.thread_count = 1};

struct snapshot {
    size_t size;
    uint8_t bytes[SNAPSHOT_ROOM];
};

struct undo {
    int ticks_left; // 0 for a free entry
    throng_command command;
    throng_unit_id units[DICE_MOST_ITEMS];
};

struct match {
    throng_world *worlds[TWIN_COUNT];
    uint64_t seed;
    throng_unit_id army[ARMY];
    struct undo undos[MOST_UNDOS];
    throng_restore_point points[POINTS]; // of the last ticks
};

static void take(const throng_world *world, struct snapshot *snapshot) {
    assert_ok(throng_snapshot(world, snapshot->bytes, SNAPSHOT_ROOM, &snapshot->size));
}

static throng_result apply_to_all(struct match *match, const throng_command *command,
                                  throng_receipt *receipt) {
    throng_result result = throng_apply(match->worlds[STRAIGHT], command, receipt);
    for (int twin = REMADE; twin < TWIN_COUNT; twin++)
        assert_int_equal(throng_apply(match->worlds[twin], command, NULL), result);
    return result;
}

// The command that sets back what another has set. For the kinds that set a value, that is their default.
static throng_command inverse_of(const throng_command *command, const throng_receipt *receipt) {
    static const throng_vec2 anywhere = {1.0f, 1.0f};
    throng_command inverse = throng_default_command(command->kind);
    inverse.units = command->units;
    inverse.unit_count = command->unit_count;
    if (command->kind == THRONG_COMMAND_SPAWN)
        return (throng_command){THRONG_COMMAND_REMOVE, receipt->unit_count, .units = receipt->units};
    if (command->kind == THRONG_COMMAND_BUILD)
        return (throng_command){THRONG_COMMAND_DEMOLISH, .building = receipt->building};
    if (command->kind == THRONG_COMMAND_HIDE)
        return (throng_command){THRONG_COMMAND_SHOW, command->unit_count, command->units,
                                .vector = {60.0f, 36.0f}};
    if (command->kind == THRONG_COMMAND_SET_ALLIANCE)
        inverse.alliance =
            (throng_alliance_def){command->alliance.team, command->alliance.other_team, .allied = false};
    if (command->kind == THRONG_COMMAND_ORDER)
        inverse.order.kind = THRONG_ORDER_STOP;
    if (command->kind == THRONG_COMMAND_SET_COST || command->kind == THRONG_COMMAND_SET_SLOWDOWN)
        inverse.paint.rect = command->paint.rect;
    if (command->kind == THRONG_COMMAND_SET_LANE)
        inverse.lane = (throng_lane_def){&anywhere, .point_count = 1};
    return inverse;
}

static void undo_soon(struct match *match, const throng_command *command, const throng_receipt *receipt) {
    bool about_units = command->kind <= THRONG_COMMAND_TELEPORT;
    struct undo *undo = match->undos;
    while (undo->ticks_left > 0)
        require(++undo < match->undos + MOST_UNDOS);
    if (about_units && random_below(&match->seed, 4) > 0)
        return;
    undo->ticks_left = 1 + random_below(&match->seed, 12);
    undo->command = inverse_of(command, receipt);
    for (int i = 0; i < undo->command.unit_count; i++)
        undo->units[i] = undo->command.units[i];
    undo->command.units = undo->units;
}

static throng_command roll(struct dice *dice, uint64_t *seed, const throng_world *world) {
    static uint8_t bytes[256];
    dice_fill(bytes, sizeof bytes, *seed = scramble(*seed));
    *dice = (struct dice){bytes, .left = sizeof bytes};
    return dice_command(dice, world);
}

// An army crosses the map to and fro, so that there are long marches in the open among the accidents.
static void play_commands(struct match *match, int tick) {
    throng_vec2 goal = vec(tick % 200 == 0 ? 110.0f : 10.0f, random_between(&match->seed, 20.0f, 50.0f));
    if (tick % 100 == 0)
        apply_to_all(match, &(throng_command){THRONG_COMMAND_ORDER, ARMY, match->army, .order = {.to = goal}},
                     NULL);
    for (struct undo *undo = match->undos; undo < match->undos + MOST_UNDOS; undo++)
        if (undo->ticks_left > 0 && --undo->ticks_left == 0)
            apply_to_all(match, &undo->command, NULL);
    struct dice dice;
    throng_receipt receipt;
    throng_command command = roll(&dice, &match->seed, match->worlds[STRAIGHT]);
    if (random_below(&match->seed, 2) && apply_to_all(match, &command, &receipt) == THRONG_OK)
        undo_soon(match, &command, &receipt);
}

static void go_astray(struct match *match, throng_world *world) {
    for (int left = random_below(&match->seed, 9); left > 0; left--) {
        struct dice dice;
        throng_command mistaken = roll(&dice, &match->seed, world);
        throng_apply(world, &mistaken, NULL);
        if (random_below(&match->seed, 2))
            assert_ok(throng_keep_restore_point(world, &(throng_restore_point){0}));
        assert_ok(throng_step(world));
    }
}

// In place of any one of the old.
static throng_restore_point keep_point(struct match *match) {
    throng_world *world = match->worlds[ROLLED_BACK];
    throng_restore_point *point = &match->points[random_below(&match->seed, POINTS)], old = *point;
    assert_null(world_validate(world));
    assert_ok(throng_keep_restore_point(world, point));
    assert_int_equal(throng_drop_restore_point(world, old), old.number ? THRONG_OK : THRONG_STALE_ID);
    return *point;
}

static void unsettle_twins(struct match *match) {
    static struct snapshot snapshot;
    take(match->worlds[REMADE], &snapshot);
    throng_destroy_world(match->worlds[REMADE]);
    assert_ok(throng_create_world_from_snapshot(&ONE_THREAD, snapshot.bytes, snapshot.size,
                                                &match->worlds[REMADE]));

    throng_world *world = match->worlds[ROLLED_BACK];
    throng_restore_point point = keep_point(match);
    go_astray(match, world);
    if (random_below(&match->seed, 2)) {
        assert_ok(throng_roll_back(world, point));
        return;
    }
    assert_ok(throng_restore(world, snapshot.bytes, snapshot.size));
    memset(match->points, 0, sizeof match->points);
}

static bool is_same_event(const throng_event *a, const throng_event *b) {
    return a->kind == b->kind && a->reason == b->reason && a->unit.index == b->unit.index &&
           a->unit.generation == b->unit.generation && a->blocker.index == b->blocker.index &&
           a->order.number == b->order.number && a->checkpoint == b->checkpoint &&
           a->user_data == b->user_data;
}

static void compare(const struct match *match, int game, int tick) {
    static struct snapshot expected, found;
    throng_events events = throng_get_events(match->worlds[STRAIGHT]);
    take(match->worlds[STRAIGHT], &expected);
    for (int twin = REMADE; twin < TWIN_COUNT; twin++) {
        throng_events own = throng_get_events(match->worlds[twin]);
        take(match->worlds[twin], &found);
        bool same = found.size == expected.size && memcmp(found.bytes, expected.bytes, found.size) == 0 &&
                    throng_hash(match->worlds[twin]) == throng_hash(match->worlds[STRAIGHT]) &&
                    own.count == events.count;
        for (int i = 0; same && i < events.count; i++)
            same = is_same_event(&own.items[i], &events.items[i]);
        if (!same)
            fail_msg("twin %d of game %d parts at tick %d", twin, game, tick);
    }
}

static void play(int game) {
    struct match match = {.seed = scramble((uint64_t)game)};
    throng_world_def def = throng_default_world_def();
    throng_spawn_def spawn = throng_default_spawn_def();
    def.width = 120;
    def.height = 72;
    def.host = ONE_THREAD;
    spawn.count = ARMY;
    spawn.area = (throng_area){6.0f, 30.0f, 10.0f, 10.0f};
    for (int twin = 0; twin < TWIN_COUNT; twin++) {
        assert_ok(throng_create_world(&def, &match.worlds[twin]));
        assert_ok(throng_spawn(match.worlds[twin], &spawn, match.army));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        int moment = random_below(&match.seed, 16);
        if (moment == 0)
            unsettle_twins(&match);
        play_commands(&match, tick);
        if (moment == 1)
            unsettle_twins(&match);
        if (moment % 4 == 0)
            keep_point(&match);
        for (int twin = 0; twin < TWIN_COUNT; twin++)
            assert_ok(throng_step(match.worlds[twin]));
        compare(&match, game, tick);
    }
    for (int twin = 0; twin < TWIN_COUNT; twin++)
        throng_destroy_world(match.worlds[twin]);
}

static void twins_keep_the_same_bytes_and_events(void **games) {
    for (int game = 0; game < *(int *)*games; game++)
        play(game);
}

// An argument gives the number of games.
int main(int count, char **arguments) {
    int games = count > 1 ? (int)strtol(arguments[1], NULL, 10) : GAMES;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(twins_keep_the_same_bytes_and_events, &games)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
