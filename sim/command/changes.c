#include "command/changes.h"

#include "crowd/placing.h"
#include "journey/footings.h"
#include "journey/groups.h"
#include "journey/phases.h"

static bool reserve_change(struct journeys *journeys, struct traffic *traffic,
                           const struct selection *selection, const throng_unit_def *def) {
    return crowd_reserve(journeys->crowd, selection->count, 0) &&
           (!def ||
            (types_reserve(journeys->types, journeys->memory) && crowd_reserve_handling(journeys->crowd) &&
             traffic_reserve(traffic, journeys->crowd, def->flying)));
}

static int new_team(const throng_command *command, const struct unit *unit) {
    return command->kind == THRONG_COMMAND_SET_TEAM ? command->team
           : command->change.keep_team              ? unit->team
                                                    : command->change.unit.team;
}

// A unit whose deck has just gone is still on that deck's level.
static bool prepare_footings(const struct view *view, const struct selection *selection,
                             const throng_command *command) {
    for (int i = 0; i < selection->count; i++) {
        const struct unit *unit = unit_at(view->units, selection->items[i].index);
        const throng_unit_def *type =
            command->kind == THRONG_COMMAND_CHANGE ? &command->change.unit : type_of(view, unit);
        if (!footings_prepare(view->terrain, type, new_team(command, unit),
                              body_level(view->crowd, row_of(view->crowd, selection->items[i].index))))
            return false;
    }
    return true;
}

throng_result apply_change(struct journeys *journeys, struct traffic *traffic,
                           const struct selection *selection, const throng_command *command,
                           throng_receipt *receipt) {
    const throng_unit_def *def = command->kind == THRONG_COMMAND_CHANGE ? &command->change.unit : NULL;
    if (def && !terrain_has_class(journeys->view.terrain, def->movement_class))
        return refuse_unknown_class(receipt);
    if (!prepare_footings(&journeys->view, selection, command) ||
        !reserve_change(journeys, traffic, selection, def))
        return THRONG_OUT_OF_MEMORY;
    int new_type = def ? types_add(journeys->types, def) : NONE;
    for (int i = 0; i < selection->count; i++) {
        int index = selection->items[i].index;
        const struct unit *unit = unit_at(journeys->units, index);
        phase_change(journeys, index, def ? new_type : unit->type, new_team(command, unit));
        groups_note_speed(journeys->orders, unit);
    }
    return THRONG_OK;
}

static bool is_hidden(const struct view *view, struct selected selected) {
    return unit_at(view->units, selected.index)->phase == PHASE_HIDDEN;
}

// Null if it is not hidden. Its level must have been prepared.
static const struct terrain *landing_terrain(const struct view *view, struct selected selected, int level) {
    return is_hidden(view, selected)
               ? terrain_for(view->terrain,
                             body_def_of(view, unit_at(view->units, selected.index), level).footing)
               : NULL;
}

static bool is_in_party(const struct view *view, struct selected selected, const struct landing_party *party,
                        int level) {
    const throng_unit_def *type = type_of(view, unit_at(view->units, selected.index));
    return landing_terrain(view, selected, level) == party->terrain && type->flying == party->flying &&
           size_class_of(type->radius) == size_class_of(party->radius);
}

// Hidden units of one size class, layer and footing come out together, with room for the largest of them.
static struct landing_party next_party(const struct view *view, const struct selection *selection,
                                       const throng_vec2 *places, const throng_show_def *def) {
    struct landing_party party = {.point = def->point};
    for (int i = 0; i < selection->count; i++) {
        const throng_unit_def *type = type_of(view, unit_at(view->units, selection->items[i].index));
        if (is_hidden(view, selection->items[i]) && places[i].x == 0.0f && type->radius > party.radius)
            party = (struct landing_party){def->point, 0, type->radius, type->flying,
                                           landing_terrain(view, selection->items[i], def->level)};
    }
    for (int i = 0; i < selection->count && party.terrain; i++)
        party.count += is_in_party(view, selection->items[i], &party, def->level);
    return party;
}

// A place that is still zero has not been found.
static throng_result find_places(struct journeys *journeys, const struct selection *selection,
                                 const throng_show_def *def, throng_vec2 *places, struct disc *taken) {
    const struct view *view = &journeys->view;
    int taken_count[2] = {0, 0};
    for (struct landing_party party; (party = next_party(view, selection, places, def)).count > 0;) {
        struct disc *own_layer = taken + (party.flying ? selection->count : 0);
        throng_result result =
            placing_land(journeys->layout, view->crowd, &party, own_layer, taken_count[party.flying]);
        if (result != THRONG_OK)
            return result;
        for (int i = 0, next = 0; i < selection->count; i++) {
            if (!is_in_party(view, selection->items[i], &party, def->level))
                continue;
            places[i] = journeys->layout->spots.items[next++];
            own_layer[taken_count[party.flying]++] = (struct disc){
                places[i], .radius = type_of(view, unit_at(view->units, selection->items[i].index))->radius};
        }
    }
    return THRONG_OK;
}

static bool prepare_landings(const struct view *view, const struct selection *selection) {
    for (int i = 0; i < selection->count; i++) {
        const struct unit *unit = unit_at(view->units, selection->items[i].index);
        if (!footings_prepare(view->terrain, type_of(view, unit), unit->team, 0))
            return false;
    }
    return true;
}

throng_result apply_show(struct journeys *journeys, const struct selection *selection,
                         const throng_show_def *def, throng_receipt *receipt) {
    const struct view *view = &journeys->view;
    if (!terrain_has_point(view->terrain, def->point))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the point to show the units at lies off the map");
    if (!terrain_has_floor(view->terrain, def->level, def->point))
        return refuse(receipt, THRONG_INVALID_ARGUMENT,
                      "the point to show the units at is on no deck of its level");
    throng_vec2 *places = memory_allocate(journeys->memory, (size_t)selection->count, sizeof *places);
    struct disc *taken = memory_allocate(journeys->memory, 2 * (size_t)selection->count, sizeof *taken);
    throng_result result = places && taken && prepare_landings(view, selection) &&
                                   crowd_reserve(journeys->crowd, selection->count, 0)
                               ? find_places(journeys, selection, def, places, taken)
                               : THRONG_OUT_OF_MEMORY;
    for (int i = 0; result == THRONG_OK && i < selection->count; i++)
        if (is_hidden(view, selection->items[i]))
            phase_show(journeys, selection->items[i].index,
                       place_on_floor(view->terrain, (struct place){places[i], def->level}));
    memory_free(journeys->memory, places);
    memory_free(journeys->memory, taken);
    return result == THRONG_NO_ROOM
               ? refuse(receipt, result, "there is too little free ground there for so many units")
               : result;
}

void apply_alliance(struct journeys *journeys, struct teams *teams, const throng_alliance_def *def) {
    struct teams old = *teams;
    teams_set_allied(teams, def->team, def->other_team, def->allied);
    for (int index = 0; index < units_limit(journeys->units); index++) {
        const struct unit *unit = unit_at(journeys->units, index);
        if (unit_is_alive(unit) && teams->side[unit->team] != old.side[unit->team])
            phase_change_side(journeys, index);
    }
}
