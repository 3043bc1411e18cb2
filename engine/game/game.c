// Playing a game: its commands, its steps, recording and seeking.
#include "engine/game/parts.h"

#include <inttypes.h>

static int64_t game_tick(const struct game *game) {
    return state_tick(&game->gate.state);
}

const throng_world *game_world(const struct game *game) {
    return game->gate.state.world;
}

const struct game_state *game_state(const struct game *game) {
    return &game->gate.state;
}

const struct roster *game_roster(const struct game *game) {
    return &game->gate.state.roster;
}

throng_hashes game_hashes(const struct game *game) {
    return state_hashes(&game->gate.state);
}

const struct combatants *game_combatants(const struct game *game) {
    return &game->gate.state.combatants;
}

const struct scenario *game_scenario(const struct game *game) {
    return &game->cues.scenario;
}

const struct recording *game_recording(const struct game *game) {
    return &game->player.recording;
}

bool game_find_place(const struct game *game, const char *name, throng_vec2 *centre,
                     struct input_error *error) {
    return scenario_find_place(&game->cues.scenario, game->name, name, centre, error);
}

const char *game_group_of(const struct game *game, uint32_t unit_number) {
    const struct roster *roster = &game->gate.state.roster;
    return unit_number < (uint32_t)roster->units.count
               ? roster->groups.items[roster->units.items[unit_number].group].name
               : "";
}

struct game_info game_info(const struct game *game) {
    const struct recording *recording = &game->player.recording;
    const struct scenario *scenario = &game->cues.scenario;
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
        .other_rules =
            recording->header.kind != 0 && recording->header.rules_version != throng_rules_version(),
        .damage = recording->damage,
        .keyframe_count = recording->keyframes.count,
        .command_count = recording->command_count,
        .checked_ticks = game->player.checked_ticks,
        .diverged = game->player.diverged,
    };
}

throng_result game_apply(struct game *game, const throng_command *command, struct combat_stats stats,
                         throng_receipt *receipt) {
    throng_receipt unwanted;
    receipt = receipt ? receipt : &unwanted;
    if (game->source != GAME_REPLAY)
        return gate_apply(&game->gate, (struct command_notes){"", stats}, command, receipt);
    *receipt = (throng_receipt){.problem = "a replay takes no commands; save it, and play on from the save"};
    return THRONG_UNSUPPORTED;
}

static bool fail_at_tick(const struct game *game, throng_result result, struct input_error *error) {
    return input_fail(error, game->name, 0, "at tick %" PRId64 ": %s", game_tick(game),
                      throng_result_message(result));
}

bool game_apply_due(struct game *game, struct input_error *error) {
    if (!tape_player_apply_due(&game->player, &game->gate))
        return fail_at_tick(game, THRONG_OUT_OF_MEMORY, error);
    return cues_apply_due(&game->cues, &game->gate, error);
}

static bool record_step(struct gate *gate, throng_hashes hashes, struct input_error *error) {
    if (!gate->recorder || recorder_note_step(gate->recorder, &gate->state, hashes, error))
        return true;
    recorder_abandon(gate->recorder);
    gate->recorder = NULL;
    return false;
}

static bool after_step(struct gate *gate, struct tape_player *player, struct input_error *error) {
    struct game_state *state = &gate->state;
    roster_note_events(&state->roster, state->world);
    throng_hashes recorded;
    bool check = tape_player_pass_step(player, &recorded);
    if (!check && !gate->recorder)
        return true;
    throng_hashes found = state_hashes(state);
    return record_step(gate, found, error) &&
           (!check || tape_player_check(player, state_tick(state), found, recorded, error));
}

bool game_step(struct game *game, struct input_error *error) {
    struct gate *gate = &game->gate;
    stopwatch_restart(&gate->stopwatch);
    if (!game_apply_due(game, error))
        return false;
    throng_result result = throng_step(gate->state.world);
    if (result == THRONG_OK)
        result = gate_land_blows(gate);
    stopwatch_pause(&gate->stopwatch);
    game->last_step = gate->stopwatch;
    return result == THRONG_OK ? after_step(gate, &game->player, error) : fail_at_tick(game, result, error);
}

bool game_seek(struct game *game, int64_t tick, struct input_error *error) {
    if (game->source == GAME_REPLAY && !game->gate.recorder) {
        const struct keyframe *keyframe = recording_keyframe(&game->player.recording, tick);
        bool jump = tick < game_tick(game) || (int64_t)keyframe->block.tick > game_tick(game);
        if (jump && !tape_player_jump(&game->player, keyframe, &game->gate.state, &game->host, error))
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

bool game_record(struct game *game, const char *path, int64_t keyframe_every, struct input_error *error) {
    if (!game_finish_recording(game, error))
        return false;
    game->gate.recorder = recorder_open(path, keyframe_every > 0 ? keyframe_every : DEFAULT_KEYFRAME_EVERY,
                                        game_info(game).description, &game->gate.state, error);
    return game->gate.recorder != NULL;
}

bool game_finish_recording(struct game *game, struct input_error *error) {
    struct recorder *recorder = game->gate.recorder;
    game->gate.recorder = NULL;
    return !recorder || recorder_finish(recorder, game_tick(game), error);
}
