#include "engine/game/keyframes.h"

bool keyframe_add(struct block_writer *writer, const struct game_state *state) {
    struct buffer content = {0};
    roster_put(&content, &state->roster);
    size_t size = 0;
    throng_snapshot(state->world, NULL, 0, &size);
    bool added = size <= MAX_BLOCK_BYTES &&
                 throng_snapshot(state->world, buffer_extend(&content, size), size, &size) == THRONG_OK &&
                 blocks_add(writer, BLOCK_KEYFRAME, state_tick(state), content.data, content.size);
    free(content.data);
    return added;
}

static throng_result restore_world(struct game_state *state, const throng_host *host,
                                   struct cursor snapshot) {
    if (snapshot.failed)
        return THRONG_CORRUPT_DATA;
    const uint8_t *bytes = snapshot.data + snapshot.at;
    size_t size = snapshot.size - snapshot.at;
    return state->world ? throng_restore(state->world, bytes, size)
                        : throng_create_world_from_snapshot(host, bytes, size, &state->world);
}

throng_result keyframe_restore(struct game_state *state, const throng_host *host, const struct block *block) {
    struct buffer content = {0};
    bool unpacked = block_unpack(block, &content);
    struct cursor cursor = {.data = content.data, .size = content.size, .failed = !unpacked};
    struct roster roster = roster_take(&cursor);
    throng_result result = restore_world(state, host, cursor);
    free(content.data);
    if (result != THRONG_OK) {
        roster_free(&roster);
        return result;
    }
    roster_free(&state->roster);
    state->roster = roster;
    return THRONG_OK;
}
