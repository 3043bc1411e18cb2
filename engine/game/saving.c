// Saving a game. A save is put together in memory, and replaces the old one whole.
#include "engine/game/parts.h"
#include "engine/game/pending.h"
#include "engine/game/writing.h"
#include "engine/support/output.h"

bool game_to_bytes(const struct game *game, struct buffer *bytes, struct input_error *error) {
    const struct game_state *state = &game->gate.state;
    struct block_writer writer = {0};
    bool added = writing_begin(&writer, FILE_SAVE, game_info(game).description, state) &&
                 pending_finish_save(&writer, state_tick(state), &game->cues, &game->player);
    *bytes = writer.bytes;
    return added || writing_fail_too_large(game->name, error);
}

bool game_save(const struct game *game, const char *path, struct input_error *error) {
    struct buffer bytes;
    bool saved = game_to_bytes(game, &bytes, error) && output_whole(path, bytes.data, bytes.size, error);
    free(bytes.data);
    return saved;
}
