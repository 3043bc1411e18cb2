// Playing a game: its commands, its steps, and seeking.
#include "engine/game/parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

static const char PLAYERS_GROUP[] = "player";

const throng_world *game_world(const struct game *game) {
    return game->world;
}

const struct roster *game_roster(const struct game *game) {
    return &game->roster;
}

const struct scenario *game_scenario(const struct game *game) {
    return &game->scenario;
}

const struct recording *game_recording(const struct game *game) {
    return &game->recording;
}

bool game_find_place(const struct game *game, const char *name, throng_vec2 *centre,
                     struct input_error *error) {
    return scenario_find_place(&game->scenario, game->name, name, centre, error);
}

const char *game_group_of(const struct game *game, uint32_t unit_number) {
    const struct roster *roster = &game->roster;
    return unit_number < (uint32_t)roster->units.count
               ? roster->groups.items[roster->units.items[unit_number].group].name
               : "";
}

struct game_info game_info(const struct game *game) {
    const struct recording *recording = &game->recording;
    const struct scenario *scenario = &game->scenario;
    const char *description = recording->description ? recording->description : scenario->description;
    return (struct game_info){
        .source = game->source,
        .name = game->name,
        .description = description ? description : "",
        .tick = game_tick(game),
        .first_tick = recording->first_tick,
        .last_tick = recording->last_tick > scenario->ticks ? recording->last_tick : scenario->ticks,
        .keep_open = scenario->keep_open,
        .keep_open_count = scenario->keep_open_count,
        .step_seconds = game->last_step.seconds,
        .step_cpu_seconds = game->last_step.cpu_seconds,
        .format_version = recording->header.format_version,
        .rules_version = recording->header.rules_version,
        .other_rules = game->file.data && recording->header.rules_version != throng_rules_version(),
        .damage = recording->damage,
        .keyframe_count = recording->keyframes.count,
        .command_count = recording->command_count,
        .checked_ticks = game->checked_ticks,
        .diverged = game->diverged,
    };
}

// Adds the time since the last call to the step's own, if it counts.
static void account_for_time(struct game *game, bool counts) {
    double now = game->host.clock ? game->host.clock() : 0.0, cpu_now = (double)clock() / CLOCKS_PER_SEC;
    if (counts) {
        game->timer.seconds += now - game->timer.read_at;
        game->timer.cpu_seconds += cpu_now - game->timer.cpu_read_at;
    }
    game->timer.read_at = now;
    game->timer.cpu_read_at = cpu_now;
}

static void keep_records(struct game *game, const char *name, const throng_command *command) {
    account_for_time(game, true);
    recorder_note_command(game, name, command);
    if (game->history)
        history_note(game, name, command);
    account_for_time(game, false);
}

throng_result game_carry_out(struct game *game, const char *name, const throng_command *command,
                             throng_receipt *receipt) {
    throng_result result = throng_apply(game->world, command, receipt);
    if (result != THRONG_OK)
        return result;
    char invented[sizeof "building 4294967295.4294967295"];
    if (name[0] == '\0' && command->kind == THRONG_COMMAND_SPAWN) {
        name = PLAYERS_GROUP;
    } else if (name[0] == '\0' && command->kind == THRONG_COMMAND_BUILD) {
        snprintf(invented, sizeof invented, "building %" PRIu32 ".%" PRIu32, receipt->building.index,
                 receipt->building.generation);
        name = invented;
    }
    if (game->recorder || game->history)
        keep_records(game, name, command);
    roster_follow(&game->roster, name, command, receipt);
    return THRONG_OK;
}

throng_result game_apply(struct game *game, const throng_command *command, throng_receipt *receipt) {
    throng_receipt unwanted;
    receipt = receipt ? receipt : &unwanted;
    if (game->source != GAME_REPLAY)
        return game_carry_out(game, "", command, receipt);
    *receipt = (throng_receipt){.problem = "a replay takes no commands; save it, and play on from the save"};
    return THRONG_UNSUPPORTED;
}

static bool fail_at_tick(const struct game *game, throng_result result, struct input_error *error) {
    return input_fail(error, game->name, 0, "at tick %" PRId64 ": %s", game_tick(game),
                      throng_result_message(result));
}

// Every command on a tape once succeeded. If one fails now, the world has parted from the recorded one,
// which the hashes will tell.
static bool apply_from_tape(struct game *game, struct input_error *error) {
    struct cursor ahead = game->tape;
    for (struct tape_entry entry; tape_next(&ahead, &entry) && entry.kind == TAPE_COMMAND;) {
        throng_command command;
        throng_receipt receipt;
        game->tape = ahead;
        if (tape_decode(&entry, &command, &game->storage) == THRONG_OK &&
            game_carry_out(game, entry.name, &command, &receipt) == THRONG_OUT_OF_MEMORY)
            return fail_at_tick(game, THRONG_OUT_OF_MEMORY, error);
    }
    return true;
}

bool game_apply_due(struct game *game, struct input_error *error) {
    return apply_from_tape(game, error) && cues_apply(game, game_tick(game), error);
}

static bool check_hashes(struct game *game, throng_hashes found, throng_hashes recorded,
                         struct input_error *error) {
    if (found.whole == recorded.whole) {
        game->checked_ticks++;
        return true;
    }
    game->diverged = true;
    return input_fail(error, game->name, 0,
                      "diverged at tick %" PRId64 ", in: %s (recorded hash %016" PRIx64 ", found %016" PRIx64
                      ")",
                      game_tick(game), differing_parts(found, recorded).text, recorded.whole, found.whole);
}

static bool after_step(struct game *game, struct input_error *error) {
    roster_follow_events(&game->roster, game->world);
    throng_hashes recorded;
    bool check = tape_next_step(&game->tape, &recorded) && game->checking && !game->diverged;
    if (!check && !game->recorder)
        return true;
    throng_hashes found = throng_hash_parts(game->world);
    return recorder_note_step(game, found, error) && (!check || check_hashes(game, found, recorded, error));
}

bool game_step(struct game *game, struct input_error *error) {
    game->timer = (struct step_timer){0};
    account_for_time(game, false);
    if (!game_apply_due(game, error))
        return false;
    throng_result result = throng_step(game->world);
    account_for_time(game, true);
    game->last_step = game->timer;
    return result == THRONG_OK ? after_step(game, error) : fail_at_tick(game, result, error);
}

bool game_seek(struct game *game, int64_t tick, struct input_error *error) {
    if (game->source == GAME_REPLAY && !game->recorder) {
        const struct keyframe *keyframe = recording_keyframe(&game->recording, tick);
        bool jump = tick < game_tick(game) || (int64_t)keyframe->block.tick > game_tick(game);
        if (jump && !keyframe_restore(game, keyframe, error))
            return false;
    }
    if (tick < game_tick(game))
        return input_fail(error, game->name, 0, "cannot go back to tick %" PRId64 " from tick %" PRId64, tick,
                          game_tick(game));
    while (game_tick(game) < tick)
        if (!game_step(game, error))
            return false;
    return true;
}
