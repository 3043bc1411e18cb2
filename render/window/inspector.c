#include "render/window/inspector.h"

#include "render/scene/combat.h"

static const float ARROW_REACH = 80.0f; // points beyond the unit's edge, for a term as fast as the unit
static const float NAME_WIDTH = 84.0f, FIGURE_WIDTH = 40.0f;

static const char *const ACTIVITIES[] = {
    [THRONG_ACTIVITY_IDLE] = "idle",
    [THRONG_ACTIVITY_MOVING] = "moving",
    [THRONG_ACTIVITY_HOLDING] = "holding",
    [THRONG_ACTIVITY_PLANNING] = "waiting for a route",
    [THRONG_ACTIVITY_TURNING] = "turning",
    [THRONG_ACTIVITY_MAKING_WAY] = "making way",
    [THRONG_ACTIVITY_QUEUEING] = "queueing",
    [THRONG_ACTIVITY_BLOCKED] = "blocked",
    [THRONG_ACTIVITY_IN_RANGE] = "in range",
    [THRONG_ACTIVITY_IMMOBILE] = "unable to move",
    [THRONG_ACTIVITY_DRIVEN] = "driven by the host",
    [THRONG_ACTIVITY_ENGAGING] = "going for enemies",
    [THRONG_ACTIVITY_HIDDEN] = "hidden",
    [THRONG_ACTIVITY_CROSSING] = "crossing a link",
};

static const char *const ORDERS[] = {
    [THRONG_ORDER_MOVE] = "move",
    [THRONG_ORDER_MOVE_EACH] = "move",
    [THRONG_ORDER_STOP] = "none",
    [THRONG_ORDER_HOLD] = "hold",
    [THRONG_ORDER_PATROL] = "patrol",
    [THRONG_ORDER_FOLLOW] = "follow",
    [THRONG_ORDER_APPROACH] = "approach",
    [THRONG_ORDER_NEAREST] = "go to the nearest",
    [THRONG_ORDER_ATTACK] = "attack",
    [THRONG_ORDER_ATTACK_MOVE] = "attack-move",
    [THRONG_ORDER_ATTACK_MOVE_EACH] = "attack-move",
};

static const char *const ROUTES[] = {
    [UNIT_ROUTE_NONE] = "none",
    [UNIT_ROUTE_DIRECT] = "straight there",
    [UNIT_ROUTE_FIELD] = "flow field",
    [UNIT_ROUTE_PATH] = "own path",
};

static const struct term {
    const char *name;
    size_t offset; // in struct steering_view
    SDL_Color colour;
} TERMS[] = {
    {"Route", offsetof(struct steering_view, route), INK_YELLOW},
    {"Separation", offsetof(struct steering_view, separation), INK_VERMILION},
    {"Alignment", offsetof(struct steering_view, alignment), INK_GREEN},
    {"Cohesion", offsetof(struct steering_view, cohesion), INK_VIOLET},
    {"Giving way", offsetof(struct steering_view, giving_way), INK_PINK},
    {"Sum", offsetof(struct steering_view, target), INK_WHITE},
};

// Cells a second.
static vec2s term_of(const struct inspection *inspection, const struct term *term) {
    throng_vec2 value;
    memcpy(&value, (const char *)&inspection->view.steering + term->offset, sizeof value);
    return point(value.x, value.y);
}

static float share_of_speed(const struct inspection *inspection, vec2s velocity) {
    return inspection->state.def.speed > 0.0f ? glms_vec2_norm(velocity) / inspection->state.def.speed : 0.0f;
}

bool inspection_read(struct inspection *inspection, const struct shot *shot) {
    throng_unit_id unit;
    if (!unit_set_leader(shot->selection, shot->world, &unit, &inspection->state))
        return false;
    inspection->selected_count = shot->selection->units.count;
    inspection->condition = unit_condition(shot->combat, unit);
    inspection->movement_class = label_class(shot->names, inspection->state.def.movement_class);
    inspection->blocked =
        throng_get_unit(shot->world, inspection->state.blocker, &inspection->blocker) == THRONG_OK;
    return inspect_unit(shot->world, unit, inspection->selected_count == 1, &inspection->view);
}

static vec2s screen_place(const struct shot *shot, const throng_unit_state *unit) {
    return camera_to_screen(shot->camera, between(unit->previous, unit->position, shot->blend));
}

static void draw_steering(const struct inspection *inspection, const struct shot *shot) {
    const float least_share = 0.04f; // shorter than an arrowhead
    vec2s centre = screen_place(shot, &inspection->state);
    float edge = inspection->state.def.radius * shot->camera->zoom;
    for (size_t i = SDL_arraysize(TERMS); i-- > 0;) {
        vec2s term = term_of(inspection, &TERMS[i]), way = glms_vec2_normalize(term);
        float share = glm_min(share_of_speed(inspection, term), 2.0f);
        if (share < least_share)
            continue;
        vec2s tail = glms_vec2_muladds(way, edge, centre),
              tip = glms_vec2_muladds(way, share * ARROW_REACH, tail);
        paint_arrow(shot->painter, tail, glms_vec2_muladds(way, 3.0f, tip), 4.0f,
                    COLOUR(VOID)); // stands out over a crowd
        paint_arrow(shot->painter, tail, tip, 2.5f, TERMS[i].colour);
    }
}

static void draw_weapon(const throng_unit_state *unit, const struct shot *shot) {
    const throng_unit_def *def = &unit->def;
    vec2s centre = screen_place(shot, unit);
    const float ranges[] = {def->min_range, def->range};
    for (size_t i = 0; i < SDL_arraysize(ranges); i++)
        if (ranges[i] > 0.0f)
            paint_circle(shot->painter, centre, (def->radius + ranges[i]) * shot->camera->zoom, 1.0f,
                         faded(COLOUR(SILVER), 0.7f));
    throng_vec2 target;
    if (locate_target(shot, unit, &target))
        pen_target(shot_pen(shot, 1.5f, COLOUR(VERMILION)), target);
}

void inspection_draw(const struct inspection *inspection, const struct shot *shot) {
    const throng_unit_state *unit = &inspection->state;
    if (inspection->view.route != UNIT_ROUTE_NONE)
        pen_target(shot_pen(shot, 1.5f, COLOUR(GREEN)), unit->goal);
    if (inspection->selected_count > 1 || unit->activity == THRONG_ACTIVITY_CROSSING)
        return;
    struct pen pen = shot_pen(shot, 1.5f, faded(COLOUR(GREEN), 0.8f));
    if (inspection->view.path_count > 0) {
        pen_stroke(&pen, between(unit->previous, unit->position, shot->blend), inspection->view.path[0]);
        pen_path(pen, inspection->view.path, inspection->view.path_count);
    }
    if (inspection->blocked)
        paint_circle(shot->painter, screen_place(shot, &inspection->blocker),
                     inspection->blocker.def.radius * shot->camera->zoom + 2.0f, 2.0f, COLOUR(VERMILION));
    draw_weapon(unit, shot);
    draw_steering(inspection, shot);
}

static void lay_out_order(struct ui *ui, const struct inspection *inspection) {
    const throng_unit_state *unit = &inspection->state;
    if (unit->queued_orders > 0)
        ui_fact(ui, "Order", "%s, and %d more", ORDERS[unit->order_kind], unit->queued_orders);
    else
        ui_fact(ui, "Order", "%s", ORDERS[unit->order_kind]);
    if (inspection->view.route == UNIT_ROUTE_NONE)
        return;
    ui_fact(ui, "Goal", "%.1f, %.1f", unit->goal.x, unit->goal.y);
    ui_fact(ui, "Route", "%s", ROUTES[inspection->view.route]);
    ui_fact(ui, "Still to go", "%.1f cells", unit->remaining);
}

static void lay_out_steering(struct ui *ui, const struct inspection *inspection) {
    ui_heading(ui, "Steering, cells a second");
    for (size_t i = 0; i < SDL_arraysize(TERMS); i++) {
        vec2s term = term_of(inspection, &TERMS[i]);
        ui_label(ui, NAME_WIDTH, TERMS[i].colour, "%s", TERMS[i].name);
        ui_label(ui, FIGURE_WIDTH, COLOUR(TEXT), "%.2f", glms_vec2_norm(term));
        ui_bar(ui, 0.0f, share_of_speed(inspection, term), TERMS[i].colour);
        ui_end_row(ui);
    }
}

void inspection_lay_out(struct ui *ui, void *inspection) {
    const struct inspection *seen = inspection;
    const throng_unit_state *unit = &seen->state;
    if (seen->selected_count > 1) {
        ui_label(ui, 0.0f, COLOUR(SKY), "The first of %d selected units", seen->selected_count);
        ui_end_row(ui);
        lay_out_order(ui, seen);
        return;
    }
    ui_label(ui, 0.0f, COLOUR(SKY), "Unit %" SDL_PRIu32 ", team %d%s", unit->number, unit->def.team,
             unit->def.flying ? ", flying" : "");
    ui_end_row(ui);
    ui_fact(ui, "Radius, mass", "%g, %g", unit->def.radius, unit->def.mass);
    if (!unit->def.flying)
        ui_fact(ui, "Class, level", "%s, %d", seen->movement_class.text, unit->level);
    if (seen->condition.whole_health > 0.0f)
        ui_fact(ui, "Health", "%g of %g", seen->condition.health, seen->condition.whole_health);
    if (unit->def.range > 0.0f)
        ui_fact(ui, "Range", "%g to %g cells", unit->def.min_range, unit->def.range);
    ui_fact(ui, "Position", "%.2f, %.2f", unit->position.x, unit->position.y);
    ui_fact(ui, "Speed", "%.2f of %g", hypotf(unit->velocity.x, unit->velocity.y),
            unit->def.speed * unit->speed_scale);
    lay_out_order(ui, seen);
    ui_fact(ui, "Doing", "%s", ACTIVITIES[unit->activity]);
    if (seen->blocked)
        ui_fact(ui, "In its way", "unit %" SDL_PRIu32 ", team %d", seen->blocker.number,
                seen->blocker.def.team);
    else
        ui_fact(ui, "In its way", "%s", unit->activity == THRONG_ACTIVITY_BLOCKED ? "walls" : "nothing");
    ui_fact(ui, "No progress for", "%.1f s", seen->view.stalled_seconds);
    lay_out_steering(ui, seen);
}
