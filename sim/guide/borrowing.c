#include "guide/borrowing.h"

#include "guide/tuning.h"

// Reads only cells, of which the base's need no refresh: two goals with a wall between may be a long walk
// apart.
static bool has_wall_between(const struct terrain *terrain, throng_vec2 a, throng_vec2 b) {
    int steps = 1 + (int)(2.0f * vec_distance(a, b));
    for (int i = 0; i <= steps; i++) {
        throng_vec2 point = vec_between(a, b, (float)i / (float)steps);
        if (terrain_blocked(terrain, floor_to_int(point.x), floor_to_int(point.y)))
            return true;
    }
    return false;
}

bool may_borrow(const struct view *view, int index, throng_vec2 goal) {
    const struct unit *unit = unit_at(view->units, index);
    const struct destination *destination = unit->destination == NONE ? NULL : destination_of(view, unit);
    if (!destination || destination->key.kind != DESTINATION_GATHER || destination->key.crosses ||
        destination->dissolved)
        return false;
    float shift = vec_distance(destination->asked, goal);
    float unseen = BORROWING_SHARE * vec_distance(position_of(view->crowd, index), destination->point);
    if (destination->members > view->settings->small_group)
        unseen = max_float(unseen, min_float(BORROWING_ZONE_SHARE * zone_radius(destination), MOST_BORROWED));
    else if (vec_distance(position_of(view->crowd, index), destination->point) <
             close_by(destination->radius))
        unseen = 0.0f;
    return shift == 0.0f ||
           (shift <= unseen && (destination->key.flying ||
                                !has_wall_between(terrain_of(view, destination), destination->asked, goal)));
}

static bool is_plain_move(const struct order *order) {
    return order->kind == THRONG_ORDER_MOVE_EACH ||
           (order->kind == THRONG_ORDER_MOVE && order->stages.count == 1 &&
            order->formation == THRONG_FORMATION_NONE);
}

bool keeps_its_way(const struct view *view, int index, const struct order *order, throng_vec2 own_point) {
    const struct unit *unit = unit_at(view->units, index);
    return unit_is_under_way(unit) && unit->queue == NONE && is_plain_move(order) &&
           is_plain_move(order_of(view, unit)) && order->planner == order_of(view, unit)->planner &&
           order->attacks == order_of(view, unit)->attacks && order->level == order_of(view, unit)->level &&
           may_borrow(view, index, own_goal(order, own_point));
}
