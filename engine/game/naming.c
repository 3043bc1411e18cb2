#include "engine/game/naming.h"

#include "inspect/unit_view.h"

#include <inttypes.h>
#include <stdio.h>

// A roster has an entry for each unit that there ever was, and a small file could claim billions.
static const uint32_t MOST_SPAWNED = 1 << 24;

struct building_name name_building(throng_building_id id) {
    struct building_name name;
    snprintf(name.text, sizeof name.text, "building %" PRIu32 ".%" PRIu32, id.index, id.generation);
    return name;
}

static void name_buildings(struct game_state *state) {
    int count = throng_list_buildings(state->world, NULL, 0);
    throng_building_id *ids = allocate((size_t)count, sizeof *ids);
    throng_list_buildings(state->world, ids, count);
    for (int i = 0; i < count; i++)
        roster_add_building(&state->roster, name_building(ids[i]).text, ids[i]);
    free(ids);
}

bool name_everything(struct game_state *state, const char *file, struct input_error *error) {
    if (!roster_is_empty(&state->roster))
        return true;
    uint32_t count = inspect_spawn_count(state->world);
    if (count > MOST_SPAWNED)
        return input_fail(error, file, 0,
                          "its world has spawned %" PRIu32 " units, and the program takes up to %" PRIu32,
                          count, MOST_SPAWNED);
    throng_unit_id *ids = allocate(count, sizeof *ids);
    inspect_units_by_number(state->world, ids);
    roster_add_units(&state->roster, PLAYERS_GROUP, ids, (int)count);
    free(ids);
    name_buildings(state);
    return true;
}
