#include "engine/game/pending.h"

#include <string.h>

// All the cues of a tick are applied together, so the next one's tick tells which are still to come.
static bool add_script(struct block_writer *writer, int64_t tick, const struct cue_player *cues) {
    const struct scenario *scenario = &cues->scenario;
    if (!scenario->script)
        return true;
    struct buffer content = {0};
    put_u64(&content, cues_finished(cues) ? UINT64_MAX : (uint64_t)scenario->cues.items[cues->next_cue].tick);
    put_text(&content, scenario->script);
    bool added = blocks_add(writer, BLOCK_SCRIPT, tick, content.data, content.size);
    free(content.data);
    return added;
}

bool pending_finish_save(struct block_writer *writer, int64_t tick, const struct cue_player *cues,
                         const struct tape_player *player) {
    struct cursor tape = player->tape;
    bool on_tape = !tape_player_finished(player);
    int64_t end = on_tape ? player->recording.last_tick : tick;
    return add_script(writer, tick, cues) &&
           (!on_tape || blocks_add(writer, BLOCK_TAPE, end, tape.data + tape.at, tape.size - tape.at)) &&
           blocks_add(writer, BLOCK_END, end, "", 0);
}

// The block holds the first tick whose commands are still to come, and then the JSON.
bool pending_resume_cues(struct cue_player *cues, const struct buffer *script_block,
                         const struct game_state *state, struct input_error *error) {
    struct cursor block = {.data = script_block->data, .size = script_block->size};
    uint64_t next_tick = take_u64(&block);
    const char *text = take_text(&block);
    struct document script;
    if (!document_parse(&script, cues->file, text, strlen(text), error))
        return false;
    struct scenario *scenario = &cues->scenario;
    bool read =
        scenario_resume_script(scenario, &script, throng_get_world_info(state->world), &state->roster.ground);
    document_free(&script);
    while (cues->next_cue < scenario->cues.count &&
           (uint64_t)scenario->cues.items[cues->next_cue].tick < next_tick)
        cues->next_cue++;
    return read;
}
