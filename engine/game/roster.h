// The names that a game gives to ids: every unit ever spawned, by number and by group, with how its last
// order ended, all that stands, and the surfaces and classes.
#ifndef THRONG_ENGINE_GAME_ROSTER_H
#define THRONG_ENGINE_GAME_ROSTER_H

#include "engine/game/structures.h"
#include "engine/scenario/scenario.h"
#include "engine/support/buffer.h"

struct roster_unit {
    throng_unit_id id;
    int group;
    int16_t ended; // a throng_end_reason, or NOT_GIVEN
    bool removed;
    bool fallen; // it was removed because its health ran out
};

struct roster_group {
    char *name;
    LIST(int) members; // their numbers, rising
};

struct roster {
    LIST(struct roster_unit) units; // by number
    LIST(int) numbers;              // by the index of an id, up to the list's capacity
    LIST(struct roster_group) groups;
    json_t *group_indices; // by name
    int newest_count;      // of the last spawn
    struct structures structures;
    struct ground_names ground;
};

struct roster roster_create(void);
void roster_free(struct roster *roster);

static inline bool roster_is_empty(const struct roster *roster) {
    return roster->units.count == 0 && json_object_size(roster->structures.by_name) == 0;
}

// They take the next numbers. A zero id stands for one that is gone.
void roster_add_units(struct roster *roster, const char *group, const throng_unit_id *units, int count);

// Notes a command that has succeeded. `name` is for a spawn's group or a new structure.
void roster_note_command(struct roster *roster, const char *name, const throng_command *command,
                         const throng_receipt *receipt);

// Notes why these were removed.
void roster_note_fallen(struct roster *roster, const throng_unit_id *units, int count);

// Notes the last step's events.
void roster_note_events(struct roster *roster, const throng_world *world);

// NOT_GIVEN if the unit is not in the world.
int roster_number_of(const struct roster *roster, throng_unit_id id);

// These give zero or null for a building that does not stand.
throng_building_id roster_building_called(const struct roster *roster, const char *name);
const char *roster_name_of_building(const struct roster *roster, throng_building_id id);

// How a unit's last order ended, or NOT_GIVEN if it has had none or is carrying one out.
int roster_outcome(const struct roster *roster, const throng_world *world, int number);

struct number_list {
    int *items;
    int count, capacity;
};

// The removed units too. Free its items.
struct number_list roster_select(const struct roster *roster, const struct selection *selection);

void roster_put(struct buffer *buffer, const struct roster *roster);

// Fails the cursor on nonsense. Free the roster either way.
struct roster roster_take(struct cursor *cursor);

#endif
