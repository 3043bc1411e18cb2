// The health and the cooldown of every unit and building that has stats. It follows the commands that the
// world was given, and has an entry only for what is still there.
#ifndef THRONG_ENGINE_COMBAT_COMBATANTS_H
#define THRONG_ENGINE_COMBAT_COMBATANTS_H

#include "engine/combat/stats.h"
#include "engine/support/list.h"

#include <throng/throng.h>

struct combatant {
    uint32_t generation; // of its id; 0 where there is none
    struct combat_stats stats;
    int64_t health;    // thousandths left
    int64_t last_blow; // the tick on which it landed, or 0
};

// By the index of an id, up to the capacity.
struct combatant_table {
    struct combatant *items;
    int capacity;
    int count, armed_count; // entries, and those of them that do damage
};

// All zero is empty.
struct combatants {
    struct combatant_table units, buildings;
};

void combatants_free(struct combatants *combatants);

static inline bool combatants_exist(const struct combatants *combatants) {
    return combatants->units.count > 0 || combatants->buildings.count > 0;
}

// Null if the id has no entry.
static inline struct combatant *combatant_at(const struct combatant_table *table, uint32_t index,
                                             uint32_t generation) {
    bool known =
        generation != 0 && index < (uint32_t)table->capacity && table->items[index].generation == generation;
    return known ? &table->items[index] : NULL;
}

// These give all zero for one that has no stats.
struct combatant combatant_of_unit(const struct combatants *combatants, throng_unit_id id);
struct combatant combatant_of_building(const struct combatants *combatants, throng_building_id id);

static inline float health_left(struct combatant combatant) {
    return (float)((double)combatant.health / HEALTH_STEPS);
}

// Those of a newcomer that is as this one is now.
static inline struct combat_stats stats_left(struct combatant combatant) {
    combatant.stats.health = health_left(combatant);
    return combatant.stats;
}

// From 0 to 1. One that cannot be hurt is always whole.
double health_share(struct combatant combatant);

// Notes a command that has succeeded. `stats` is for what it spawned, built or changed.
void combatants_note_command(struct combatants *combatants, const throng_world *world,
                             struct combat_stats stats, const throng_command *command,
                             const throng_receipt *receipt);

// 0 if there are none.
uint64_t combatants_hash(const struct combatants *combatants);

void combatants_put(struct buffer *buffer, const struct combatants *combatants);

// Fails the cursor on nonsense. Free them either way.
struct combatants combatants_take(struct cursor *cursor, int64_t tick);

#endif
