#include "engine/replay/tape.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)GAME_PART_COUNT <= (int)THRONG_PART_CAPACITY, "the hashes have no room for health");

// In the file only: it is read as a TAPE_COMMAND.
enum {
    COMMAND_WITH_STATS = 3
};

void tape_put_command(struct buffer *tape, struct command_notes notes, const throng_command *command) {
    size_t size = 0;
    throng_encode_command(command, NULL, 0, &size);
    put_u8(tape, stats_given(notes.stats) ? COMMAND_WITH_STATS : TAPE_COMMAND);
    if (stats_given(notes.stats))
        stats_put(tape, notes.stats);
    put_text(tape, notes.name);
    put_u32(tape, (uint32_t)size);
    throng_encode_command(command, buffer_extend(tape, size), size, &size);
}

void tape_put_step(struct buffer *tape, throng_hashes hashes) {
    put_u8(tape, TAPE_STEP);
    put_u64(tape, hashes.whole);
    put_u8(tape, GAME_PART_COUNT);
    for (int part = 0; part < GAME_PART_COUNT; part++)
        put_u32(tape, (uint32_t)hashes.parts[part]);
}

static throng_hashes take_hashes(struct cursor *tape) {
    throng_hashes hashes = {.whole = take_u64(tape)};
    int count = take_u8(tape);
    if (cursor_require(tape, count <= THRONG_PART_CAPACITY))
        for (int part = 0; part < count; part++)
            hashes.parts[part] = take_u32(tape);
    return hashes;
}

bool tape_next(struct cursor *tape, struct tape_entry *entry) {
    if (tape->at == tape->size)
        return false;
    int kind = take_u8(tape);
    *entry = (struct tape_entry){.kind = kind == TAPE_STEP ? TAPE_STEP : TAPE_COMMAND, .notes.name = ""};
    if (kind == COMMAND_WITH_STATS)
        entry->notes.stats = stats_take(tape);
    if (kind == TAPE_STEP) {
        entry->hashes = take_hashes(tape);
    } else if (cursor_require(tape, kind == TAPE_COMMAND || kind == COMMAND_WITH_STATS)) {
        entry->notes.name = take_text(tape);
        entry->command_size = take_u32(tape);
        entry->command = take_bytes(tape, entry->command_size);
    }
    return !tape->failed;
}

bool tape_next_step(struct cursor *tape, throng_hashes *hashes) {
    for (struct tape_entry entry; tape_next(tape, &entry);) {
        if (entry.kind == TAPE_STEP) {
            *hashes = entry.hashes;
            return true;
        }
    }
    return false;
}

throng_result tape_decode(const struct tape_entry *entry, throng_command *command, struct buffer *storage) {
    storage->size = 0;
    return throng_decode_command(entry->command, entry->command_size, command,
                                 buffer_extend(storage, entry->command_size));
}

struct part_names differing_parts(throng_hashes a, throng_hashes b) {
    struct part_names names = {""};
    for (int part = 0; part < GAME_PART_COUNT; part++) {
        size_t used = strlen(names.text);
        if ((uint32_t)a.parts[part] != (uint32_t)b.parts[part])
            snprintf(names.text + used, sizeof names.text - used, "%s%s", used > 0 ? ", " : "",
                     part == PART_HEALTH ? "health" : throng_part_name((throng_part)part));
    }
    return names.text[0] ? names : (struct part_names){"whole"};
}
