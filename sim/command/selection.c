#include "command/selection.h"

void selection_destroy(struct selection *selection, struct memory *memory) {
    array_free(memory, selection);
    array_free(memory, &selection->seen);
}

bool selection_fill(struct selection *selection, struct memory *memory, const struct units *units,
                    const throng_command *command) {
    if (!array_reserve(memory, selection, command->unit_count) ||
        !array_reserve(memory, &selection->seen, units_limit(units)))
        return false;
    while (selection->seen.count < units_limit(units))
        array_append(&selection->seen, 0);
    uint8_t *seen = selection->seen.items;
    selection->count = 0;
    for (int i = 0; i < command->unit_count; i++) {
        int index = units_find(units, command->units[i]);
        if (index == NONE || seen[index])
            continue;
        seen[index] = true;
        array_append(selection, (struct selected){index, i});
    }
    for (int i = 0; i < selection->count; i++)
        seen[selection->items[i].index] = false;
    return true;
}
