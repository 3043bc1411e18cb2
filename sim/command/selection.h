// The live units that a command names, in its order and without repeats.
#ifndef THRONG_COMMAND_SELECTION_H
#define THRONG_COMMAND_SELECTION_H

#include "tables/units.h"

#include <throng/commands.h>

struct selected {
    int index;
    int listed_at; // its place in the command's list
};

// Working memory, and no part of the state.
struct selection {
    struct selected *items;
    int count, capacity;
    ARRAY(uint8_t) seen; // by unit; all zero between commands
};

void selection_destroy(struct selection *selection, struct memory *memory);

// False when out of memory.
bool selection_fill(struct selection *selection, struct memory *memory, const struct units *units,
                    const throng_command *command);

#endif
