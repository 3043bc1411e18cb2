#include "engine/game/naming.h"

#include "inspect/unit_view.h"

#include <inttypes.h>
#include <stdio.h>

// A roster has an entry for each unit that there ever was, and a small file could claim billions.
static const uint32_t MOST_SPAWNED = 1 << 24;

struct invented_name name_structure(struct structure_id id) {
    struct invented_name name;
    snprintf(name.text, sizeof name.text, "%s %" PRIu32 ".%" PRIu32, structure_noun(id.kind), id.index,
             id.generation);
    return name;
}

static void add_named(struct game_state *state, enum structure_kind kind, uint32_t index,
                      uint32_t generation) {
    struct structure_id id = {kind, index, generation};
    structures_add(&state->roster.structures, name_structure(id).text, id);
}

static void name_buildings(struct game_state *state) {
    int count = throng_list_buildings(state->world, NULL, 0);
    throng_building_id *ids = allocate((size_t)count, sizeof *ids);
    throng_list_buildings(state->world, ids, count);
    for (int i = 0; i < count; i++)
        add_named(state, STRUCTURE_BUILDING, ids[i].index, ids[i].generation);
    free(ids);
}

static void name_links_and_decks(struct game_state *state) {
    throng_link_id links[THRONG_MAX_LINKS];
    for (int i = 0, count = throng_list_links(state->world, links, THRONG_MAX_LINKS); i < count; i++)
        add_named(state, STRUCTURE_LINK, links[i].index, links[i].generation);
    throng_deck_id decks[THRONG_MAX_DECKS];
    for (int i = 0, count = throng_list_decks(state->world, decks, THRONG_MAX_DECKS); i < count; i++)
        add_named(state, STRUCTURE_DECK, decks[i].index, decks[i].generation);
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
    name_links_and_decks(state);
    return true;
}
