#include "render/scene/unit_set.h"

void unit_set_free(struct unit_set *set) {
    free(set->units.items);
    free(set->generations.items);
    *set = (struct unit_set){0};
}

void unit_set_clear(struct unit_set *set) {
    set->units.count = set->generations.count = 0;
}

void unit_set_add(struct unit_set *set, throng_unit_id unit) {
    if (unit_set_has(set, unit))
        return;
    while (unit.index >= (uint32_t)set->generations.count)
        if (!sequence_push(&set->generations, 0))
            return;
    if (sequence_push(&set->units, unit))
        set->generations.items[unit.index] = unit.generation;
}

void unit_set_add_all(struct unit_set *set, const struct unit_set *others) {
    for (int i = 0; i < others->units.count; i++)
        unit_set_add(set, others->units.items[i]);
}

void unit_set_add_area(struct unit_set *set, const throng_world *world, throng_area area,
                       const throng_unit_filter *filter) {
    int count = throng_units_in_area(world, area, filter, NULL, 0);
    throng_unit_id *found = count > 0 ? malloc((size_t)count * sizeof *found) : NULL;
    if (!found)
        return;
    throng_units_in_area(world, area, filter, found, count);
    for (int i = 0; i < count; i++)
        unit_set_add(set, found[i]);
    free(found);
}

void unit_set_prune(struct unit_set *set, const throng_world *world) {
    int kept = 0;
    for (int i = 0; i < set->units.count; i++) {
        throng_unit_id unit = set->units.items[i];
        throng_unit_state state;
        if (throng_get_unit(world, unit, &state) == THRONG_OK)
            set->units.items[kept++] = unit;
        else if (unit_set_has(set, unit))
            set->generations.items[unit.index] = 0;
    }
    set->units.count = kept;
}

bool unit_set_leader(const struct unit_set *set, const throng_world *world, throng_unit_id *unit,
                     throng_unit_state *state) {
    for (int i = 0; i < set->units.count; i++) {
        *unit = set->units.items[i];
        if (throng_get_unit(world, *unit, state) == THRONG_OK)
            return true;
    }
    return false;
}
