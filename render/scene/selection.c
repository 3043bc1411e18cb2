#include "render/scene/selection.h"

void selection_free(struct selection *selection) {
    free(selection->units.items);
    free(selection->generations.items);
    *selection = (struct selection){0};
}

void selection_clear(struct selection *selection) {
    selection->units.count = selection->generations.count = 0;
}

void selection_add(struct selection *selection, throng_unit_id unit) {
    if (selection_has(selection, unit))
        return;
    while (unit.index >= (uint32_t)selection->generations.count)
        if (!sequence_push(&selection->generations, 0))
            return;
    if (sequence_push(&selection->units, unit))
        selection->generations.items[unit.index] = unit.generation;
}

void selection_add_all(struct selection *selection, const struct selection *others) {
    for (int i = 0; i < others->units.count; i++)
        selection_add(selection, others->units.items[i]);
}

void selection_add_area(struct selection *selection, const throng_world *world, throng_area area,
                        const throng_unit_filter *filter) {
    int count = throng_units_in_area(world, area, filter, NULL, 0);
    throng_unit_id *found = count > 0 ? malloc((size_t)count * sizeof *found) : NULL;
    if (!found)
        return;
    throng_units_in_area(world, area, filter, found, count);
    for (int i = 0; i < count; i++)
        selection_add(selection, found[i]);
    free(found);
}

void selection_prune(struct selection *selection, const throng_world *world) {
    int kept = 0;
    for (int i = 0; i < selection->units.count; i++) {
        throng_unit_id unit = selection->units.items[i];
        throng_unit_state state;
        if (throng_get_unit(world, unit, &state) == THRONG_OK)
            selection->units.items[kept++] = unit;
        else if (selection_has(selection, unit))
            selection->generations.items[unit.index] = 0;
    }
    selection->units.count = kept;
}

bool selection_leader(const struct selection *selection, const throng_world *world, throng_unit_id *unit,
                      throng_unit_state *state) {
    for (int i = 0; i < selection->units.count; i++) {
        *unit = selection->units.items[i];
        if (throng_get_unit(world, *unit, state) == THRONG_OK)
            return true;
    }
    return false;
}
