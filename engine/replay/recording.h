// A replay or a save as it was read. It holds every block up to the first that is not whole, and its
// tape has been checked. Keyframes stay compressed until they are wanted.
#ifndef THRONG_ENGINE_REPLAY_RECORDING_H
#define THRONG_ENGINE_REPLAY_RECORDING_H

#include "engine/replay/blocks.h"
#include "engine/replay/tape.h"
#include "engine/support/list.h"

// The state before the commands of its tick, unless it is the first.
struct keyframe {
    struct block block;
    size_t tape_at;
};

// All zero is empty.
struct recording {
    struct file_header header;
    char *description;
    LIST(struct keyframe) keyframes; // at least one, by rising tick
    struct buffer tape, script;
    int64_t first_tick, last_tick;
    int command_count;
    const char *damage; // null, or why it ends early; a save that does is refused
};

// The bytes outlive the recording. Free it even after a failure.
bool recording_parse(struct recording *recording, const char *name, const void *data, size_t size,
                     struct input_error *error);
void recording_free(struct recording *recording);

// The last keyframe at or before a tick, or else the first.
const struct keyframe *recording_keyframe(const struct recording *recording, int64_t tick);

struct cursor recording_tape(const struct recording *recording, size_t at);

#endif
