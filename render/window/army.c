#include "render/window/army.h"

#include "render/window/picking.h"

#include <SDL_timer.h>

static const float FOLLOWING_RANGE = 2.0f, APPROACH_RANGE = 0.5f; // cells
static const float PING_MS = 500.0f, PING_RADIUS = 22.0f;         // the ring that closes on a new goal

void army_free(struct army *army) {
    unit_set_free(&army->selected);
    for (int i = 0; i < CONTROL_GROUPS; i++)
        unit_set_free(&army->groups[i]);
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
    army->next_order = THRONG_ORDER_MOVE;
    return command_selected(army, link, command);
}

void army_send(struct army *army, struct link *link, throng_vec2 to, throng_vec2 facing, bool queue) {
    throng_order_def order = throng_default_order_def(army->next_order);
    throng_rect rect;
    order.queue = queue;
    if (order.kind == THRONG_ORDER_MOVE &&
        building_under(link->host.world, to, &order.target_building, &rect)) {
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
