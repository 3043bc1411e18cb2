#include "render/window/army.h"

#include "render/scene/ground.h"

#include <SDL_timer.h>

enum {
    MOST_UNDER_POINTER = 64
};

static const float FOLLOWING_RANGE = 2.0f, APPROACH_RANGE = 0.5f; // cells
static const float PING_MS = 500.0f, PING_RADIUS = 22.0f;         // the ring that closes on a new goal

void army_free(struct army *army) {
    unit_set_free(&army->selected);
    for (int i = 0; i < CONTROL_GROUPS; i++)
        unit_set_free(&army->groups[i]);
}

bool unit_under(const throng_world *world, throng_vec2 at, float slack, throng_unit_id *unit) {
    throng_unit_id near[MOST_UNDER_POINTER];
    int count = throng_units_in_circle(world, at, slack, NULL, near, MOST_UNDER_POINTER);
    float least = INFINITY;
    for (int i = 0; i < SDL_min(count, MOST_UNDER_POINTER); i++) {
        throng_unit_state state;
        throng_get_unit(world, near[i], &state);
        float gap = hypotf(state.position.x - at.x, state.position.y - at.y) - state.def.radius;
        if (gap < least) {
            least = gap;
            *unit = near[i];
        }
    }
    return count > 0;
}

bool building_under(const throng_world *world, throng_vec2 at, throng_building_id *building,
                    throng_rect *rect) {
    SDL_Point cell = {(int)floorf(at.x), (int)floorf(at.y)};
    int count;
    throng_building_id *all = list_buildings(world, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        throng_rect its;
        throng_get_building(world, all[i], &its);
        if (SDL_PointInRect(&cell, &(SDL_Rect){its.x, its.y, its.width, its.height}) &&
            (!found || its.width * its.height <= rect->width * rect->height)) {
            *building = all[i];
            *rect = its;
            found = true;
        }
    }
    free(all);
    return found;
}

static bool command_selected(struct army *army, struct link *link, throng_command command) {
    unit_set_prune(&army->selected, link->host.world);
    command.units = army->selected.units.items;
    command.unit_count = army->selected.units.count;
    return command.unit_count > 0 && link_apply(link, &command, NULL) == THRONG_OK;
}

static bool order_selected(struct army *army, struct link *link, throng_order_def order) {
    throng_command command = throng_default_command(THRONG_COMMAND_ORDER);
    command.order = order;
    army->patrol_next = false;
    return command_selected(army, link, command);
}

void army_send(struct army *army, struct link *link, throng_vec2 to, throng_vec2 facing, bool queue) {
    throng_order_def order =
        throng_default_order_def(army->patrol_next ? THRONG_ORDER_PATROL : THRONG_ORDER_MOVE);
    throng_rect rect;
    order.queue = queue;
    if (!army->patrol_next && building_under(link->host.world, to, &order.target_building, &rect)) {
        order.kind = THRONG_ORDER_APPROACH;
        order.range = APPROACH_RANGE;
    } else {
        order.to = to;
    }
    if (order.kind == THRONG_ORDER_MOVE && army->formation != THRONG_FORMATION_NONE) {
        order.formation = army->formation;
        order.facing = facing;
        order.match_speed = true;
    }
    if (order_selected(army, link, order)) {
        army->last_goal = to;
        army->last_goal_time = SDL_GetTicks64();
    }
}

void army_follow(struct army *army, struct link *link, throng_unit_id target, bool queue) {
    throng_order_def order = throng_default_order_def(THRONG_ORDER_FOLLOW);
    order.target_unit = target;
    order.range = FOLLOWING_RANGE;
    order.queue = queue;
    order_selected(army, link, order);
}

void army_stand(struct army *army, struct link *link, throng_order_kind kind) {
    order_selected(army, link, throng_default_order_def(kind));
}

void army_remove(struct army *army, struct link *link) {
    if (command_selected(army, link, throng_default_command(THRONG_COMMAND_REMOVE)))
        unit_set_clear(&army->selected);
}

void army_draw(const struct army *army, const struct shot *shot) {
    float left = 1.0f - (float)(SDL_GetTicks64() - army->last_goal_time) / PING_MS;
    if (army->last_goal_time > 0 && left > 0.0f)
        paint_circle(shot->painter, camera_to_screen(shot->camera, army->last_goal), left * PING_RADIUS, 2.0f,
                     COLOUR(GREEN));
}
