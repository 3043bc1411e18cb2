#include "engine/game/roster.h"

#include "engine/scenario/vocabulary.h"

// In a file, after 0 for a living unit and 1 for one that a command removed.
static const uint8_t FALLEN = 2;

// Opens the part of a roster that is left out if there is nothing to say in it.
static const char GROUND_TAG[] = "GRND";

struct roster roster_create(void) {
    return (struct roster){.group_indices = allocated(json_object()),
                           .structures = structures_create(),
                           .ground = ground_names_create()};
}

void roster_free(struct roster *roster) {
    for (int i = 0; i < roster->groups.count; i++) {
        free(roster->groups.items[i].name);
        free(roster->groups.items[i].members.items);
    }
    free(roster->units.items);
    free(roster->numbers.items);
    free(roster->groups.items);
    json_decref(roster->group_indices);
    structures_free(&roster->structures);
    *roster = (struct roster){0};
}

static int index_called(const json_t *indices, const char *name) {
    const json_t *index = json_object_get(indices, name);
    return index ? (int)json_integer_value(index) : NOT_GIVEN;
}

static int find_or_add_group(struct roster *roster, const char *name) {
    int group = index_called(roster->group_indices, name);
    if (group != NOT_GIVEN)
        return group;
    json_object_set_new(roster->group_indices, name, json_integer(roster->groups.count));
    list_push(&roster->groups, (struct roster_group){.name = copy_text(name)});
    return roster->groups.count - 1;
}

static void add_unit(struct roster *roster, struct roster_unit unit) {
    if (!unit.removed) {
        list_reserve(&roster->numbers, unit.id.index + 1);
        roster->numbers.items[unit.id.index] = roster->units.count;
    }
    list_push(&roster->groups.items[unit.group].members, roster->units.count);
    list_push(&roster->units, unit);
}

void roster_add_units(struct roster *roster, const char *group, const throng_unit_id *units, int count) {
    if (count == 0)
        return;
    struct roster_unit unit = {.group = find_or_add_group(roster, group), .ended = NOT_GIVEN};
    list_make_way(&roster->units, count);
    list_make_way(&roster->groups.items[unit.group].members, count);
    list_reserve(&roster->numbers, count);
    for (int i = 0; i < count; i++) {
        unit.id = units[i];
        unit.removed = unit.id.generation == 0;
        add_unit(roster, unit);
    }
}

// The unit that last had the id's index, if the id is its own.
static struct roster_unit *unit_with_id(const struct roster *roster, throng_unit_id id) {
    if (id.index >= (uint32_t)roster->numbers.capacity)
        return NULL;
    struct roster_unit *unit = &roster->units.items[roster->numbers.items[id.index]];
    return unit->id.index == id.index && unit->id.generation == id.generation ? unit : NULL;
}

int roster_number_of(const struct roster *roster, throng_unit_id id) {
    const struct roster_unit *unit = unit_with_id(roster, id);
    return unit && !unit->removed ? (int)(unit - roster->units.items) : NOT_GIVEN;
}

static void note_spawn(struct roster *roster, const char *name, const throng_receipt *receipt) {
    roster_add_units(roster, name, receipt->units, receipt->unit_count);
    roster->newest_count = receipt->unit_count;
}

static void note_removal(struct roster *roster, const throng_command *command) {
    for (int i = 0; i < command->unit_count; i++) {
        struct roster_unit *unit = unit_with_id(roster, command->units[i]);
        if (unit)
            unit->removed = true;
    }
}

// A unit that is removed on its way has not ended as its last order did, so that is forgotten now.
static void note_order(struct roster *roster, const throng_command *command) {
    for (int i = 0; i < command->unit_count; i++) {
        struct roster_unit *unit = unit_with_id(roster, command->units[i]);
        if (unit && !unit->removed)
            unit->ended = NOT_GIVEN;
    }
}

void roster_note_command(struct roster *roster, const char *name, const throng_command *command,
                         const throng_receipt *receipt) {
    if (command->kind == THRONG_COMMAND_SPAWN)
        note_spawn(roster, name, receipt);
    else if (command->kind == THRONG_COMMAND_ORDER)
        note_order(roster, command);
    else if (command->kind == THRONG_COMMAND_REMOVE)
        note_removal(roster, command);
    else if (command_raises_structure(command->kind))
        structures_add(&roster->structures, name, structure_raised(command, receipt));
    else
        structures_forget(&roster->structures, structure_removed(command));
}

void roster_note_fallen(struct roster *roster, const throng_unit_id *units, int count) {
    for (int i = 0; i < count; i++) {
        struct roster_unit *unit = unit_with_id(roster, units[i]);
        if (unit)
            unit->fallen = true;
    }
}

void roster_note_events(struct roster *roster, const throng_world *world) {
    throng_events events = throng_get_events(world);
    for (int i = 0; i < events.count; i++) {
        struct roster_unit *unit = unit_with_id(roster, events.items[i].unit);
        if (unit && events.items[i].kind == THRONG_EVENT_ORDER_ENDED)
            unit->ended = (int16_t)events.items[i].reason;
    }
}

throng_building_id roster_building_called(const struct roster *roster, const char *name) {
    struct structure_id id = structure_called(&roster->structures, name);
    return id.kind == STRUCTURE_BUILDING ? (throng_building_id){id.index, id.generation}
                                         : (throng_building_id){0};
}

const char *roster_name_of_building(const struct roster *roster, throng_building_id id) {
    return name_of_structure(&roster->structures,
                             (struct structure_id){STRUCTURE_BUILDING, id.index, id.generation});
}

int roster_outcome(const struct roster *roster, const throng_world *world, int number) {
    const struct roster_unit *unit = &roster->units.items[number];
    throng_unit_state state;
    bool under_way = unit->ended != NOT_GIVEN && !unit->removed &&
                     throng_get_unit(world, unit->id, &state) == THRONG_OK && state.order.number != 0;
    return under_way ? NOT_GIVEN : unit->ended;
}

struct number_list roster_select(const struct roster *roster, const struct selection *selection) {
    struct number_list numbers = {0};
    for (int i = 0; selection->newest && i < roster->newest_count; i++)
        list_push(&numbers, roster->units.count - roster->newest_count + i);
    for (int i = 0; i < selection->group_count; i++) {
        int group = index_called(roster->group_indices, selection->groups[i]);
        for (int k = 0; group != NOT_GIVEN && k < roster->groups.items[group].members.count; k++)
            list_push(&numbers, roster->groups.items[group].members.items[k]);
    }
    for (int i = 0; i < selection->number_count; i++)
        if (selection->numbers[i] < roster->units.count)
            list_push(&numbers, selection->numbers[i]);
    return numbers;
}

static void put_ground(struct buffer *buffer, const struct roster *roster) {
    if (!structures_exist(&roster->structures, STRUCTURE_LINK) &&
        !structures_exist(&roster->structures, STRUCTURE_DECK) && roster->ground.surfaces.count <= 1 &&
        roster->ground.classes.count <= 1)
        return;
    put_tag(buffer, GROUND_TAG);
    structures_put(buffer, &roster->structures, STRUCTURE_LINK);
    structures_put(buffer, &roster->structures, STRUCTURE_DECK);
    name_table_put(buffer, &roster->ground.surfaces);
    name_table_put(buffer, &roster->ground.classes);
}

static void take_ground(struct cursor *cursor, struct roster *roster) {
    if (!take_tag(cursor, GROUND_TAG))
        return;
    structures_take(cursor, &roster->structures, STRUCTURE_LINK);
    structures_take(cursor, &roster->structures, STRUCTURE_DECK);
    name_table_take(cursor, &roster->ground.surfaces);
    name_table_take(cursor, &roster->ground.classes);
}

void roster_put(struct buffer *buffer, const struct roster *roster) {
    put_u32(buffer, (uint32_t)roster->groups.count);
    for (int i = 0; i < roster->groups.count; i++)
        put_text(buffer, roster->groups.items[i].name);
    put_u32(buffer, (uint32_t)roster->units.count);
    for (int i = 0; i < roster->units.count; i++) {
        const struct roster_unit *unit = &roster->units.items[i];
        put_u32(buffer, unit->id.index);
        put_u32(buffer, unit->id.generation);
        put_u32(buffer, (uint32_t)unit->group);
        put_u8(buffer, (uint8_t)(unit->ended + 1));
        put_u8(buffer, unit->fallen ? FALLEN : unit->removed);
    }
    structures_put(buffer, &roster->structures, STRUCTURE_BUILDING);
    put_ground(buffer, roster);
}

static void take_unit(struct cursor *cursor, struct roster *roster) {
    struct roster_unit unit;
    unit.id.index = take_u32(cursor);
    unit.id.generation = take_u32(cursor);
    unit.group = (int)take_u32(cursor);
    unit.ended = (int16_t)(take_u8(cursor) - 1);
    int fate = take_u8(cursor);
    unit.removed = fate != 0;
    unit.fallen = fate == FALLEN;
    bool valid = unit.id.index < THRONG_MAX_UNITS && unit.group >= 0 && unit.group < roster->groups.count &&
                 unit.ended <= THRONG_END_TARGET_LOST;
    cursor_require(cursor, valid);
    if (valid)
        add_unit(roster, unit);
}

struct roster roster_take(struct cursor *cursor) {
    struct roster roster = roster_create();
    for (uint32_t i = 0, count = take_u32(cursor); i < count && !cursor->failed; i++)
        cursor_require(cursor, find_or_add_group(&roster, take_text(cursor)) == (int)i);
    for (uint32_t i = 0, count = take_u32(cursor); i < count && !cursor->failed; i++)
        take_unit(cursor, &roster);
    structures_take(cursor, &roster.structures, STRUCTURE_BUILDING);
    take_ground(cursor, &roster);
    return roster;
}
