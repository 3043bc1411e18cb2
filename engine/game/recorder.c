#include "engine/game/recorder.h"

#include "engine/game/keyframes.h"
#include "engine/game/writing.h"
#include "engine/replay/tape.h"
#include "engine/support/output.h"

// A block costs some 40 bytes beside the 30 of each tick, and is what a crash can lose.
static const int TICKS_IN_A_BLOCK = 32;
static const size_t BYTES_IN_A_BLOCK = 1 << 20;

struct recorder {
    struct output output;
    struct block_writer blocks;
    struct buffer tape; // not yet in a block
    size_t tape_size;   // in blocks
    int64_t keyframe_every;
};

static bool add_tape(struct recorder *recorder, int64_t tick) {
    size_t size = recorder->tape.size;
    recorder->tape.size = 0;
    recorder->tape_size += size;
    return size == 0 || (recorder->tape_size <= MAX_BLOCK_BYTES &&
                         blocks_add(&recorder->blocks, BLOCK_TAPE, tick, recorder->tape.data, size));
}

static bool write_blocks(struct recorder *recorder, bool within_limits, struct input_error *error) {
    if (!within_limits)
        return writing_fail_too_large(recorder->output.name, error);
    output_write(&recorder->output, recorder->blocks.bytes.data, recorder->blocks.bytes.size);
    recorder->blocks.bytes.size = 0;
    return output_flush(&recorder->output, error);
}

struct recorder *recorder_open(const char *path, int64_t keyframe_every, const char *description,
                               const struct game_state *state, struct input_error *error) {
    struct output output;
    if (!output_open(&output, path, OUTPUT_GROWING, error))
        return NULL;
    struct recorder *recorder = allocate(1, sizeof *recorder);
    recorder->output = output;
    recorder->keyframe_every = keyframe_every;
    if (write_blocks(recorder, writing_begin(&recorder->blocks, FILE_REPLAY, description, state), error))
        return recorder;
    recorder_abandon(recorder);
    return NULL;
}

void recorder_note_command(struct recorder *recorder, struct command_notes notes,
                           const throng_command *command) {
    tape_put_command(&recorder->tape, notes, command);
}

bool recorder_note_step(struct recorder *recorder, const struct game_state *state, throng_hashes hashes,
                        struct input_error *error) {
    tape_put_step(&recorder->tape, hashes);
    int64_t tick = state_tick(state);
    bool keyframe_due = tick % recorder->keyframe_every == 0;
    if (!keyframe_due && tick % TICKS_IN_A_BLOCK != 0 && recorder->tape.size < BYTES_IN_A_BLOCK)
        return true;
    bool added = add_tape(recorder, tick) && (!keyframe_due || keyframe_add(&recorder->blocks, state));
    return write_blocks(recorder, added, error);
}

static bool close_recorder(struct recorder *recorder, struct input_error *error) {
    bool closed = output_close(&recorder->output, error);
    free(recorder->blocks.bytes.data);
    free(recorder->tape.data);
    free(recorder);
    return closed;
}

bool recorder_finish(struct recorder *recorder, int64_t tick, struct input_error *error) {
    bool added = add_tape(recorder, tick) && blocks_add(&recorder->blocks, BLOCK_END, tick, "", 0);
    if (write_blocks(recorder, added, error))
        return close_recorder(recorder, error);
    recorder_abandon(recorder);
    return false;
}

void recorder_abandon(struct recorder *recorder) {
    if (recorder)
        close_recorder(recorder, &(struct input_error){0});
}
