#include "command/changes.h"

#include "crowd/placing.h"
#include "journey/groups.h"
#include "journey/phases.h"
#include "terrain/regions.h"

static bool reserve_change(struct journeys *journeys, struct traffic *traffic,
                           const struct selection *selection, const throng_unit_def *def) {
    const struct view *view = &journeys->view;
    unsigned layers = 0;
    for (int i = 0; def && i < selection->count; i++) {
        float stride = def->speed * unit_at(view->units, selection->items[i].index)->speed_scale /
                       (float)view->clock.rate;
        layers |= 1u << body_layer(def->radius, stride, def->flying);
    }
    return crowd_reserve(journeys->crowd, selection->count, 0, layers) &&
           (!def || (types_reserve(journeys->types, journeys->memory) &&
                     traffic_reserve(traffic, journeys->crowd, def->flying) &&
                     (def->flying || regions_prepare(view->terrain, size_class_of(def->radius)))));
}

throng_result apply_change(struct journeys *journeys, struct traffic *traffic,
                           const struct selection *selection, const throng_command *command) {
    const throng_unit_def *def = command->kind == THRONG_COMMAND_CHANGE ? &command->change.unit : NULL;
    if (!reserve_change(journeys, traffic, selection, def))
        return THRONG_OUT_OF_MEMORY;
    int new_type = def ? types_add(journeys->types, def) : NONE;
    for (int i = 0; i < selection->count; i++) {
        int index = selection->items[i].index;
        const struct unit *unit = unit_at(journeys->units, index);
        int team = !def ? command->team : command->change.keep_team ? unit->team : def->team;
        phase_change(journeys, index, def ? new_type : unit->type, team);
        groups_note_speed(journeys->orders, unit);
    }
    return THRONG_OK;
}

static bool is_hidden(const struct view *view, struct selected selected) {
    return unit_at(view->units, selected.index)->phase == PHASE_HIDDEN;
}

// Hidden units of one size class and layer come out together, with room for the largest of them.
static struct landing_party next_party(const struct view *view, const struct selection *selection,
                                       const throng_vec2 *places, throng_vec2 point) {
    struct landing_party party = {.point = point};
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < selection->count; i++) {
            const throng_unit_def *type = type_of(view, unit_at(view->units, selection->items[i].index));
            if (!is_hidden(view, selection->items[i]) || places[i].x > 0.0f)
                continue;
            if (pass == 0 && type->radius > party.radius) {
                party.radius = type->radius;
                party.flying = type->flying;
            }
            party.count += pass == 1 && type->flying == party.flying &&
                           size_class_of(type->radius) == size_class_of(party.radius);
        }
    return party;
}

// A place that is still zero has not been found.
static throng_result find_places(struct journeys *journeys, const struct selection *selection,
                                 throng_vec2 point, throng_vec2 *places, struct disc *taken) {
    const struct view *view = &journeys->view;
    int taken_count[2] = {0, 0};
    for (struct landing_party party; (party = next_party(view, selection, places, point)).count > 0;) {
        struct disc *own_layer = taken + (party.flying ? selection->count : 0);
        throng_result result =
            placing_land(journeys->layout, view->crowd, &party, own_layer, taken_count[party.flying]);
        if (result != THRONG_OK)
            return result;
        for (int i = 0, next = 0; i < selection->count; i++) {
            const throng_unit_def *type = type_of(view, unit_at(view->units, selection->items[i].index));
            if (!is_hidden(view, selection->items[i]) || type->flying != party.flying ||
                size_class_of(type->radius) != size_class_of(party.radius))
                continue;
            places[i] = journeys->layout->spots.items[next++];
            own_layer[taken_count[party.flying]++] = (struct disc){places[i], .radius = type->radius};
        }
    }
    return THRONG_OK;
}

throng_result apply_show(struct journeys *journeys, const struct selection *selection, throng_vec2 point,
                         throng_receipt *receipt) {
    if (!terrain_has_point(journeys->view.terrain, point))
        return refuse(receipt, THRONG_INVALID_ARGUMENT, "the point to show the units at lies off the map");
    throng_vec2 *places = memory_allocate(journeys->memory, (size_t)selection->count, sizeof *places);
    struct disc *taken = memory_allocate(journeys->memory, 2 * (size_t)selection->count, sizeof *taken);
    throng_result result = places && taken && crowd_reserve(journeys->crowd, selection->count, 0, 0)
                               ? find_places(journeys, selection, point, places, taken)
                               : THRONG_OUT_OF_MEMORY;
    for (int i = 0; result == THRONG_OK && i < selection->count; i++)
        if (is_hidden(&journeys->view, selection->items[i]))
            phase_show(journeys, selection->items[i].index, places[i]);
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
