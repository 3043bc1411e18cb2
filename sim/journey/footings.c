#include "journey/footings.h"

#include "journey/phases.h"

bool footings_prepare(const struct terrain *base, const throng_unit_def *type, int team, int level) {
    return type->flying || terrain_prepare_levels(base, footing_for(base, type->movement_class, team, level),
                                                  size_class_of(type->radius));
}

// Both for the footing that it has and for that of its team, to which it may be about to change.
static bool prepare_unit(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    struct footing own = body_footing(view->crowd, row_of(view->crowd, index));
    int highest =
        max_int(own.level, unit->destination == NONE ? 0 : destination_of(view, unit)->key.footing.level);
    return terrain_prepare_levels(view->terrain, on_level(own, highest),
                                  size_class_of(type_of(view, unit)->radius)) &&
           footings_prepare(view->terrain, type_of(view, unit), unit->team, highest);
}

static bool walks(const struct view *view, int index) {
    return unit_is_alive(unit_at(view->units, index)) && !type_of(view, unit_at(view->units, index))->flying;
}

bool footings_restore(const struct view *view) {
    for (int index = 0; index < units_limit(view->units); index++)
        if (walks(view, index) && !prepare_unit(view, index))
            return false;
    return true;
}

// The new terrain differs only at gates, so routes go on as they were. Allies may share a destination, and
// then must part.
static bool take_footing(struct journeys *journeys, int index, struct footing footing) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    if (unit->destination != NONE && view->teams->allies[unit->team] != (uint64_t)1 << unit->team)
        phase_uproot(journeys, index);
    if (unit->destination != NONE &&
        !destinations_change_gates(journeys->destinations, journeys->flow, unit->destination, footing.gates))
        return false;
    crowd_set_gates(journeys->crowd, row_of(view->crowd, index), footing.gates);
    return true;
}

bool footings_follow(struct journeys *journeys, struct traffic *traffic) {
    const struct view *view = &journeys->view;
    if (view->terrain->features->deck_count > 0)
        crowd_use_levels(journeys->crowd);
    for (int index = 0; index < units_limit(view->units); index++) {
        if (!walks(view, index))
            continue;
        struct footing old = body_footing(view->crowd, row_of(view->crowd, index));
        struct footing footing =
            footing_for(view->terrain, old.movement_class, unit_at(view->units, index)->team, old.level);
        if (!prepare_unit(view, index) ||
            (footing.gates != old.gates && !take_footing(journeys, index, footing)))
            return false;
    }
    return traffic_reserve_levels(traffic, view->crowd);
}
