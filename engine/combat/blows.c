#include "engine/combat/blows.h"

// Gives how many units there are on the map.
static int read_targets(struct blows *blows, const throng_world *world, int capacity) {
    list_reserve(&blows->ids, capacity);
    list_reserve(&blows->activities, capacity);
    list_reserve(&blows->target_units, capacity);
    list_reserve(&blows->target_buildings, capacity);
    return throng_read_units(world, &(throng_unit_arrays){.capacity = capacity,
                                                          .ids = blows->ids.items,
                                                          .activities = blows->activities.items,
                                                          .target_units = blows->target_units.items,
                                                          .target_buildings = blows->target_buildings.items});
}

// Compared as floats, so that 3 ticks at 20 a second are the 0.15 that a scenario gave.
static bool is_ready(const struct combatant *fighter, int64_t tick, int tick_rate) {
    return fighter->stats.damage > 0.0f &&
           (fighter->last_blow == 0 ||
            (float)(tick - fighter->last_blow) / (float)tick_rate >= fighter->stats.cooldown);
}

// True for the one blow that takes the last of its health.
static bool hurt(struct combatant *victim, float damage) {
    if (!victim || victim->health <= 0)
        return false;
    victim->health -= health_steps(damage);
    return victim->health <= 0;
}

// One that follows a friend is in range too, and has no target.
static void strike(struct blows *blows, struct combatants *combatants, struct combatant *fighter, int row,
                   int64_t tick) {
    throng_unit_id unit = blows->target_units.items[row];
    throng_building_id building = blows->target_buildings.items[row];
    if (unit.generation == 0 && building.generation == 0)
        return;
    fighter->last_blow = tick;
    if (hurt(combatant_at(&combatants->units, unit.index, unit.generation), fighter->stats.damage))
        list_push(&blows->fallen, unit);
    if (hurt(combatant_at(&combatants->buildings, building.index, building.generation),
             fighter->stats.damage))
        list_push(&blows->razed, building);
}

static int compare_units(const void *a, const void *b) {
    return (int)((const throng_unit_id *)a)->index - (int)((const throng_unit_id *)b)->index;
}

void blows_land(struct blows *blows, struct combatants *combatants, const throng_world *world) {
    blows->fallen.count = blows->razed.count = 0;
    if (combatants->units.armed_count == 0)
        return;
    throng_world_info info = throng_get_world_info(world);
    for (int row = 0, count = read_targets(blows, world, info.unit_count); row < count; row++) {
        if (blows->activities.items[row] != THRONG_ACTIVITY_IN_RANGE)
            continue;
        throng_unit_id id = blows->ids.items[row];
        struct combatant *fighter = combatant_at(&combatants->units, id.index, id.generation);
        if (fighter && is_ready(fighter, info.tick, info.tick_rate))
            strike(blows, combatants, fighter, row, info.tick);
    }
    if (blows->fallen.count > 1)
        qsort(blows->fallen.items, (size_t)blows->fallen.count, sizeof(throng_unit_id), compare_units);
}

void blows_free(struct blows *blows) {
    free(blows->fallen.items);
    free(blows->razed.items);
    free(blows->ids.items);
    free(blows->target_units.items);
    free(blows->target_buildings.items);
    free(blows->activities.items);
}
