#include "engine/game/keyframes.h"

// It stands where a snapshot's own mark would, so the section may be left out.
static const char HEALTH_TAG[] = "HLTH";

static void put_combatants(struct buffer *content, const struct combatants *combatants) {
    if (!combatants_exist(combatants))
        return;
    put_tag(content, HEALTH_TAG);
    combatants_put(content, combatants);
}

static struct combatants take_combatants(struct cursor *cursor, int64_t tick) {
    return take_tag(cursor, HEALTH_TAG) ? combatants_take(cursor, tick) : (struct combatants){0};
}

bool keyframe_add(struct block_writer *writer, const struct game_state *state) {
    struct buffer content = {0};
    roster_put(&content, &state->roster);
    put_combatants(&content, &state->combatants);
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
    struct combatants combatants = take_combatants(&cursor, (int64_t)block->tick);
    throng_result result = restore_world(state, host, cursor);
    free(content.data);
    if (result != THRONG_OK) {
        roster_free(&roster);
        combatants_free(&combatants);
        return result;
    }
    roster_free(&state->roster);
    combatants_free(&state->combatants);
    state->roster = roster;
    state->combatants = combatants;
    return THRONG_OK;
}
