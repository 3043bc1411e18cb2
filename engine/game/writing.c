// Writing replays and saves. A replay reaches the system a block at a time, so a killed run leaves all
// but its last moments. A save is put together in memory, and replaces the old one whole.
#include "engine/game/parts.h"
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

static bool fail_too_large(const char *name, struct input_error *error) {
    return input_fail(error, name, 0,
                      "cannot write: it would pass the limit of 2 GiB, or of 1 GiB for its "
                      "commands or one state");
}

static bool begin_file(struct block_writer *writer, enum file_kind kind, const struct game *game) {
    struct buffer about = {0};
    put_text(&about, game_info(game).description);
    blocks_begin(writer, kind);
    bool added = blocks_add(writer, BLOCK_ABOUT, game_tick(game), about.data, about.size);
    free(about.data);
    return added && keyframe_add(writer, game);
}

static bool add_tape(struct recorder *recorder, int64_t tick) {
    size_t size = recorder->tape.size;
    recorder->tape.size = 0;
    recorder->tape_size += size;
    return size == 0 || (recorder->tape_size <= MAX_BLOCK_BYTES &&
                         blocks_add(&recorder->blocks, BLOCK_TAPE, tick, recorder->tape.data, size));
}

// A recording that has failed is given up, so that nothing is ever written after a gap.
static bool write_blocks(struct game *game, bool within_limits, struct input_error *error) {
    struct recorder *recorder = game->recorder;
    if (within_limits)
        output_write(&recorder->output, recorder->blocks.bytes.data, recorder->blocks.bytes.size);
    recorder->blocks.bytes.size = 0;
    if (within_limits ? output_flush(&recorder->output, error) : fail_too_large(recorder->output.name, error))
        return true;
    recorder_abandon(game);
    return false;
}

bool game_record(struct game *game, const char *path, int64_t keyframe_every, struct input_error *error) {
    struct output output;
    if (!game_finish_recording(game, error) || !output_open(&output, path, OUTPUT_GROWING, error))
        return false;
    game->recorder = allocate(1, sizeof *game->recorder);
    game->recorder->output = output;
    game->recorder->keyframe_every = keyframe_every > 0 ? keyframe_every : DEFAULT_KEYFRAME_EVERY;
    return write_blocks(game, begin_file(&game->recorder->blocks, FILE_REPLAY, game), error);
}

void recorder_note_command(struct game *game, const char *name, const throng_command *command) {
    if (game->recorder)
        tape_put_command(&game->recorder->tape, name, command);
}

bool recorder_note_step(struct game *game, throng_hashes hashes, struct input_error *error) {
    struct recorder *recorder = game->recorder;
    if (!recorder)
        return true;
    tape_put_step(&recorder->tape, hashes);
    int64_t tick = game_tick(game);
    bool keyframe_due = tick % recorder->keyframe_every == 0;
    if (!keyframe_due && tick % TICKS_IN_A_BLOCK != 0 && recorder->tape.size < BYTES_IN_A_BLOCK)
        return true;
    return write_blocks(
        game, add_tape(recorder, tick) && (!keyframe_due || keyframe_add(&recorder->blocks, game)), error);
}

static bool close_recorder(struct game *game, struct input_error *error) {
    struct recorder *recorder = game->recorder;
    bool closed = output_close(&recorder->output, error);
    free(recorder->blocks.bytes.data);
    free(recorder->tape.data);
    free(recorder);
    game->recorder = NULL;
    return closed;
}

void recorder_abandon(struct game *game) {
    if (game->recorder)
        close_recorder(game, &(struct input_error){0});
}

bool game_finish_recording(struct game *game, struct input_error *error) {
    struct recorder *recorder = game->recorder;
    if (!recorder)
        return true;
    int64_t tick = game_tick(game);
    bool added = add_tape(recorder, tick) && blocks_add(&recorder->blocks, BLOCK_END, tick, "", 0);
    return write_blocks(game, added, error) && close_recorder(game, error);
}

// All the cues of a tick are applied together, so the next one's tick tells which are still to come.
static bool add_script(struct block_writer *writer, const struct game *game) {
    const struct scenario *scenario = &game->scenario;
    if (!scenario->script)
        return true;
    struct buffer content = {0};
    bool finished = game->next_cue == scenario->cues.count;
    put_u64(&content, finished ? UINT64_MAX : (uint64_t)scenario->cues.items[game->next_cue].tick);
    put_text(&content, scenario->script);
    bool added = blocks_add(writer, BLOCK_SCRIPT, game_tick(game), content.data, content.size);
    free(content.data);
    return added;
}

bool game_to_bytes(const struct game *game, struct buffer *bytes, struct input_error *error) {
    struct block_writer writer = {0};
    struct cursor tape = game->tape;
    int64_t end = tape.at < tape.size ? game->recording.last_tick : game_tick(game);
    bool added = begin_file(&writer, FILE_SAVE, game) && add_script(&writer, game) &&
                 (tape.at == tape.size ||
                  blocks_add(&writer, BLOCK_TAPE, end, tape.data + tape.at, tape.size - tape.at)) &&
                 blocks_add(&writer, BLOCK_END, end, "", 0);
    *bytes = writer.bytes;
    return added || fail_too_large(game->name, error);
}

bool game_save(const struct game *game, const char *path, struct input_error *error) {
    struct buffer bytes;
    struct output output;
    bool saved = game_to_bytes(game, &bytes, error) && output_open(&output, path, OUTPUT_WHOLE, error);
    if (saved) {
        output_write(&output, bytes.data, bytes.size);
        saved = output_close(&output, error);
    }
    free(bytes.data);
    return saved;
}
