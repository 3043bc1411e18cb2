#include "engine/combat/combatants.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void combatants_free(struct combatants *combatants) {
    free(combatants->units.items);
    free(combatants->buildings.items);
    *combatants = (struct combatants){0};
}

static struct combatant copy_of(const struct combatant *combatant) {
    return combatant ? *combatant : (struct combatant){0};
}

struct combatant combatant_of_unit(const struct combatants *combatants, throng_unit_id id) {
    return copy_of(combatant_at(&combatants->units, id.index, id.generation));
}

struct combatant combatant_of_building(const struct combatants *combatants, throng_building_id id) {
    return copy_of(combatant_at(&combatants->buildings, id.index, id.generation));
}

double health_share(struct combatant combatant) {
    int64_t whole = health_steps(combatant.stats.health);
    return whole > 0 ? (double)combatant.health / (double)whole : 1.0;
}

static void forget(struct combatant_table *table, struct combatant *combatant) {
    if (!combatant || combatant->generation == 0)
        return;
    table->count--;
    table->armed_count -= combatant->stats.damage > 0.0f;
    *combatant = (struct combatant){0};
}

static void enter(struct combatant_table *table, uint32_t index, struct combatant combatant) {
    if (!stats_given(combatant.stats))
        return;
    list_reserve(table, index + 1);
    forget(table, &table->items[index]);
    table->items[index] = combatant;
    table->count++;
    table->armed_count += combatant.stats.damage > 0.0f;
}

static struct combatant newcomer(uint32_t generation, struct combat_stats stats) {
    return (struct combatant){generation, stats, health_steps(stats.health), 0};
}

// It keeps its share of health and the time of its last blow, so a change neither heals nor reloads.
static void change_unit(struct combatants *combatants, throng_unit_id id, struct combat_stats stats) {
    struct combatant old = combatant_of_unit(combatants, id), changed = newcomer(id.generation, stats);
    if (changed.health > 0)
        changed.health = llround(fmax((double)changed.health * health_share(old), 1.0));
    changed.last_blow = old.last_blow;
    forget(&combatants->units, combatant_at(&combatants->units, id.index, id.generation));
    enter(&combatants->units, id.index, changed);
}

void combatants_note_command(struct combatants *combatants, const throng_world *world,
                             struct combat_stats stats, const throng_command *command,
                             const throng_receipt *receipt) {
    struct combatant_table *units = &combatants->units, *buildings = &combatants->buildings;
    if (command->kind == THRONG_COMMAND_SPAWN) {
        for (int i = 0; i < receipt->unit_count; i++)
            enter(units, receipt->units[i].index, newcomer(receipt->units[i].generation, stats));
    } else if (command->kind == THRONG_COMMAND_CHANGE) {
        for (int i = 0; i < command->unit_count; i++)
            if (throng_get_unit(world, command->units[i], &(throng_unit_state){0}) == THRONG_OK)
                change_unit(combatants, command->units[i], stats);
    } else if (command->kind == THRONG_COMMAND_REMOVE) {
        for (int i = 0; i < command->unit_count; i++)
            forget(units, combatant_at(units, command->units[i].index, command->units[i].generation));
    } else if (command->kind == THRONG_COMMAND_BUILD) {
        enter(buildings, receipt->building.index, newcomer(receipt->building.generation, stats));
    } else if (command->kind == THRONG_COMMAND_DEMOLISH) {
        forget(buildings, combatant_at(buildings, command->building.index, command->building.generation));
    }
}

static void put_table(struct buffer *buffer, const struct combatant_table *table) {
    put_u32(buffer, (uint32_t)table->count);
    for (int i = 0; i < table->capacity; i++) {
        const struct combatant *combatant = &table->items[i];
        if (combatant->generation == 0)
            continue;
        put_u32(buffer, (uint32_t)i);
        put_u32(buffer, combatant->generation);
        stats_put(buffer, combatant->stats);
        put_u64(buffer, (uint64_t)combatant->health);
        put_u64(buffer, (uint64_t)combatant->last_blow);
    }
}

void combatants_put(struct buffer *buffer, const struct combatants *combatants) {
    put_table(buffer, &combatants->units);
    put_table(buffer, &combatants->buildings);
}

uint64_t combatants_hash(const struct combatants *combatants) {
    if (!combatants_exist(combatants))
        return 0;
    struct buffer bytes = {0};
    combatants_put(&bytes, combatants);
    uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    free(bytes.data);
    return hash;
}

static bool makes_sense(struct combatant combatant, int64_t tick) {
    int64_t whole = health_steps(combatant.stats.health);
    return combatant.generation != 0 && combatant.health >= (whole > 0) && combatant.health <= whole &&
           combatant.last_blow >= 0 && combatant.last_blow <= tick;
}

static struct combatant_table take_table(struct cursor *cursor, uint32_t index_limit, int64_t tick) {
    struct combatant_table table = {0};
    for (uint32_t i = 0, count = take_u32(cursor); i < count && !cursor->failed; i++) {
        uint32_t index = take_u32(cursor);
        struct combatant combatant = {.generation = take_u32(cursor)};
        combatant.stats = stats_take(cursor);
        combatant.health = (int64_t)take_u64(cursor);
        combatant.last_blow = (int64_t)take_u64(cursor);
        if (cursor_require(cursor, index < index_limit && makes_sense(combatant, tick)))
            enter(&table, index, combatant);
    }
    return table;
}

struct combatants combatants_take(struct cursor *cursor, int64_t tick) {
    struct combatants combatants = {.units = take_table(cursor, THRONG_MAX_UNITS, tick)};
    combatants.buildings = take_table(cursor, THRONG_MAX_BUILDINGS, tick);
    return combatants;
}
