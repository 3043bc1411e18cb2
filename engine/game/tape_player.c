#include "engine/game/tape_player.h"

#include "engine/game/keyframes.h"
#include "engine/game/naming.h"

#include <inttypes.h>

void tape_player_free(struct tape_player *player) {
    recording_free(&player->recording);
    free(player->bytes.data);
    free(player->storage.data);
}

bool tape_player_jump(struct tape_player *player, const struct keyframe *keyframe, struct game_state *state,
                      const throng_host *host, struct input_error *error) {
    throng_result result = keyframe_restore(state, host, &keyframe->block);
    if (result == THRONG_OK) {
        player->tape = recording_tape(&player->recording, keyframe->tape_at);
        player->diverged = false;
        if ((uint64_t)state_tick(state) == keyframe->block.tick)
            return name_everything(state, player->file, error);
        result = THRONG_CORRUPT_DATA;
    }
    return input_fail(error, player->file, 0, "cannot load the state of tick %" PRIu64 ": %s",
                      keyframe->block.tick, throng_result_message(result));
}

int tape_player_count_due(const struct tape_player *player) {
    struct cursor ahead = player->tape;
    int count = 0;
    for (struct tape_entry entry; tape_next(&ahead, &entry) && entry.kind == TAPE_COMMAND;)
        count++;
    return count;
}

// Every command on a tape once succeeded. If one fails now, the world has parted from the recorded one,
// which the hashes will tell.
bool tape_player_apply_due(struct tape_player *player, struct gate *gate) {
    struct cursor ahead = player->tape;
    for (struct tape_entry entry; tape_next(&ahead, &entry) && entry.kind == TAPE_COMMAND;) {
        throng_command command;
        throng_receipt receipt;
        player->tape = ahead;
        if (tape_decode(&entry, &command, &player->storage) == THRONG_OK &&
            gate_apply(gate, entry.notes, &command, &receipt) == THRONG_OUT_OF_MEMORY)
            return false;
    }
    return true;
}

bool tape_player_pass_step(struct tape_player *player, throng_hashes *recorded) {
    return tape_next_step(&player->tape, recorded) && player->checking && !player->diverged;
}

bool tape_player_check(struct tape_player *player, int64_t tick, throng_hashes found, throng_hashes recorded,
                       struct input_error *error) {
    if (found.whole == recorded.whole) {
        player->checked_ticks++;
        return true;
    }
    player->diverged = true;
    return input_fail(error, player->file, 0,
                      "diverged at tick %" PRId64 ", in: %s (recorded hash %016" PRIx64 ", found %016" PRIx64
                      ")",
                      tick, differing_parts(found, recorded).text, recorded.whole, found.whole);
}
