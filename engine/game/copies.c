// Copying a game, and what needs a copy because it plays ahead: a rehearsal, and a game as a scenario.
#include "engine/game/parts.h"
#include "engine/scenario/write.h"

struct game *game_copy(const struct game *game, struct input_error *error) {
    struct game_options options = {.host = game->host};
    if (game->source == GAME_REPLAY)
        return game_parse(game->name, game->player.bytes.data, game->player.bytes.size, &options, error);
    struct buffer save;
    struct game *copy = game_to_bytes(game, &save, error)
                            ? game_parse(game->name, save.data, save.size, &options, error)
                            : NULL;
    free(save.data);
    return copy;
}

bool game_rehearse(const struct game *game, struct input_error *error) {
    if (cues_finished(&game->cues))
        return true;
    struct game *copy = game_copy(game, error);
    bool sound = copy && cues_rehearse(&copy->cues, &copy->gate, error);
    game_close(copy);
    return sound;
}

// The ids on a tape mean something only once it is played. After a failure the history is all zero.
static struct history history_to_end_of_tape(const struct game *game, struct input_error *error) {
    struct game *copy = game_copy(game, error);
    if (!copy)
        return (struct history){0};
    copy->player.checking = false;
    copy->gate.history = game->gate.history.root
                             ? history_copy(&game->gate.history)
                             : history_begin(&copy->gate.state, game_info(copy).description);
    bool played = true;
    for (int left = copy->player.recording.command_count; played && left > 0;) {
        left -= tape_player_count_due(&copy->player);
        played = left > 0 ? game_step(copy, error) : game_apply_due(copy, error);
    }
    struct history history = played ? copy->gate.history : (struct history){0};
    json_incref(history.root);
    game_close(copy);
    return history;
}

bool game_write_scenario(const struct game *game, const char *path, struct input_error *error) {
    struct game_info info = game_info(game);
    if (!game->gate.history.root && game->source != GAME_REPLAY)
        return input_fail(error, game->name, 0, "its commands were not kept, so it cannot be a scenario");
    bool on_tape = game->source == GAME_REPLAY || !tape_player_finished(&game->player);
    struct history history =
        on_tape ? history_to_end_of_tape(game, error) : history_copy(&game->gate.history);
    if (!history.root)
        return false;
    history_add_cues(&history, game_roster(game), game_scenario(game), game->cues.next_cue);
    history_add_numbering(&history);
    int64_t end = info.tick > info.last_tick ? info.tick : info.last_tick;
    json_object_set_new(history.root, "ticks", json_integer(end - info.first_tick));
    if (info.keep_open_count > 0)
        json_object_set_new(history.root, "keep_open", json_of_routes(info.keep_open, info.keep_open_count));
    bool written = scenario_write(history.root, path, error);
    history_free(&history);
    return written;
}
