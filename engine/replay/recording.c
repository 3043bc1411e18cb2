#include "engine/replay/recording.h"

// Far beyond any game, and far from overflowing.
static const uint64_t LATEST_TICK = (uint64_t)1 << 48;

static const char WAS_CUT[] = "was cut short";
static const char IS_DAMAGED[] = "is damaged";

struct cursor recording_tape(const struct recording *recording, size_t at) {
    return (struct cursor){.data = recording->tape.data, .size = recording->tape.size, .at = at};
}

static bool read_about(struct recording *recording, const struct block *block) {
    struct buffer content = {0};
    bool whole = block_unpack(block, &content) && !recording->description;
    struct cursor cursor = {.data = content.data, .size = content.size};
    const char *description = take_text(&cursor);
    if (cursor_require(&cursor, whole))
        recording->description = copy_text(description);
    free(content.data);
    return !cursor.failed;
}

static bool read_keyframe(struct recording *recording, const struct block *block) {
    if (recording->keyframes.count == 0 && block->tick < LATEST_TICK)
        recording->first_tick = recording->last_tick = (int64_t)block->tick;
    if (block->tick != (uint64_t)recording->last_tick)
        return false;
    list_push(&recording->keyframes, (struct keyframe){*block, recording->tape.size});
    return true;
}

static bool check_entries(struct recording *recording, struct cursor tape) {
    struct buffer storage = {0};
    int steps = 0, commands = 0;
    for (struct tape_entry entry; tape_next(&tape, &entry);) {
        throng_command command;
        if (entry.kind == TAPE_STEP)
            steps++;
        else if (cursor_require(&tape, tape_decode(&entry, &command, &storage) == THRONG_OK))
            commands++;
    }
    free(storage.data);
    if (tape.failed)
        return false;
    recording->last_tick += steps;
    recording->command_count += commands;
    return true;
}

static bool read_tape(struct recording *recording, const struct block *block) {
    size_t start = recording->tape.size;
    if (recording->keyframes.count > 0 && block->size <= MAX_BLOCK_BYTES - start &&
        block_unpack(block, &recording->tape) && check_entries(recording, recording_tape(recording, start)))
        return true;
    recording->tape.size = start;
    return false;
}

static bool read_block(struct recording *recording, const struct block *block) {
    switch (block->kind) {
    case BLOCK_ABOUT:
        return read_about(recording, block);
    case BLOCK_KEYFRAME:
        return read_keyframe(recording, block);
    case BLOCK_TAPE:
        return read_tape(recording, block);
    case BLOCK_SCRIPT:
        return recording->header.kind == FILE_SAVE && recording->script.size == 0 &&
               block_unpack(block, &recording->script);
    case BLOCK_END:
        return block->tick == (uint64_t)recording->last_tick;
    default:
        return true;
    }
}

// Gives null, or why the blocks end early.
static const char *read_blocks(struct recording *recording, struct block_reader *reader) {
    struct block block;
    do {
        enum block_status status = blocks_next(reader, &block);
        if (status == BLOCK_CUT)
            return WAS_CUT;
        if (status == BLOCK_DAMAGED || !read_block(recording, &block))
            return IS_DAMAGED;
    } while (block.kind != BLOCK_END);
    return reader->cursor.at == reader->cursor.size && recording->keyframes.count > 0 ? NULL : IS_DAMAGED;
}

bool recording_parse(struct recording *recording, const char *name, const void *data, size_t size,
                     struct input_error *error) {
    *recording = (struct recording){0};
    struct block_reader reader;
    if (!blocks_open(&reader, &recording->header, name, data, size, error))
        return false;
    recording->damage = read_blocks(recording, &reader);
    if (recording->damage && recording->header.kind == FILE_SAVE)
        return input_fail(error, name, 0, "the save %s; get another copy", recording->damage);
    if (recording->keyframes.count == 0)
        return input_fail(error, name, 0, "the replay %s before its first tick, so there is nothing to play",
                          recording->damage);
    return true;
}

void recording_free(struct recording *recording) {
    free(recording->description);
    free(recording->keyframes.items);
    free(recording->tape.data);
    free(recording->script.data);
    *recording = (struct recording){0};
}

const struct keyframe *recording_keyframe(const struct recording *recording, int64_t tick) {
    int index = recording->keyframes.count - 1;
    while (index > 0 && (int64_t)recording->keyframes.items[index].block.tick > tick)
        index--;
    return &recording->keyframes.items[index];
}
