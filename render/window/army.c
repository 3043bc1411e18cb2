#include "render/window/army.h"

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

static void order_and_ping(struct army *army, struct link *link, throng_order_def order, throng_vec2 at) {
    if (!order_selected(army, link, order))
        return;
    army->last_goal = at;
    army->last_goal_hostile = order.kind == THRONG_ORDER_ATTACK || order.kind == THRONG_ORDER_ATTACK_MOVE;
    army->last_goal_time = SDL_GetTicks64();
}

// The first fighter of the selection speaks for it. `team` is negative for nobody's.
static bool would_attack(const struct army *army, const throng_world *world, int team) {
    if (army->next_order == THRONG_ORDER_PATROL)
        return false;
    for (int i = 0; i < army->selected.units.count; i++) {
        throng_unit_state unit;
        if (throng_get_unit(world, army->selected.units.items[i], &unit) == THRONG_OK &&
            unit.def.range > 0.0f)
            return army->next_order == THRONG_ORDER_ATTACK_MOVE ||
                   (team >= 0 && !throng_are_allied(world, unit.def.team, team));
    }
    return false;
}

// Turns an order into one about the building at its goal, if there is one.
static bool aim_at_building(const struct army *army, const struct window_host *host,
                            throng_order_def *order) {
    throng_building_id building;
    throng_rect rect;
    if (!building_under(host->world, (struct spot){order->to, order->level}, &building, &rect))
        return false;
    struct condition condition = building_condition(&host->combat, building);
    bool attack = condition.whole_health > 0.0f &&
                  would_attack(army, host->world, condition.has_team ? condition.team : -1);
    if (!attack && order->kind != THRONG_ORDER_MOVE)
        return false;
    *order = throng_default_order_def(attack ? THRONG_ORDER_ATTACK : THRONG_ORDER_APPROACH);
    order->target_building = building;
    if (!attack)
        order->range = APPROACH_RANGE;
    return true;
}

void army_send(struct army *army, struct link *link, struct spot to, throng_vec2 facing, bool queue) {
    throng_order_def order = throng_default_order_def(army->next_order);
    order.to = to.at;
    order.level = to.level;
    if (!aim_at_building(army, &link->host, &order) && order.kind != THRONG_ORDER_PATROL &&
        army->formation != THRONG_FORMATION_NONE) {
        order.formation = army->formation;
        order.facing = facing;
        order.match_speed = true;
        order.spacing = army_forms_ranks(army) ? army->spacing : 0.0f;
        order.files = army_forms_ranks(army) ? army->files : 0;
    }
    order.queue = queue;
    order_and_ping(army, link, order, to.at);
}

bool army_attack(struct army *army, struct link *link, throng_unit_id target, bool queue) {
    throng_unit_state victim;
    if (unit_set_has(&army->selected, target) ||
        throng_get_unit(link->host.world, target, &victim) != THRONG_OK ||
        !would_attack(army, link->host.world, victim.def.team))
        return false;
    throng_order_def order = throng_default_order_def(THRONG_ORDER_ATTACK);
    order.target_unit = target;
    order.queue = queue;
    order_and_ping(army, link, order, victim.position);
    return true;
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
                     army->last_goal_hostile ? COLOUR(VERMILION) : COLOUR(GREEN));
}
