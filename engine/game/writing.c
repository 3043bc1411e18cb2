#include "engine/game/writing.h"

#include "engine/game/keyframes.h"

bool writing_begin(struct block_writer *writer, enum file_kind kind, const char *description,
                   const struct game_state *state) {
    struct buffer about = {0};
    put_text(&about, description);
    blocks_begin(writer, kind);
    bool added = blocks_add(writer, BLOCK_ABOUT, state_tick(state), about.data, about.size);
    free(about.data);
    return added && keyframe_add(writer, state);
}

bool writing_fail_too_large(const char *name, struct input_error *error) {
    return input_fail(error, name, 0,
                      "cannot write: it would pass the limit of 2 GiB, or of 1 GiB for its "
                      "commands or one state");
}
