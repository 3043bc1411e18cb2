#include "engine/combat/blows.h"

static void note_striker(struct blows *blows, struct striker striker) {
    while (blows->strikers.count <= (int)striker.id.index)
        list_push(&blows->strikers, (struct striker){0});
    blows->strikers.items[striker.id.index] = striker;
}

// One that follows a friend is in range too, and has no target.
static void read_strikers(struct blows *blows, const throng_world *world, int capacity) {
    throng_unit_id *ids = allocate((size_t)capacity, sizeof *ids);
    int count = throng_read_units(world, &(throng_unit_arrays){.capacity = capacity, .ids = ids});
    blows->strikers.count = 0;
    for (int i = 0; i < count; i++) {
        throng_unit_state unit;
        if (throng_get_unit(world, ids[i], &unit) == THRONG_OK && unit.activity == THRONG_ACTIVITY_IN_RANGE &&
            (unit.target_unit.generation != 0 || unit.target_building.generation != 0))
            note_striker(blows, (struct striker){ids[i], unit.target_unit, unit.target_building});
    }
    free(ids);
}

static void follow_events(struct blows *blows, throng_events events) {
    for (const throng_event *event = events.items; events.count > 0; events.count--, event++)
        if (event->kind == THRONG_EVENT_IN_RANGE)
            note_striker(blows, (struct striker){event->unit, event->target_unit, event->target_building});
        else if (event->kind == THRONG_EVENT_OUT_OF_RANGE)
            note_striker(blows, (struct striker){.id = {event->unit.index, 0}});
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

static void strike(struct blows *blows, struct combatants *combatants, struct combatant *fighter,
                   const struct striker *striker, int64_t tick) {
    throng_unit_id unit = striker->unit;
    throng_building_id building = striker->building;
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
    if (blows->tick > 0 && blows->tick == info.tick - 1)
        follow_events(blows, throng_get_events(world));
    else
        read_strikers(blows, world, info.unit_count);
    blows->tick = info.tick;
    for (int i = 0; i < blows->strikers.count; i++) {
        const struct striker *striker = &blows->strikers.items[i];
        struct combatant *fighter =
            striker->id.generation == 0
                ? NULL
                : combatant_at(&combatants->units, striker->id.index, striker->id.generation);
        if (fighter && is_ready(fighter, info.tick, info.tick_rate))
            strike(blows, combatants, fighter, striker, info.tick);
    }
    if (blows->fallen.count > 1)
        qsort(blows->fallen.items, (size_t)blows->fallen.count, sizeof(throng_unit_id), compare_units);
}

void blows_free(struct blows *blows) {
    free(blows->fallen.items);
    free(blows->razed.items);
    free(blows->strikers.items);
}
