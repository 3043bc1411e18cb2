// A game's whole state as one block: the roster, then the world's snapshot.
#include "engine/game/parts.h"

#include <inttypes.h>

bool keyframe_add(struct block_writer *writer, const struct game *game) {
    struct buffer content = {0};
    roster_put(&content, &game->roster);
    size_t size = 0;
    throng_snapshot(game->world, NULL, 0, &size);
    bool added = size <= MAX_BLOCK_BYTES &&
                 throng_snapshot(game->world, buffer_extend(&content, size), size, &size) == THRONG_OK &&
                 blocks_add(writer, BLOCK_KEYFRAME, game_tick(game), content.data, content.size);
    free(content.data);
    return added;
}

static throng_result restore_world(struct game *game, struct cursor snapshot) {
    if (snapshot.failed)
        return THRONG_CORRUPT_DATA;
    const uint8_t *bytes = snapshot.data + snapshot.at;
    size_t size = snapshot.size - snapshot.at;
    return game->world ? throng_restore(game->world, bytes, size)
                       : throng_create_world_from_snapshot(&game->host, bytes, size, &game->world);
}

bool keyframe_restore(struct game *game, const struct keyframe *keyframe, struct input_error *error) {
    struct buffer content = {0};
    bool unpacked = block_unpack(&keyframe->block, &content);
    struct cursor cursor = {.data = content.data, .size = content.size, .failed = !unpacked};
    struct roster roster = roster_take(&cursor);
    throng_result result = restore_world(game, cursor);
    free(content.data);
    if (result == THRONG_OK) {
        roster_free(&game->roster);
        game->roster = roster;
        game->tape = recording_tape(&game->recording, keyframe->tape_at);
        game->diverged = false;
        if ((uint64_t)game_tick(game) == keyframe->block.tick)
            return true;
        result = THRONG_CORRUPT_DATA;
    } else {
        roster_free(&roster);
    }
    return input_fail(error, game->name, 0, "cannot load the state of tick %" PRIu64 ": %s",
                      keyframe->block.tick, throng_result_message(result));
}
