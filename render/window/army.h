// The units that the player has selected, and the orders that they are given.
#ifndef THRONG_RENDER_WINDOW_ARMY_H
#define THRONG_RENDER_WINDOW_ARMY_H

#include "render/scene/shot.h"
#include "render/window/link.h"

enum {
    CONTROL_GROUPS = 10,
    FORMATION_COUNT = THRONG_FORMATION_WEDGE + 1
};

// All zero is an empty one.
struct army {
    struct unit_set selected, groups[CONTROL_GROUPS];
    throng_formation formation;
    bool patrol_next; // the next goal starts a patrol
    throng_vec2 last_goal;
    Uint64 last_goal_time; // by SDL_GetTicks64; 0 before the first
};

void army_free(struct army *army);

// The unit whose disc is nearest to a point, if it is within `slack` cells.
bool unit_under(const throng_world *world, throng_vec2 at, float slack, throng_unit_id *unit);

// Of several buildings on a point, the smallest.
bool building_under(const throng_world *world, throng_vec2 at, throng_building_id *building,
                    throng_rect *rect);

// Sends the selected units to a point, or up to the building that stands there. A formation faces
// `facing`, or with zero the way that it came.
void army_send(struct army *army, struct link *link, throng_vec2 to, throng_vec2 facing, bool queue);

void army_follow(struct army *army, struct link *link, throng_unit_id target, bool queue);

// For THRONG_ORDER_STOP and THRONG_ORDER_HOLD.
void army_stand(struct army *army, struct link *link, throng_order_kind kind);

void army_remove(struct army *army, struct link *link);

// Marks the goal that was just given.
void army_draw(const struct army *army, const struct shot *shot);

#endif
